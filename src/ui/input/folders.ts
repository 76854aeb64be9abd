import { listed, type ListedFile } from '../../input/bundle';
import { formatNamed, nameInFolder } from '../../input/kinds';

interface Found {
  path: string;
  file(): File | Promise<File>;
}

/** Asking about an item makes the page wait for the disk. Among more than this many, one named as data is a file. */
const MOST_ASKED = 20;

export function hasFolder({ items }: DataTransfer): boolean {
  return [...items].some(
    (item, index) =>
      (index < MOST_ASKED || !formatNamed(item.getAsFile()?.name ?? '')) && item.webkitGetAsEntry()?.isDirectory,
  );
}

/** The files in and beside dropped folders. Call it during the event, after which the items are gone. */
export async function droppedFiles(transfer: DataTransfer): Promise<ListedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const found = await Promise.all(entries.map(filesIn));
  return namedByPath(found.flat(), entries.length === 1);
}

/** Lists the files of a drop so that each can be opened afresh, if they are few. Call it during the event. */
export function listerOf({ items, files }: DataTransfer): (file: File) => ListedFile {
  const dropped = [...files];
  const entries = dropped.length > MOST_ASKED ? [] : [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return (file) => {
    const entry = entries.length === dropped.length ? entries[dropped.indexOf(file)] : undefined;
    if (entry?.name !== file.name) return listed(file);
    let times = 0;
    return { name: file.name, open: async () => ({ name: file.name, bytes: times++ ? await fileOf(entry) : file }) };
  };
}

/** The files that the browser's folder chooser gave. */
export function chosenFolder(files: File[]): ListedFile[] {
  return namedByPath(
    files.map((file) => ({ path: file.webkitRelativePath, file: () => file })),
    true,
  );
}

const fileOf = (entry: FileSystemEntry) =>
  new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));

/** Listing is quick, and getting each File is not, so that is left until it is wanted. */
async function filesIn(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: () => fileOf(entry) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const batches: Promise<Found[][]>[] = [];
  // A folder's entries come a hundred at a time, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return (await Promise.all(batches)).flat(2);
    const batch = Promise.all(entries.map(filesIn));
    // A failure is reported when all are awaited.
    batch.catch(() => {});
    batches.push(batch);
  }
}

/** Files in order of path, each named by its path. That of a lone folder starts inside it, as in a zip of its contents. */
function namedByPath(found: Found[], isOneFolder: boolean): ListedFile[] {
  return found
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, file }) => {
      const name = isOneFolder ? path.slice(path.indexOf('/') + 1) : path;
      async function open() {
        const bytes = await file();
        return { bytes, name: isOneFolder ? nameInFolder(name, bytes.size) : name };
      }
      return { name, open };
    });
}
