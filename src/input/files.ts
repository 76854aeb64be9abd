import { held, whole } from '../json/input';
import { fail, problem } from '../problem/problem';
import type { InputOptions } from '../recipe/input-options';
import { checkpoint } from '../task/control';
import { membersOf, sizeOf } from './bundle';
import { MAX_GIGABYTES, readRange, SMALL_BYTES, type Contents, type Entry, type ReadControl } from './bytes';
import {
  formatNamed,
  isNamedNotData,
  isNamedZip,
  signatureOf,
  startsLikeJson,
  startsLikeScript,
  withoutFolderMark,
} from './kinds';
import { asText, type TextFile } from './text';

const START_BYTES = 512;
/** How many small files are being read at any time. */
const READ_AHEAD = 32;
const MAX_ZIP_DEPTH = 3;
const NAMES_SHOWN = 5;

export interface ListControl extends ReadControl {
  /** Asked once about each file that may be data, in order. One that is not wanted is not read. */
  wanted?: (name: string, entry: Pick<Entry, 'size'>) => boolean;
}

/** Turns pasted text, files, folders and zips into the unpacked text files that they stand for. */
export class FileSource {
  /** The size of all the files as far as it is known: a packed one counts as packed until it is read. */
  totalBytes = 0;
  readonly #options: InputOptions;
  readonly #control: ListControl;
  readonly #passedOver: string[] = [];
  #found = 0;
  #unpackedBytes = 0;

  constructor(options: InputOptions, control: ListControl) {
    this.#options = options;
    this.#control = control;
  }

  async *files(given: string | Blob | Blob[]): AsyncGenerator<TextFile> {
    const items = [given].flat();
    const read = bundleReader();
    const entries = items.flatMap((item) => entriesOfBundle(item, read) ?? entryOf(item));
    // Pasted text has been decoded by the browser, whatever the recipe says of files.
    const encoding = typeof items[0] === 'string' ? undefined : this.#options.encoding;
    const isFolder = entries.length > 1 && entries.some(({ isInFolder }) => isInFolder);
    yield* this.#read(entries, { depth: 0, isFolder, encoding });

    if (this.#passedOver.length === 0) return;
    const passed = { count: this.#passedOver.length, names: this.#passedOver.slice(0, NAMES_SHOWN) };
    if (this.#found === 0) fail('noDataFiles', passed);
    this.#control.onNotice?.(problem('filesPassedOver', passed));
  }

  /**
   * Files that a person picked one by one are all meant as data, unless their names rule that out. In a folder or a
   * zip, those whose names say nothing are also judged by how they start.
   */
  async *#read(
    all: Entry[],
    within: { depth: number; isFolder: boolean; encoding?: string },
  ): AsyncGenerator<TextFile> {
    const { depth, isFolder, encoding } = within;
    const entries = all.filter((entry) => {
      const { name } = entry;
      const isData = !((isFolder || all.length > 1) && isNamedNotData(name));
      if (!isData) this.#passedOver.push(name);
      const isWanted = isData && (isNamedZip(name) || (this.#control.wanted?.(name, entry) ?? true));
      if (isData && !isWanted) this.#found++;
      return isWanted;
    });
    const listedBytes = sizeOf(entries);
    this.totalBytes += listedBytes;
    if (depth > 0) this.#countUnpacked(listedBytes, entries);

    for (const [entry, opening] of readAhead(entries, this.#control)) {
      await checkpoint(this.#control.signal);
      const { name } = entry;
      this.totalBytes -= entry.size;
      if (isFolder && entry.size === 0) {
        this.#passedOver.push(name);
        continue;
      }
      const opened = await (opening ?? entry.open(this.#control));
      // What a zip holds counts towards its limit, so there the size of a gzip file's contents must be known.
      const control = depth > 0 ? { ...this.#control, canStream: false } : this.#control;
      const { file, start, kind } = await gunzipped(opened, control);
      if (depth > 0 && file !== opened) this.#countUnpacked(file.bytes.size, [entry]);

      if (isNamedZip(name) || (kind === 'zip' && (!isFolder || formatNamed(name)))) {
        if (depth === MAX_ZIP_DEPTH) fail('zipTooDeep', { name, limit: MAX_ZIP_DEPTH });
        // A zip's directory is at its end.
        const all = { ...this.#control, atMost: Infinity };
        let zip = await whole(file);
        if (zip.truncated) zip = (await gunzipped(await entry.open(all), all)).file;
        const inner = await entriesOfZip(zip, isFolder ? `${name}/` : '', encoding);
        yield* this.#read(inner, { depth: depth + 1, isFolder: true, encoding });
        continue;
      }
      const text = kind ? undefined : asText(file, start, encoding);
      if (isFolder && !formatNamed(name) && !(text && this.#looksLikeData(text.start))) {
        this.#passedOver.push(name);
        continue;
      }
      this.#found++;
      this.totalBytes += file.bytes.size;
      yield text ?? refuse(name, kind);
    }
  }

  #looksLikeData(start: string): boolean {
    if (start.includes('\0')) return false;
    return (
      this.#options.format === 'csv' ||
      this.#options.format === 'log' ||
      startsLikeJson(start) ||
      startsLikeScript(start)
    );
  }

  #countUnpacked(bytes: number, entries: Entry[]): void {
    this.#unpackedBytes += bytes;
    if (this.#unpackedBytes <= MAX_GIGABYTES * 2 ** 30) return;
    const largest = entries.reduce((a, b) => (b.size > a.size ? b : a));
    fail('zipTooLarge', { entry: largest.name, gigabytes: MAX_GIGABYTES });
  }
}

/** One file that is not a zip, unpacked. */
export async function textFileOf(given: string | Blob, encoding: string | undefined, control: ReadControl) {
  const { file, start, kind } = await gunzipped(await entryOf(given).open(control), control);
  return kind ? refuse(file.name, kind) : asText(file, start, typeof given === 'string' ? undefined : encoding);
}

interface GivenEntry extends Entry {
  isInFolder: boolean;
}

const named = (given: string) => ({ name: withoutFolderMark(given), isInFolder: given.includes('/') });

function entryOf(given: string | Blob): GivenEntry {
  const { name, isInFolder } = named(given instanceof File ? given.name : '');
  const isLongText = typeof given === 'string' && given.length > SMALL_BYTES;
  const bytes =
    typeof given !== 'string' ? given : isLongText ? new Blob([given]) : held(new TextEncoder().encode(given));
  const open = async () => ({ name, bytes: bytes.size > SMALL_BYTES ? bytes : held(await readRange({ name, bytes })) });
  return { name, isInFolder, size: bytes.size, open };
}

type BundleReader = (bundle: Blob, name: string) => Promise<Uint8Array<ArrayBuffer>>;

/** Members are opened in order, so only the last bundle that was read need stay in memory. */
function bundleReader(): BundleReader {
  let last: { bundle: Blob; bytes: ReturnType<BundleReader> } | undefined;
  return (bundle, name) => {
    if (last?.bundle !== bundle) last = { bundle, bytes: readRange({ name, bytes: bundle }) };
    return last.bytes;
  };
}

function entriesOfBundle(given: string | Blob, read: BundleReader): GivenEntry[] | undefined {
  if (!(given instanceof File)) return undefined;
  const members = membersOf(given.name);
  if (members && sizeOf(members) !== given.size) fail('unreadableFile', { source: named(members[0].name).name });
  let end = 0;
  return members?.map(({ name: givenName, size = 0 }) => {
    const { name, isInFolder } = named(givenName);
    const start = end;
    end += size;
    // A copy, or else sending one member to another thread would send the whole bundle.
    const open = async () => ({ name, bytes: held((await read(given, name)).slice(start, start + size)) });
    return { name, isInFolder, size, open };
  });
}

async function entriesOfZip(zip: Contents, prefix: string, encoding?: string): Promise<Entry[]> {
  const { zipEntries } = await import('./zip');
  const entries = await zipEntries(zip, encoding);
  if (entries.length === 0 && !prefix) fail('zipEmpty', { name: zip.name });
  return entries.map(({ name, size, open }, index) => {
    // Updating a zip in place can leave the old file beside the new, and loading both would double its rows.
    if (name === entries[index - 1]?.name && !isNamedNotData(name))
      fail('zipEntryTwice', { name: zip.name, entry: name });
    return { name: prefix + name, size, open: async (control) => ({ ...(await open(control)), name: prefix + name }) };
  });
}

/** Each entry, with its contents on their way if it is small. Reading a file is mostly waiting, so many wait at once. */
function* readAhead(entries: Entry[], control: ReadControl): Generator<[Entry, Promise<Contents> | undefined]> {
  const queue: (Promise<Contents> | undefined)[] = [];
  let next = 0;
  for (const entry of entries) {
    for (; next < entries.length && queue.length < READ_AHEAD; next++) {
      const opening = entries[next].size <= SMALL_BYTES ? entries[next].open(control) : undefined;
      // A failure is reported in its turn, or never if the reading stops before it.
      opening?.catch(() => {});
      queue.push(opening);
    }
    yield [entry, queue.shift()];
  }
}

async function gunzipped(file: Contents, control: ReadControl) {
  let start = await readRange(file, 0, START_BYTES);
  if (signatureOf(start) === 'gzip') {
    const { gunzip } = await import('./gunzip');
    file = await gunzip(await whole(file), control);
    start = await readRange(file, 0, START_BYTES);
  }
  return { file, start, kind: signatureOf(start) };
}

function refuse(name: string, kind = ''): never {
  return kind === 'office' ? fail('officeDocument', { name }) : fail('unreadableKind', { name, kind });
}
