import { Zip, ZipDeflate } from 'fflate';
import { fail } from '../problem/problem';
import { Output } from './bytes/output';
import { BlobSink, type Sink } from './bytes/sink';

/** fflate writes no ZIP64, so every size and offset has 32 bits. */
const LIMIT_BYTES = 2 ** 32 - 1;

/** A zip file whose entries are written one after another, each as a stream. */
export class ZipWriter {
  readonly #sink = new BlobSink();
  readonly #output = new Output(this.#sink);
  readonly #zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.#output.copy(bytes);
  });
  #entry?: ZipDeflate;

  /** Ends the entry before, and returns the way to fill a new one. */
  begin(name: string): Sink {
    this.#endEntry();
    const entry = (this.#entry = new ZipDeflate(name, { level: 1 }));
    this.#zip.add(entry);
    return {
      add: (bytes) => {
        if (Math.max(entry.size, this.#output.size) + bytes.length > LIMIT_BYTES) fail('exportZipTooLarge');
        entry.push(bytes);
      },
    };
  }

  end(): Blob {
    this.#endEntry();
    this.#zip.end();
    this.#output.flush();
    return this.#sink.blob();
  }

  #endEntry(): void {
    this.#entry?.push(new Uint8Array(), true);
  }
}
