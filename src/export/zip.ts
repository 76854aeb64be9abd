import { Zip, type ZipInputFile } from 'fflate';
import { fail } from '../problem/problem';
import { streamCsv } from './csv';
import { gzipHere } from './gzip';
import type { ExportJob } from './job';
import { anyCase, byteLength, tableNamesFor, type NameRules } from './names';
import { BlobSink, Output, type Sink } from './output';
import type { ExportSource } from './sources';

/** A zip without ZIP64, which not every reader takes, has 32 bits for each size and offset. */
const LIMIT_BYTES = 2 ** 32 - 1;
/** How many chunks may wait to be compressed before the export stops reading rows. */
const WAITING_CHUNKS = 8;
const DEFLATE = 8;
/** A gzip file is a zip entry's data between a plain header and a trailer that starts with the CRC (RFC 1952). */
const GZIP = { header: 10, trailer: 8 };
const READ_BYTES = 1 << 22;

interface Entry {
  filename: string;
  size: number;
  gzip?: Promise<Blob>;
}

/** Makes a zip file. `fill` is given `begin`, which ends the entry before and returns the way to fill a new one. */
export async function writeZip(job: ExportJob, fill: (begin: (name: string) => Sink) => Promise<void>): Promise<Blob> {
  const compressor = job.startCompressor?.() ?? gzipHere();
  const entries: Entry[] = [];
  const waiting: Promise<unknown>[] = [];

  function track<Result>(work: Promise<Result>): Promise<Result> {
    // After a cancel or a refusal, nobody is left to await it.
    work.catch(() => {});
    waiting.push(work);
    return work;
  }

  function endEntry(): void {
    const entry = entries.at(-1);
    if (entry) entry.gzip = track(compressor.finish());
  }

  function begin(filename: string): Sink {
    endEntry();
    const entry = { filename, size: 0 };
    entries.push(entry);
    return {
      add(bytes) {
        if ((entry.size += bytes.length) > LIMIT_BYTES) fail('exportZipTooLarge');
        void track(compressor.write(bytes.slice()));
      },
    };
  }

  job.waitForOutput = async () => {
    while (waiting.length > WAITING_CHUNKS) await waiting.shift();
  };
  try {
    await fill(begin);
    endEntry();
    await Promise.all(waiting);
    return await zipOf(job, entries);
  } finally {
    compressor.close?.();
  }
}

async function zipOf(job: ExportJob, entries: Entry[]): Promise<Blob> {
  const sink = new BlobSink();
  const output = new Output(sink);
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    output.copy(bytes);
  });
  for (const { filename, size, ...entry } of entries) {
    const gzip = (await entry.gzip) as Blob;
    const crc = new DataView(await gzip.slice(-GZIP.trailer).arrayBuffer()).getInt32(0, true);
    const file: ZipInputFile = { filename, size, crc, compression: DEFLATE };
    zip.add(file);
    const data = gzip.slice(GZIP.header, -GZIP.trailer);
    for (let at = 0; at < data.size; at += READ_BYTES) {
      const bytes = new Uint8Array(await data.slice(at, at + READ_BYTES).arrayBuffer());
      file.ondata?.(null, bytes, at + READ_BYTES >= data.size);
      if (output.size > LIMIT_BYTES) fail('exportZipTooLarge');
      await job.pause();
    }
  }
  zip.end();
  output.flush();
  return sink.blob();
}

/** What Windows, macOS and Linux all take, and what cannot lead out of the folder. */
const FILE_NAMES: NameRules = {
  barred: /[\p{Cc}/\\:*?"<>|]|^\.|^$/gu,
  reserved: /^(con|prn|aux|nul|com\d|lpt\d)$/i,
  fits: (name) => byteLength(name) <= 240,
  fold: (name) => anyCase(name.normalize()),
};

export function writeCsvZip(job: ExportJob, sources: ExportSource[]): Promise<Blob> {
  const tables = sources.map(({ name }) => name);
  const names = tableNamesFor(job, tables, FILE_NAMES, 'ZIP');
  return writeZip(job, async (begin) => {
    for (const [at, source] of sources.entries()) await streamCsv(job, source, begin(`${names[at]}.csv`));
  });
}
