import { TRAITS, type Exportable, type Exported, type ExportPreview, type ExportProgress } from '../../export/request';
import { fail, problemOf, type Problem } from '../../problem/problem';
import { ProjectPart } from '../../project/part';
import type { Control } from '../../task/control';
import { download } from '../controls/files';
import { toast } from '../controls/toast.svelte';
import { preferences } from '../preferences.svelte';
import { t } from '../strings';
import { fileName, FIRST_CHOICES, requestOf, type Choices, type Subject } from './choices';

export type Delivery = 'download' | 'copy';

/** An export from the menu that takes longer than this gets the dialog, for its progress and Cancel. */
const QUICK_MS = 400;
const MOST_COPIED_BYTES = 10_000_000;

/** The export being chosen or made. There is one at a time. */
export class Exporter extends ProjectPart {
  isOpen = $state(false);
  choices = $state.raw(FIRST_CHOICES);
  exportable = $state.raw<Exportable>({ tables: [], views: [] });
  /** The rows that Explore is showing, if it is. */
  onScreen = $state.raw<Subject>();
  running = $state.raw<AbortController>();
  progress = $state.raw<ExportProgress>();
  problem = $state.raw<Problem>();
  /** A finished export that waits because the person has yet to see its notices. */
  held = $state.raw<Exported>();
  readonly request = $derived({ ...requestOf(this.choices), language: preferences.language });

  choose(changes: Partial<Choices>): void {
    this.running?.abort();
    this.choices = { ...this.choices, ...changes };
    this.running = this.problem = this.held = undefined;
  }

  /** Opens the dialog on a table, or on rows as they are listed. */
  open(subject: Subject): void {
    const { format } = this.choices;
    this.choose({ format: TRAITS[format].one ? format : 'csv', subject, allTables: false });
    this.isOpen = true;
  }

  close(): void {
    this.choose({ contents: 'all', drop: false });
    this.isOpen = false;
  }

  preview(signal: AbortSignal): Promise<ExportPreview> {
    const { listing, ...request } = this.request;
    return listing
      ? this.#call('previewListingExport', { ...request, listing }, { signal })
      : this.#call('previewExport', request, { signal });
  }

  /** `seen` are the notices that the person has been shown. */
  async start(delivery: Delivery, seen: Problem[] = []): Promise<void> {
    const running = (this.running = new AbortController());
    const { signal } = running;
    const timer = setTimeout(() => (this.isOpen ||= !signal.aborted), QUICK_MS);
    this.progress = this.problem = undefined;
    try {
      const onProgress = (progress: ExportProgress) => (this.progress = progress);
      const exported = this.held ?? (await this.#export({ signal, onProgress }));
      signal.throwIfAborted();
      const known = seen.map((notice) => JSON.stringify(notice));
      if (exported.notices.every((notice) => known.includes(JSON.stringify(notice)))) {
        await this.#deliver(exported.blob, delivery);
      } else [this.held, this.isOpen] = [exported, true];
    } catch (error) {
      if (!signal.aborted) [this.problem, this.isOpen] = [problemOf(error), true];
    } finally {
      clearTimeout(timer);
      if (this.running === running) this.running = undefined;
    }
  }

  #export(control: Control<ExportProgress>): Promise<Exported> {
    const { listing, ...request } = this.request;
    return listing
      ? this.#call('exportListing', { ...request, listing }, control)
      : this.#call('export', request, control);
  }

  /** A query or a view can run for ever between two rows, where only ending the worker stops it. */
  get #call() {
    const { listing, table } = this.request;
    const mayHang = listing ? !this.choices.subject.isHeld : this.exportable.views.some((view) => view === table);
    return mayHang ? this.project.callStoppable : this.project.callDatabase;
  }

  async #deliver(blob: Blob, delivery: Delivery): Promise<void> {
    if (delivery === 'download') download(blob, fileName(this.request, this.project.name || 'rowsmith'));
    else {
      if (blob.size > MOST_COPIED_BYTES) fail('exportTooLargeToCopy', { megabytes: MOST_COPIED_BYTES / 1e6 });
      // A page served over plain HTTP has no clipboard.
      if (!navigator.clipboard) fail('exportNotCopied');
      await navigator.clipboard.writeText(await blob.text()).catch(() => fail('exportNotCopied'));
      toast(t.export.copied, { tone: 'success' });
    }
    this.close();
  }
}
