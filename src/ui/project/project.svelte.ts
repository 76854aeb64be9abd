import { problem, type Problem } from '../../problem/problem';
import type { ContentsState, OpenProject } from '../../storage/open-project';
import type { SaveState } from '../../storage/saver';
import type { ProjectEntry, Stores } from '../../storage/stores';
import { callDatabase } from '../../worker/client';
import { confirm } from '../controls/confirm';
import { toast, toastError } from '../controls/toast.svelte';
import { runs } from '../state/runs.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { queryHistory } from './query-history.svelte';

/** The project on screen, and how far it is saved. */
class ProjectState {
  /** False while one project is being exchanged for another. */
  ready = $state(false);
  /** True until the database has been read too. */
  opening = $state(true);
  /** Absent where the browser lets nothing be stored. */
  stores = $state.raw<Stores>();
  whyNoStores = $state.raw(problem('noStorage'));
  open = $state.raw<OpenProject>();
  name = $state('');
  database = $state.raw<SaveState>({ revision: 0, saved: true, canUndo: false });
  /** A project that could not be opened here, or that another tab took. */
  refused = $state.raw<{ entry: ProjectEntry; problem: Problem }>();
  crash = $state.raw<Problem>();
  missingInputs = $state.raw<string[]>([]);
  #contents = $state.raw<ContentsState>({ saved: true, leftOut: [] });

  readonly leftOut = $derived(this.#contents.leftOut);
  readonly saved = $derived(this.database.saved && this.#contents.saved);
  readonly problem = $derived(this.stores ? (this.database.problem ?? this.#contents.problem) : this.whyNoStores);
  readonly canUndoRun = $derived(this.database.canUndo && !runs.current);

  show(open: OpenProject, onStored: () => void): void {
    this.open = open;
    open.onState = () => {
      this.name = open.entry.name;
      this.#contents = open.state;
      if (open.isStored) onStored();
    };
    open.onState();
    this.missingInputs = open.missing;
    work.load(open.contents.work);
    queryHistory.entries = open.contents.queries;
    this.ready = true;
  }

  /** Hands the latest edits over to be saved. */
  noteEdits(): void {
    const [contents, open] = [{ work: work.value, queries: queryHistory.entries }, this.open];
    if (open && (contents.work !== open.contents.work || contents.queries !== open.contents.queries)) {
      open.change({ contents });
    }
  }

  /** Resolves once all that has been done so far would survive closing the tab. */
  async save(): Promise<void> {
    await callDatabase('save', undefined);
    this.noteEdits();
    await this.open?.save();
  }

  async undoRun(): Promise<void> {
    if (!(await confirm({ ...t.project.undoQuestion, danger: true }))) return;
    await callDatabase('undoRun', undefined).then(() => toast(t.project.undone), toastError);
  }
}

export const project = new ProjectState();
