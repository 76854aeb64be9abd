import { freshId } from '../task/ids';
import { bytesOf, givenFrom, type Given, type PartReader } from './contents';
import { partsOf, write, type Stores } from './stores';

/** Where an input is: in the chunks `key.0`, `key.1` and so on. Fewer than `chunks` of them means that it was not kept. */
export interface StoredInput {
  key: string;
  chunks: number;
}

interface Copy extends StoredInput {
  /** Absent for an input that was read from storage. */
  bytes?: Blob;
  copied: number;
  failed?: boolean;
}

const CHUNK_BYTES = 8 << 20;
/** Small files share a transaction, up to this many or a chunk's bytes, as each transaction waits for the disk. */
const CHUNKS_AT_ONCE = 256;
/** A smaller chunk is stored as bytes: each Blob is a round trip to another process, and a file on the disk. */
const SMALL_BYTES = 64 << 10;
/** The longest that copying keeps an edit from being saved. */
const TURN_MS = 500;

/** A project's pasted texts and files, each stored once. */
export class InputStore {
  readonly #stores: Stores;
  readonly #project: string;
  #copies = new Map<Given, Copy>();
  /** The inputs that have been read, by key, since several jobs may share one. */
  readonly #read = new Map<string, Promise<Given | undefined>>();

  constructor(stores: Stores, project: string) {
    this.#stores = stores;
    this.#project = project;
  }

  readonly read: PartReader<StoredInput> = (part, file) => {
    const readOnce = async () => {
      const chunks = await this.#chunksOf(part);
      const given = chunks && (await givenFrom(chunks, file));
      if (given !== undefined) this.#copies.set(given, { ...part, copied: part.chunks });
      return given;
    };
    if (!this.#read.has(part.key)) this.#read.set(part.key, readOnce());
    return this.#read.get(part.key) as Promise<Given | undefined>;
  };

  /** Copies for a short while what is not yet stored of these inputs, forgets all others, and says if it is done. */
  async copySome(inputs: Given[]): Promise<boolean> {
    const copies = new Map<Given, Copy>();
    for (const given of inputs) copies.set(given, this.#copies.get(given) ?? (await newCopy(given)));
    this.#copies = copies;
    this.#read.clear();
    const end = performance.now() + TURN_MS;
    for (let group; (group = nextGroup(copies.values())).length > 0;) {
      if (performance.now() > end) return false;
      try {
        await this.#copyChunks(group);
      } catch {
        // One by one, so that only those at fault are left out, and as bytes, since Safari's private windows store no Blob.
        for (const copy of group) await this.#copyChunks([copy], Infinity).catch(() => this.#giveUp(copy));
      }
    }
    return true;
  }

  partOf(given: Given): StoredInput {
    const { key, chunks } = this.#copies.get(given) as Copy;
    return { key, chunks };
  }

  /** The inputs for which there was no room, or that could not be read. */
  failed(): Given[] {
    return [...this.#copies].flatMap(([given, { failed }]) => (failed ? [given] : []));
  }

  forgetFailures(): void {
    for (const given of this.failed()) this.#copies.delete(given);
  }

  /** The stored chunks that belong to none of the inputs. */
  async unusedKeys() {
    const used = new Set([...this.#copies.values()].flatMap(({ key, failed }) => (failed ? [] : key)));
    const keys = await this.#stores.getAllKeys('inputs', partsOf(this.#project));
    return keys.filter(([, chunk]) => !used.has(chunk.split('.')[0]));
  }

  /** A file as it was when it was stored. */
  async storedCopyOf(file: File): Promise<File | undefined> {
    const copy = this.#copies.get(file);
    const chunks = copy && (await this.#chunksOf(copy));
    if (!chunks) return undefined;
    const stored = (await givenFrom(chunks, file)) as File;
    this.#copies.set(stored, copy);
    return stored;
  }

  /** Stores the next chunk of each. */
  async #copyChunks(copies: Copy[], blobFrom = SMALL_BYTES): Promise<void> {
    // Given the slice itself, a private window stores only the path of the file.
    const chunks = await Promise.all(
      copies.map(async ({ bytes = new Blob(), chunks, copied }) => {
        const slice = chunks === 1 ? bytes : bytes.slice(copied * CHUNK_BYTES, (copied + 1) * CHUNK_BYTES);
        const read = await slice.arrayBuffer();
        return read.byteLength < blobFrom ? read : new Blob([read]);
      }),
    );
    await write(this.#stores, ['inputs'], (transaction) =>
      copies.map(({ key, copied }, index) =>
        transaction.objectStore('inputs').put(chunks[index], [this.#project, `${key}.${copied}`]),
      ),
    );
    for (const copy of copies) copy.copied++;
  }

  /** The room is freed in a transaction of its own: until then, full storage may refuse even the outline. */
  async #giveUp(copy: Copy): Promise<void> {
    Object.assign(copy, { failed: true, copied: 0 });
    const chunks = IDBKeyRange.bound([this.#project, `${copy.key}.`], [this.#project, `${copy.key}/`]);
    await write(this.#stores, ['inputs'], (transaction) => [transaction.objectStore('inputs').delete(chunks)]);
  }

  async #chunksOf({ key, chunks }: StoredInput): Promise<(Blob | ArrayBuffer)[] | undefined> {
    const { store } = this.#stores.transaction('inputs');
    const found = await Promise.all(
      Array.from({ length: chunks }, (_, index) => store.get([this.#project, `${key}.${index}`])),
    );
    return found.every((chunk) => chunk !== undefined) ? found : undefined;
  }
}

/** The copies whose next chunks are stored together. */
function nextGroup(copies: Iterable<Copy>): Copy[] {
  const group: Copy[] = [];
  let room = CHUNK_BYTES;
  for (const copy of copies) {
    if (copy.failed || copy.copied === copy.chunks) continue;
    room -= copy.bytes?.size ?? 0;
    if (group.push(copy) === CHUNKS_AT_ONCE || room <= 0) break;
  }
  return group;
}

async function newCopy(given: Given): Promise<Copy> {
  const bytes = await bytesOf(given);
  return { key: freshId(), chunks: Math.ceil(bytes.size / CHUNK_BYTES), bytes, copied: 0 };
}
