/**
 * One column of one row group. hyparquet-writer's own column writer wants an object for each value, which costs several
 * times as much as reading the rows. So values are gathered here in Parquet's PLAIN encoding, and the library does the
 * rest: levels, page headers and the footer. See parquet.apache.org/docs/file-format/data-pages.
 */
import { ByteWriter as FileWriter, type ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { ByteWriter } from '../../json/byte-writer';

export type ChunkMetadata = NonNullable<ParquetWriter['row_groups'][number]['columns'][number]['meta_data']>;
type Bound = number | bigint | Uint8Array;

const LENGTH_BYTES = 4;
/** A dictionary is given up once it has more entries than this, and more than half as many as the values seen. */
const TRIAL_ENTRIES = 2000;
/** Up to here a loop is quicker than making a view to copy from. */
const SHORT_BYTES = 64;

export class Chunk {
  readonly #field: SchemaElement;
  readonly #values = new ByteWriter();
  /** Where each value starts in `#values`, and after them where the last one ends. */
  readonly #starts: Int32Array;
  /** By row: 0 for NULL, and 1 for a value. */
  readonly #levels: Uint8Array;
  #rows = 0;
  #count = 0;
  #min: number | bigint = Infinity;
  #max: number | bigint = -Infinity;

  constructor(field: SchemaElement, mostRows: number) {
    this.#field = field;
    this.#starts = new Int32Array(mostRows + 1);
    this.#levels = new Uint8Array(mostRows);
  }

  addNull(): void {
    this.#levels[this.#rows++] = 0;
  }

  /** A boolean takes a byte here, and is packed when the chunk is written. */
  addBoolean(bit: number): void {
    const at = this.#addNumber(bit, 1);
    this.#values.bytes[at] = bit;
  }

  addInt32(integer: number): void {
    const at = this.#addNumber(integer, 4);
    this.#values.view.setInt32(at, integer, true);
  }

  /** A number must be a safe integer. */
  addInt64(integer: number | bigint): void {
    const at = this.#addNumber(integer, 8);
    const { view } = this.#values;
    if (typeof integer === 'bigint') return view.setBigInt64(at, integer, true);
    view.setInt32(at, integer | 0, true);
    view.setInt32(at + 4, Math.floor(integer / 2 ** 32), true);
  }

  /** A long decimal's digits are the one number that Parquet stores with its high bytes first. */
  addInt128(integer: bigint): void {
    const at = this.#addNumber(integer, 16);
    this.#values.view.setBigInt64(at, integer >> 64n);
    this.#values.view.setBigInt64(at + 8, BigInt.asIntN(64, integer));
  }

  addDouble(double: number): void {
    const at = this.#addNumber(double, 8);
    this.#values.view.setFloat64(at, double, true);
  }

  addBytes(source: Uint8Array, start = 0, end = source.length): void {
    const at = this.#add(LENGTH_BYTES + end - start);
    const { bytes, view } = this.#values;
    view.setInt32(at, end - start, true);
    const shift = at + LENGTH_BYTES - start;
    if (end - start > SHORT_BYTES) bytes.set(source.subarray(start, end), at + LENGTH_BYTES);
    else for (let index = start; index < end; index++) bytes[index + shift] = source[index];
  }

  /** Writes the chunk as one page, after a dictionary if values repeat, and empties it for the next row group. */
  writeTo(file: FileWriter, compress: (bytes: Uint8Array) => Uint8Array): ChunkMetadata {
    const { name, type = 'BYTE_ARRAY' } = this.#field;
    const start = file.offset;
    const plain = this.#values.bytes.subarray(0, this.#values.length);
    const dictionary = type === 'BOOLEAN' ? undefined : dictionaryOf(this.#values, this.#starts, this.#count);
    const encoding = dictionary ? 'RLE_DICTIONARY' : type === 'BOOLEAN' ? 'RLE' : 'PLAIN';
    let savedBytes = 0;

    function writePage(kind: PageKind, values: Uint8Array, levels: Uint8Array = new Uint8Array()): void {
      const packed = compress(values);
      const [uncompressed_page_size, compressed_page_size] = [values, packed].map(
        ({ length }) => length + levels.length,
      );
      writePageHeader(file, { ...kind, uncompressed_page_size, compressed_page_size });
      file.appendBytes(levels);
      file.appendBytes(packed);
      savedBytes += values.length - packed.length;
    }

    if (dictionary) {
      const header = { num_values: dictionary.size, encoding: 'PLAIN' } as const;
      writePage({ type: 'DICTIONARY_PAGE', dictionary_page_header: header }, dictionary.entries);
    }
    const dataStart = file.offset;
    const levels = runLengths(this.#levels.subarray(0, this.#rows), 1);
    const header = {
      num_values: this.#rows,
      num_nulls: this.#rows - this.#count,
      num_rows: this.#rows,
      encoding,
      definition_levels_byte_length: levels.length,
      repetition_levels_byte_length: 0,
      is_compressed: true,
    } as const;
    const values = dictionary?.indexes ?? (type === 'BOOLEAN' ? packedBooleans(plain) : plain);
    writePage({ type: 'DATA_PAGE_V2', data_page_header_v2: header }, values, levels);

    const [min_value, max_value] = this.#bounds();
    const metadata: ChunkMetadata = {
      type,
      encodings: dictionary ? ['PLAIN', encoding] : [encoding],
      path_in_schema: [name],
      codec: 'SNAPPY',
      num_values: BigInt(this.#rows),
      total_compressed_size: BigInt(file.offset - start),
      total_uncompressed_size: BigInt(file.offset - start + savedBytes),
      data_page_offset: BigInt(dataStart),
      dictionary_page_offset: dictionary && BigInt(start),
      statistics: { min_value, max_value, null_count: BigInt(header.num_nulls) },
    };
    this.#values.length = this.#rows = this.#count = 0;
    [this.#min, this.#max] = [Infinity, -Infinity];
    return metadata;
  }

  /** Makes room for a value of that many bytes, and returns where it goes. */
  #add(length: number): number {
    const values = this.#values;
    const at = values.length;
    values.reserve(length);
    this.#levels[this.#rows++] = 1;
    this.#starts[++this.#count] = values.length = at + length;
    return at;
  }

  #addNumber(number: number | bigint, length: number): number {
    if (number < this.#min) this.#min = number;
    if (number > this.#max) this.#max = number;
    return this.#add(length);
  }

  /** The least and the greatest value, by which a reader skips row groups. */
  #bounds(): Bound[] {
    const { type, logical_type } = this.#field;
    // The bounds of a JSON column would be whole documents.
    if (this.#count === 0 || logical_type?.type === 'JSON') return [];
    if (type === 'BYTE_ARRAY') return byteBounds(this.#values.bytes, this.#starts, this.#count);
    // The format asks for bounds that take in both zeros.
    if (type === 'DOUBLE') return [this.#min || -0, this.#max || 0];
    return type === 'INT32' || type === 'BOOLEAN' ? [this.#min, this.#max] : [BigInt(this.#min), BigInt(this.#max)];
  }
}

type PageKind = Omit<Parameters<typeof writePageHeader>[1], 'uncompressed_page_size' | 'compressed_page_size'>;

/** The distinct values, and each value's index among them, both encoded. Undefined if too few values repeat. */
function dictionaryOf(values: ByteWriter, starts: Int32Array, count: number) {
  const { bytes } = values;
  const entries = new ByteWriter();
  const indexes = new Int32Array(count);
  /** A hash table. A slot holds 0, or 1 more than the place of the first value with some bytes. */
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(count + 1) + 1));
  const mask = slots.length - 1;
  let size = 0;
  for (let value = 0; value < count; value++) {
    const start = starts[value];
    const end = starts[value + 1];
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot] && compareBytes(bytes, start, end, starts[slots[slot] - 1], starts[slots[slot]]) !== 0) {
      slot = (slot + 1) & mask;
    }
    if (slots[slot]) indexes[value] = indexes[slots[slot] - 1];
    else {
      if (size > TRIAL_ENTRIES && size * 2 > value) return undefined;
      slots[slot] = value + 1;
      indexes[value] = size++;
      entries.copy(values, start, end);
    }
  }
  if (size * 2 >= count) return undefined;
  const bits = Math.max(1, Math.ceil(Math.log2(size)));
  return { size, entries: entries.bytes.subarray(0, entries.length), indexes: runLengths(indexes, bits, [bits]) };
}

function byteBounds(bytes: Uint8Array, starts: Int32Array, count: number): Uint8Array[] {
  const compare = (one: number, other: number) =>
    compareBytes(bytes, starts[one] + LENGTH_BYTES, starts[one + 1], starts[other] + LENGTH_BYTES, starts[other + 1]);
  let [least, greatest] = [0, 0];
  for (let value = 1; value < count; value++) {
    if (compare(value, least) < 0) least = value;
    else if (compare(value, greatest) > 0) greatest = value;
  }
  return [least, greatest].map((value) => bytes.slice(starts[value] + LENGTH_BYTES, starts[value + 1]));
}

function compareBytes(bytes: Uint8Array, one: number, oneEnd: number, other: number, otherEnd: number): number {
  for (; one < oneEnd && other < otherEnd; one++, other++) {
    if (bytes[one] !== bytes[other]) return bytes[one] - bytes[other];
  }
  return oneEnd - one - (otherEnd - other);
}

/** Small integers of that many bits in Parquet's RLE encoding, after the bytes of `head`. */
function runLengths(integers: Uint8Array | Int32Array, bits: number, head: number[] = []): Uint8Array {
  const writer = new FileWriter();
  for (const byte of head) writer.appendUint8(byte);
  writeRleBitPackedHybrid(writer, integers, bits);
  return writer.getBytes();
}

/** Unlike levels and indexes, booleans begin with the length of their runs. */
function packedBooleans(bits: Uint8Array): Uint8Array {
  const packed = runLengths(bits, 1, new Array(LENGTH_BYTES).fill(0));
  new DataView(packed.buffer).setInt32(0, packed.length - LENGTH_BYTES, true);
  return packed;
}
