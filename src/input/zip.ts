/**
 * Reads a zip by its central directory (PKWARE's APPNOTE, section 4.3). fflate's own zip
 * readers need either the whole file in memory or the entries in their stored order, and check no checksum.
 */
import { inflateSync } from 'fflate';
import { held, sliceOf } from '../json/input';
import { fail, ProblemError } from '../problem/problem';
import { chunksOf, readRange, SMALL_BYTES, type Contents, type Entry, type ReadControl } from './bytes';
import { convert } from './convert';
import { crc32 } from './crc32';
import { STEP_BYTES } from './gunzip';
import { decoderFor } from './text';

/** A zip up to this size is read once, rather than once for each entry. */
const HELD_ZIP_BYTES = 32 << 20;
const MAX_DIRECTORY_BYTES = 256 << 20;

const END_RECORD = { signature: 0x06054b50, size: 22, longestComment: 0xffff };
const ZIP64_LOCATOR = { signature: 0x07064b50, size: 20 };
const ZIP64_END_RECORD = { signature: 0x06064b50, size: 56 };
const DIRECTORY_HEADER = { signature: 0x02014b50, size: 46 };
const LOCAL_HEADER = { signature: 0x04034b50, size: 30 };
const ZIP64_FIELD = 0x0001;
const UNICODE_NAME_FIELD = 0x7075;
const IN_ZIP64_FIELD = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;

interface Header {
  name: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  packedSize: number;
  size: number;
  offset: number;
}

/** The files in a zip, in order of name. `encoding` is for names that are not in UTF-8. */
export async function zipEntries(given: Contents, encoding = 'windows-1252'): Promise<Entry[]> {
  const zip = given.bytes.size <= HELD_ZIP_BYTES ? { ...given, bytes: held(await readRange(given)) } : given;
  const { headers, start } = await readDirectory(zip, decoderFor(encoding, zip.name)).catch((error) => {
    // A DataView throws this for any offset or length that points outside it.
    throw error instanceof RangeError ? fail('zipDamaged', { name: zip.name }) : error;
  });
  if (headers.some(({ name }) => name === '[Content_Types].xml' || name === 'META-INF/manifest.xml')) {
    fail('officeDocument', { name: zip.name });
  }
  // An entry must end where the next begins. Overlapping entries are how a small zip is made to unpack without end.
  return headers
    .sort((a, b) => a.offset - b.offset)
    .flatMap((header, index): Entry | [] => {
      const { name, size, checksum } = header;
      if (name.endsWith('/') && size === 0 && checksum === 0) return [];
      const end = headers[index + 1]?.offset ?? start;
      return { name, size, open: (control) => unpack(zip, header, end, control) };
    })
    .sort((a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0));
}

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

async function readDirectory(zip: Contents, legacy: TextDecoder): Promise<{ headers: Header[]; start: number }> {
  const damaged = () => fail('zipDamaged', { name: zip.name });
  const tailSize = ZIP64_LOCATOR.size + END_RECORD.size + END_RECORD.longestComment;
  const tail = viewOf(await readRange(zip, Math.max(0, zip.bytes.size - tailSize)));
  let end = tail.byteLength - END_RECORD.size;
  while (tail.getUint32(end, true) !== END_RECORD.signature) end--;

  let count = tail.getUint16(end + 10, true);
  let size = tail.getUint32(end + 12, true);
  let start = tail.getUint32(end + 16, true);
  const locator = end - ZIP64_LOCATOR.size;
  if (locator >= 0 && tail.getUint32(locator, true) === ZIP64_LOCATOR.signature) {
    const at = uint64(tail, locator + 8);
    const record = viewOf(await readRange(zip, at, at + ZIP64_END_RECORD.size));
    if (record.getUint32(0, true) !== ZIP64_END_RECORD.signature) damaged();
    [count, size, start] = [32, 40, 48].map((field) => uint64(record, field));
  }
  if (size > MAX_DIRECTORY_BYTES || start + size > zip.bytes.size) damaged();

  const bytes = await readRange(zip, start, start + size);
  const view = viewOf(bytes);
  const utf8 = new TextDecoder();
  const headers: Header[] = [];
  for (let at = 0; at < size;) {
    if (view.getUint32(at, true) !== DIRECTORY_HEADER.signature) damaged();
    const nameEnd = at + DIRECTORY_HEADER.size + view.getUint16(at + 28, true);
    const fieldsEnd = nameEnd + view.getUint16(at + 30, true);
    const spelled = bytes.subarray(at + DIRECTORY_HEADER.size, nameEnd);
    // macOS writes names in UTF-8 without setting the flag that says so.
    const name = utf8.decode(spelled);
    const header: Header = {
      name: name.includes('\ufffd') ? legacy.decode(spelled) : name,
      isEncrypted: (view.getUint16(at + 8, true) & 1) === 1,
      method: view.getUint16(at + 10, true),
      checksum: view.getInt32(at + 16, true),
      packedSize: view.getUint32(at + 20, true),
      size: view.getUint32(at + 24, true),
      offset: view.getUint32(at + 42, true),
    };
    for (let field = nameEnd; field + 4 <= fieldsEnd;) {
      const id = view.getUint16(field, true);
      let data = field + 4;
      field = data + view.getUint16(field + 2, true);
      if (id === UNICODE_NAME_FIELD) header.name = utf8.decode(bytes.subarray(data + 5, field)) || header.name;
      if (id !== ZIP64_FIELD) continue;
      for (const key of ['size', 'packedSize', 'offset'] as const) {
        if (header[key] !== IN_ZIP64_FIELD) continue;
        header[key] = uint64(view, data);
        data += 8;
      }
    }
    headers.push({ ...header, name: header.name.replaceAll('\\', '/') });
    at = fieldsEnd + view.getUint16(at + 32, true);
  }
  // Some programs let the count wrap around rather than write zip64.
  if (headers.length % 0x10000 !== count % 0x10000) damaged();
  return { headers, start };
}

async function unpack(zip: Contents, header: Header, end: number, control: ReadControl): Promise<Contents> {
  const { name, method, offset, packedSize } = header;
  const names = { name: zip.name, entry: name };
  const damaged = () => fail('zipEntryDamaged', names);
  if (header.isEncrypted) fail('zipEntryEncrypted', names);
  if (method !== STORED && method !== DEFLATED) fail('zipMethodUnknown', { ...names, method });

  const isSmall = end - offset <= SMALL_BYTES;
  const whole = isSmall ? held(await readRange(zip, offset, end)) : sliceOf(zip.bytes, offset, end);
  const local = viewOf(await readRange({ name: zip.name, bytes: whole }, 0, LOCAL_HEADER.size));
  if (local.byteLength < LOCAL_HEADER.size || local.getUint32(0, true) !== LOCAL_HEADER.signature) damaged();
  const start = LOCAL_HEADER.size + local.getUint16(26, true) + local.getUint16(28, true);
  if (start + packedSize > whole.size) damaged();
  const packed = { name, bytes: sliceOf(whole, start, start + packedSize) };

  return convert(packed, control, async (out, pause, position) => {
    let [size, checksum] = [0, 0];
    const steps = chunksOf(packed, STEP_BYTES, position);
    for await (const bytes of method === STORED ? steps : inflated(steps, header, damaged)) {
      await pause();
      size += bytes.length;
      if (size > header.size) damaged();
      checksum = crc32(bytes, checksum);
      out.append(bytes);
    }
    if (size !== header.size || checksum !== header.checksum) damaged();
  });
}

/** The platform inflates three times as fast as fflate, but for a small entry its stream costs more than the inflating. */
async function* inflated(steps: AsyncIterable<Uint8Array>, { size, packedSize }: Header, damaged: () => never) {
  try {
    if (size > SMALL_BYTES || packedSize > STEP_BYTES)
      return yield* through(new DecompressionStream('deflate-raw'), steps);
    // The byte to spare shows up an entry that is longer than it says.
    for await (const packed of steps) yield inflateSync(packed, { out: new Uint8Array(size + 1) });
  } catch (error) {
    throw error instanceof ProblemError ? error : damaged();
  }
}

/** Each step waits for the one before it, as Node's own piping would take in thousands at once. */
async function* through({ readable, writable }: DecompressionStream, steps: AsyncIterable<Uint8Array>) {
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  async function feed() {
    for await (const step of steps) await writer.write(step as Uint8Array<ArrayBuffer>);
    await writer.close();
  }
  // A failure reaches the reader too, which reports it.
  feed().catch((error) => writer.abort(error).catch(() => {}));
  try {
    for (let bytes; (bytes = (await reader.read()).value);) yield bytes;
  } finally {
    reader.cancel().catch(() => {});
  }
}
