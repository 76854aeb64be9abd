/**
 * The files on disk that a project's input came from. A browser gives a page each file as it was at one moment, and
 * refuses to read it once it has changed, while a bundle of small files is a copy that would go stale unnoticed. So the
 * originals are kept in view for as long as the page is open, and a run looks at them first.
 */
import {
  bundled,
  membersOf,
  opened,
  unbundled,
  withMembersReplaced,
  type ListedFile,
  type Member,
} from '../input/bundle';
import { checkpoint } from '../task/control';

interface Original {
  listed: ListedFile;
  bytes: Blob;
}

const COMPARED_AT_ONCE = 8;

type Reader = (files: ListedFile[]) => Promise<File[]>;

/** A file of the input whose originals are no longer as they were. */
export interface Difference {
  file: File;
  /** The names of those that have other contents now. */
  changed: string[];
  /** The names of those that were moved or deleted. */
  gone: string[];
}

export class Originals {
  /** One for a loose file, and one for each member of a bundle. */
  readonly #of = new WeakMap<File, Original[]>();

  /** Reads files with `opened` or `bundled`, and remembers where each came from. */
  async take(files: ListedFile[], read: Reader): Promise<File[]> {
    const originals: Original[] = [];
    const noting = (listed: ListedFile, index: number): ListedFile => ({
      name: listed.name,
      async open() {
        const file = await listed.open();
        originals[index] = { listed, bytes: file.bytes };
        return file;
      },
    });
    const taken = await read(files.map(noting));
    let next = 0;
    for (const file of taken) {
      this.#of.set(file, originals.slice(next, (next += countIn(file))));
      await checkpoint();
    }
    return taken;
  }

  /** False for a copy, of which nobody can tell whether it is still like the file on disk. */
  has(file: File): boolean {
    return this.#of.has(file);
  }

  /** These files are copies from now on. */
  forget(files: File[]): void {
    for (const file of files) this.#of.delete(file);
  }

  /** The files without those that pass the test, which is given each one's position in `unbundled(files)`. */
  without(files: File[], isUnwanted: (file: Member, position: number) => boolean): File[] {
    return this.#replacing(files, (file, position) => (isUnwanted(file, position) ? [] : undefined));
  }

  /** The files with another in place of the one at this position of `unbundled(files)`. */
  replace(files: File[], position: number, other: File): File[] {
    return this.#replacing(files, (_, at) => (at === position ? [other] : undefined));
  }

  async differencesIn(files: File[], signal?: AbortSignal): Promise<Difference[]> {
    const found: Promise<Difference>[] = [];
    for (const file of files.filter((file) => this.has(file))) {
      await checkpoint(signal);
      found.push(this.#differenceOf(file));
      await found.at(-COMPARED_AT_ONCE);
    }
    return (await Promise.all(found)).filter(({ changed, gone }) => changed.length + gone.length > 0);
  }

  /** A file that was dropped can be opened afresh. One from the file chooser comes back as it was, unreadable. */
  async readAgain(file: File): Promise<File[] | undefined> {
    const listed = (this.#of.get(file) ?? []).map(({ listed }) => listed);
    const again = await this.take(listed, listed.length > 1 ? bundled : opened).catch(() => undefined);
    return again && (await this.differencesIn(again)).length === 0 ? again : undefined;
  }

  #replacing(files: File[], replacementOf: (file: Member, position: number) => File[] | undefined): File[] {
    let position = 0;
    return files.flatMap((file) => {
      const replacements = unbundled([file]).map((member) => replacementOf(member, position++));
      if (!replacements.some(Boolean)) return file;
      const kept = this.#of.get(file)?.filter((_, index) => !replacements[index]);
      const parts = withMembersReplaced(file, replacements);
      const others = new Set(replacements.flat());
      for (const part of parts) if (kept && !others.has(part)) this.#of.set(part, kept.splice(0, countIn(part)));
      return parts;
    });
  }

  async #differenceOf(file: File): Promise<Difference> {
    const originals = this.#of.get(file) ?? [];
    // One reading of all a bundle's members costs far less than one of each.
    const isSame = originals.length > 1 && !(await refusalOf(new Blob(originals.map(({ bytes }) => bytes))));
    const refusals = isSame ? [] : await Promise.all(originals.map(({ bytes }) => refusalOf(bytes.slice(0, 1))));
    const namesOf = (isGone: boolean) =>
      refusals.flatMap((why, index) =>
        why && (why === 'NotFoundError') === isGone ? originals[index].listed.name : [],
      );
    return { file, changed: namesOf(false), gone: namesOf(true) };
  }
}

const countIn = ({ name }: File) => membersOf(name)?.length ?? 1;

/** The name of the error with which the browser refuses to read these bytes, if it does. */
const refusalOf = (bytes: Blob): Promise<string | undefined> =>
  bytes.arrayBuffer().then(
    () => undefined,
    (error: Error) => error.name,
  );
