/** Takes bytes that are valid only during the call. */
export interface Sink {
  add(bytes: Uint8Array<ArrayBuffer>): void;
}

/** Gathers a file as Blobs, which the browser may keep on disk, so that the worker's memory stays flat. */
export class BlobSink implements Sink {
  readonly #parts: Blob[] = [];

  add(bytes: Uint8Array<ArrayBuffer>): void {
    this.#parts.push(new Blob([bytes]));
  }

  blob(): Blob {
    return new Blob(this.#parts);
  }
}
