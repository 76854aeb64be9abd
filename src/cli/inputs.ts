import { constants, createReadStream, createWriteStream, openAsBlob, readFileSync, statSync } from 'node:fs';
import { access, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { bundledIfMany, LARGEST_MEMBER_BYTES, type ListedFile } from '../input/bundle';
import { nameInFolder } from '../input/kinds';
import { fail } from '../problem/problem';
import { scratchPath } from './scratch';

/** The files that the arguments name, as a drop on the page would give them. Large ones stay on disk until read. */
export async function openInputs(paths: string[]): Promise<File[]> {
  const files: ListedFile[][] = [];
  for (const given of paths) {
    const isFolder = given !== '-' && (await reading(given, stat)).isDirectory();
    const name = nameOf(given);
    const inside = isFolder
      ? await filesIn(given)
      : [{ name, open: async () => ({ name, bytes: await blobAt(given) }) }];
    files.push(inside.length > 0 ? inside : fail('emptyFolder', { path: given }));
  }
  return bundledIfMany(files.flat(), { storePart });
}

const nameOf = (given: string) => (given === '-' ? '' : path.basename(given));

export async function openFile(given: string, name = nameOf(given)): Promise<File> {
  return new File([await blobAt(given)], name);
}

/** `-` is standard input. A pipe is first copied to a temporary file, because the engine may read its input twice. */
function blobAt(given: string): Promise<Blob> {
  return reading(given, async () => {
    // There may be thousands of small files, and waiting for each would take longer than reading it.
    const found = given === '-' ? undefined : statSync(given);
    if (found?.isFile() && found.size <= LARGEST_MEMBER_BYTES) return new Blob([readFileSync(given)]);
    let file = given;
    if (!found?.isFile()) {
      await pipeline(
        given === '-' ? process.stdin : createReadStream(given),
        createWriteStream((file = scratchPath())),
      );
    }
    await access(file, constants.R_OK);
    const [{ size }, blob] = [await stat(file), await openAsBlob(file)];
    // Some versions of Node count a Blob's bytes in 32 bits, and would read only the start of a larger file.
    if (size >= 2 ** 32 && blob.size < size) fail('fileTooLargeForNode', { path: given });
    return blob;
  });
}

/** Keeps a part of a large unpacked file on disk. Node holds any other Blob in memory. */
export async function storePart(part: Uint8Array): Promise<Blob> {
  const file = scratchPath();
  await writing(file, () => writeFile(file, part));
  return openAsBlob(file);
}

export const reading = explaining('cannotRead');
export const writing = explaining('cannotWrite');

/** Runs work on a file, and turns the system's refusal into a problem that names the file. */
function explaining(code: 'cannotRead' | 'cannotWrite') {
  return <Result>(path: string, work: (path: string) => Promise<Result>): Promise<Result> =>
    work(path).catch((error: NodeJS.ErrnoException) => {
      if (!error.syscall) throw error;
      return fail(code, { path, reason: error.message.replace(/^\w+: |, \w+( '[^]*)?$/g, '') });
    });
}

/** Each is named by its path inside the folder. */
async function filesIn(folder: string): Promise<ListedFile[]> {
  return (await pathsIn(folder)).sort().map((name) => ({
    name,
    async open() {
      const bytes = await blobAt(path.join(folder, name));
      return { name: nameInFolder(name, bytes.size), bytes };
    },
  }));
}

/** Links to folders are not followed, as they may form a circle. */
async function pathsIn(folder: string, inside = ''): Promise<string[]> {
  const entries = await reading(path.join(folder, inside), (at) => readdir(at, { withFileTypes: true }));
  const files: string[][] = [];
  for (const entry of entries) {
    const name = inside + entry.name;
    const file = path.join(folder, name);
    if (entry.isDirectory()) files.push(await pathsIn(folder, `${name}/`));
    else if (entry.isFile() || (await reading(file, stat)).isFile()) files.push([name]);
  }
  return files.flat();
}
