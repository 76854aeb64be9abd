/**
 * A browser calls another process for each File that is made, measured, read or stored, which for a small file costs
 * far more than its contents. So many small files are read once, and go on as a few bundles. A bundle is a File whose
 * bytes are its members' bytes one after another. Its name lists them, as `//[["a.json",120],["b.json",95]]`, because
 * a File keeps nothing else when it is stored or sent to a worker.
 */
import { checkpoint } from '../task/control';
import { storeInBlob, type ReadControl } from './bytes';

/** Up to this many files stay as they are, and are enough for a preview. */
export const LOOSE_FILES = 100;
export const LARGEST_MEMBER_BYTES = 64 << 10;
const MOST_MEMBERS = 200;
const BUNDLE_BYTES = 2 << 20;
const BUNDLES_AT_ONCE = 4;
/** A browser answers for all of these in one task. */
const OPENED_AT_ONCE = 40;
/** No name or path on a disk starts so. */
const MARK = '//';

export interface Member {
  name: string;
  /** Absent for a file that has not been read. */
  size?: number;
}

/** A file that is known by name, but that the browser may not have been asked for yet. */
export interface ListedFile {
  name: string;
  open(): Promise<OpenedFile>;
}

interface OpenedFile {
  name: string;
  bytes: Blob;
}

type BundleControl = Pick<ReadControl, 'signal' | 'storePart'>;

const nameOf = (file: Blob) => (file instanceof File ? file.name : '');

export const listed = (file: Blob): ListedFile => ({
  name: nameOf(file),
  open: async () => ({ name: nameOf(file), bytes: file }),
});

export const isBundle = (name: string) => name.startsWith(`${MARK}[[`);

/** The members of the bundle with this name; undefined for the name of any other file. */
export function membersOf(name: string): Member[] | undefined {
  if (!isBundle(name)) return undefined;
  try {
    return (JSON.parse(name.slice(MARK.length)) as [string, number?][]).map(([name, size]) => ({ name, size }));
  } catch {
    return undefined;
  }
}

/** The files as the person gave them, with each bundle's members in its place. */
export function unbundled<Named extends Member>(files: Named[]): (Named | Member)[] {
  return files.flatMap((file) => membersOf(file.name) ?? file);
}

function bundleOf(members: Member[], bytes: BlobPart[]): File {
  const list = members.map(({ name, size }) => (size === undefined ? [name] : [name, size]));
  return new File(bytes, MARK + JSON.stringify(list));
}

/** Holds the place of files that are still to be read. Reading it fails, so the others never pass for the whole. */
export const placeholderFor = (files: ListedFile[]): File => bundleOf(files, []);

/** The same files in the same order, with each run of small ones as bundles. It never holds the thread up for long. */
export async function bundled(files: ListedFile[], { signal, storePart }: BundleControl = {}): Promise<File[]> {
  const made: Promise<File[]>[] = [];
  for await (const group of groupsOf(openedInTurn(files, signal))) {
    made.push(group.length > 1 ? readTogether(group, storePart) : loose(group));
    await made.at(-BUNDLES_AT_ONCE);
  }
  return (await Promise.all(made)).flat();
}

/** A few files are left as they are. */
export function bundledIfMany(files: ListedFile[], control?: BundleControl): Promise<File[]> {
  return files.length > LOOSE_FILES ? bundled(files, control) : opened(files);
}

/** The files as they are, each under its own name. */
export async function opened(files: ListedFile[]): Promise<File[]> {
  const found: OpenedFile[] = [];
  for await (const file of openedInTurn(files)) found.push(file);
  return loose(found);
}

async function* openedInTurn(files: ListedFile[], signal?: AbortSignal): AsyncGenerator<OpenedFile> {
  function openFrom(start: number) {
    const opening = Promise.all(files.slice(start, start + OPENED_AT_ONCE).map((file) => file.open()));
    // A failure is reported in its turn.
    opening.catch(() => {});
    return opening;
  }

  for (let start = 0, next = openFrom(0); start < files.length;) {
    const found = await next;
    next = openFrom((start += OPENED_AT_ONCE));
    for (const file of found) {
      await checkpoint(signal);
      yield file;
    }
  }
}

/** The members of each bundle. A file that is large, or a bundle already, is a group by itself. */
async function* groupsOf(files: AsyncIterable<OpenedFile>): AsyncGenerator<OpenedFile[]> {
  let [group, room] = [[] as OpenedFile[], BUNDLE_BYTES];
  for await (const file of files) {
    const { size } = file.bytes;
    const isAlone = size > LARGEST_MEMBER_BYTES || isBundle(file.name);
    if (group.length > 0 && (isAlone || size > room || group.length === MOST_MEMBERS)) {
      yield group;
      [group, room] = [[], BUNDLE_BYTES];
    }
    group.push(file);
    room = isAlone ? -1 : room - size;
  }
  if (group.length > 0) yield group;
}

/** If a file cannot be read, or there is no room for the copy, they stay loose: a run then names the one at fault. */
async function readTogether(group: OpenedFile[], storePart = storeInBlob): Promise<File[]> {
  try {
    const members = group.map(({ name, bytes: { size } }) => ({ name, size }));
    const read = new Uint8Array(await new Blob(group.map(({ bytes }) => bytes)).arrayBuffer());
    const bundle = bundleOf(members, [await storePart(read)]);
    if (bundle.size === sizeOf(members)) return [bundle];
  } catch {
    // They stay loose.
  }
  return loose(group);
}

async function loose(group: OpenedFile[]): Promise<File[]> {
  const files: File[] = [];
  for (const { name, bytes } of group) {
    files.push(bytes instanceof File && bytes.name === name ? bytes : new File([bytes], name));
    await checkpoint();
  }
  return files;
}

/** NaN if one of them has not been read. */
export const sizeOf = (members: Member[]) => members.reduce((sum, { size = NaN }) => sum + size, 0);

/** A file or bundle, with other files in place of each member that has some. The rest of a bundle stays bundled. */
export function withMembersReplaced(file: File, replacements: (File[] | undefined)[]): File[] {
  const members = membersOf(file.name);
  if (!members) return replacements[0] ?? [file];
  const files: File[] = [];
  let [kept, bytes, end] = [[] as Member[], [] as [number, number][], 0];
  function endBundle() {
    if (kept.length > 0)
      files.push(
        bundleOf(
          kept,
          bytes.map((range) => file.slice(...range)),
        ),
      );
    [kept, bytes] = [[], []];
  }

  for (const [index, member] of members.entries()) {
    const [start, others] = [end, replacements[index]];
    end += member.size ?? 0;
    if (others?.length) endBundle();
    if (others) files.push(...others);
    else {
      kept.push(member);
      const last = bytes.at(-1);
      if (last?.[1] === start) last[1] = end;
      else bytes.push([start, end]);
    }
  }
  endBundle();
  return files;
}
