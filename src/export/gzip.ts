import { BlobSink, Output } from './output';

/** Makes gzip files, one after another. Calls take effect in the order in which they are made. */
export interface Compressor {
  /** Takes over the bytes, and resolves when they are compressed. */
  write(bytes: Uint8Array<ArrayBuffer>): Promise<void>;
  /** Ends the file that holds what was written since the last call. */
  finish(): Promise<Blob>;
  /** Frees what the compressor holds. */
  close?(): void;
}

/** Compresses in this thread, with the platform's own zlib. */
export function gzipHere(): Compressor {
  let current: ReturnType<typeof beginFile> | undefined;
  return {
    write: (bytes) => (current ??= beginFile()).writer.write(bytes),
    async finish() {
      const { writer, file } = current ?? beginFile();
      current = undefined;
      await writer.close();
      return file;
    },
  };
}

function beginFile() {
  const { readable, writable } = new CompressionStream('gzip');
  const sink = new BlobSink();
  const output = new Output(sink);
  const file = readable.pipeTo(new WritableStream({ write: (bytes) => output.copy(bytes) })).then(() => {
    output.flush();
    return sink.blob();
  });
  // A failure also rejects the next write, which is where it is reported.
  file.catch(() => {});
  return { writer: writable.getWriter(), file };
}
