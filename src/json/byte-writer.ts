const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Spare bytes after the end of every buffer, so that loops may read and write a word at a time. */
export const PADDING = 8;

export function decodeText(bytes: Uint8Array, start = 0, end = bytes.length): string {
  // For a few ASCII characters, calling the decoder costs more than the work.
  if (end - start <= 12) {
    let text = '';
    let at = start;
    while (at < end && bytes[at] < 0x80) text += String.fromCharCode(bytes[at++]);
    if (at === end) return text;
  }
  return decoder.decode(bytes.subarray(start, end));
}

/** A buffer that grows as bytes are added. */
export class ByteWriter {
  bytes: Uint8Array<ArrayBuffer>;
  view: DataView<ArrayBuffer>;
  length = 0;

  constructor(bytes = new Uint8Array(256)) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }

  /** Goes on in another buffer, from its start. */
  restart(buffer: ArrayBuffer): void {
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.length = 0;
  }

  /** Makes room for `count` more bytes; `bytes` and `view` may then be new. */
  reserve(count: number): void {
    if (this.length + count + PADDING > this.bytes.length) this.#grow(count);
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  text(text: string): void {
    this.reserve(text.length * 3);
    const { bytes } = this;
    let index = 0;
    while (index < text.length && text.charCodeAt(index) < 0x80) bytes[this.length++] = text.charCodeAt(index++);
    if (index < text.length) this.length += encoder.encodeInto(text.slice(index), bytes.subarray(this.length)).written;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  copy(source: ByteWriter, start: number, end: number): void {
    const count = end - start;
    this.reserve(count);
    const { view, length } = this;
    const from = source.view;
    if (count > 256) this.bytes.set(source.bytes.subarray(start, end), length);
    else
      for (let done = 0; done < count; done += 4) view.setInt32(length + done, from.getInt32(start + done, true), true);
    this.length = length + count;
  }

  toString(): string {
    return decodeText(this.bytes, 0, this.length);
  }

  #grow(count: number): void {
    const bytes = new Uint8Array(Math.ceil((this.length + count) * 1.5) + PADDING);
    bytes.set(this.bytes.subarray(0, this.length));
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}
