/** One file, pasted text or fetched page, decoded and ready to scan. */
export interface Input {
  /** The file name or URL; empty for pasted text. */
  name: string;
  /** JSON in UTF-8, with no byte order mark. The scanner checks that it is. */
  bytes: Blob;
  /** `lines` if the name declares JSON Lines; `csv` if the bytes are a table's rows as JSON Lines. */
  format: 'json' | 'lines' | 'csv';
  /** The bytes are only the start of the input, and may stop anywhere. */
  truncated?: boolean;
  /** The values of the variables when this page was fetched. */
  variables?: Variables;
}

export type Variables = Record<string, string | number | bigint | boolean | null>;
