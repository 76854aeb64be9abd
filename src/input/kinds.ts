/** What a file's name and first bytes say about its contents. */
import type { InputOptions } from '../recipe/input-options';

export type Format = NonNullable<InputOptions['format']>;

const withoutGz = (name: string) => name.replace(/\.gz$/i, '');

const EXTENSIONS: [RegExp, Format][] = [
  [/\.(json|geojson|har)$/i, 'json'],
  [/\.(jsonl|ndjson)$/i, 'lines'],
  [/\.[ct]sv$/i, 'csv'],
];

export function formatNamed(name: string): Format | undefined {
  return EXTENSIONS.find(([pattern]) => pattern.test(withoutGz(name)))?.[1];
}

export const isNamedTsv = (name: string) => /\.tsv$/i.test(withoutGz(name));
export const isNamedLog = (name: string) => /\.log(\.\d+)?$/i.test(withoutGz(name));
export const isNamedZip = (name: string) => /\.zip$/i.test(name);

/** The same for names that differ only in their folders and numbers, as those of one export do. */
export const namePattern = (name: string) => name.replace(/[^/]+\//g, '/').replace(/\d+/g, '0');

const FOLDER_MARK = './';

/**
 * The name for a file at a path inside a folder. A file keeps nothing but its name when it is stored or sent to a
 * worker, so one that a folder may have passed over is marked there, as `./notes.txt`.
 */
export const nameInFolder = (path: string, size: number) =>
  path.includes('/') || (formatNamed(path) && size > 0) ? path : FOLDER_MARK + path;

/** A file's `source`. */
export const withoutFolderMark = (name: string) =>
  name.startsWith(FOLDER_MARK) ? name.slice(FOLDER_MARK.length) : name;

const NOT_DATA = [
  // What systems and tools leave behind: .DS_Store, the ._ twins that macOS adds, all of .git.
  /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i,
  /(^|\/)(readme|licen[cs]e|changelog)(\.txt)?$/i,
  /\.(png|jpe?g|gif|webp|avif|hei[cf]|bmp|tiff?|svg|ico|mp[34]|m4[av]|mov|avi|mkv|webm|wav|ogg|opus|flac|aac)$/i,
  /\.(md|rst|pdf|html?|css|woff2?|[ot]tf|eot)$/i,
];

export const isNamedNotData = (name: string) => NOT_DATA.some((pattern) => pattern.test(name));

/** Each kind's first bytes, one character for a byte, and where they stand if not at the start. */
const SIGNATURES: [kind: string, bytes: string, offset?: number][] = [
  ['gzip', '\x1f\x8b'],
  ['zip', 'PK\x03\x04'],
  ['zip', 'PK\x05\x06'],
  ['office', '\xd0\xcf\x11\xe0'],
  ['tar', 'ustar\x00', 257],
  ['tar', 'ustar  \x00', 257],
  ['bzip2', '1AY&SY', 4],
  ['xz', '\xfd7zXZ'],
  ['Zstandard', '\x28\xb5\x2f\xfd'],
  ['7z', '7z\xbc\xaf'],
  ['RAR', 'Rar!\x1a'],
  ['Parquet', 'PAR1\x15'],
  ['SQLite', 'SQLite format 3\x00'],
  ['PDF', '%PDF-'],
];

/** The kind of binary file that starts with these bytes, if it is a known one. */
export function signatureOf(start: Uint8Array): string | undefined {
  return SIGNATURES.find(([, bytes, offset = 0]) => {
    for (let at = 0; at < bytes.length; at++) if (start[offset + at] !== bytes.charCodeAt(at)) return false;
    return true;
  })?.[0];
}

/** An object or a list, as against a log line such as `[12:00] started`. The rest may still need repair. */
export const startsLikeJson = (start: string) =>
  /^\s*(\{\s*(["'“}]|\/[/*]|[\w$]+\s*:|$)|\[\s*([{["'“\]]|\/[/*]|$|[\w.+-]+\s*(,|\]\s*([\r\n]\s*\[|$))))/.test(start);

/** A table as psql or mysql draws it for the eye, with padded cells under a line of dashes. */
export const startsLikeDrawnTable = (start: string) =>
  /^( +[^\s{["][^\n]*\n-{3,}(\+-+)*(\r?\n|$)| +\w+ +(\| +\w+ +){2}|\+(-+\+)+\r?\n\| |-\[ RECORD 1 \])/.test(start);

/** JSON inside a script, as in `window.data = […]`, or behind a guard such as `)]}'`. */
export const startsLikeScript = (start: string) =>
  /^\s*(\)\]\}'|(for ?\(;;\)|while ?\(1\));|((var|let|const) [\w$]+|(window|module)\.[\w$.]+) ?= ?[{[])/.test(start);
