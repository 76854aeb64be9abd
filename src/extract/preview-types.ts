import type { Problem } from '../problem/problem';
import type { Value } from '../rows/value';

/** The rows that a recipe takes from the start of the input. */
export interface Preview {
  tables: TablePreview[];
  /** Lines of JSON Lines that hold no readable value. */
  unreadable: { reason: Problem; record: string }[];
  /** What would fail a run; the rows read before it are still there. */
  error?: Problem;
  /** All the input was read, so the counts are final. */
  complete: boolean;
}

export interface TablePreview {
  name: string;
  /** Fixed columns in the rule's order, then dynamic ones. `matches` counts the rows in which the path matched. */
  columns: { name: string; dynamic: boolean; matches: number }[];
  rows: PreviewRow[];
  /** Matches of `rows`, and the rows that they make, in all that was read. */
  recordCount: number;
  rowCount: number;
  /** The table has two unrelated plural steps, which are crossed or zipped. */
  combines: boolean;
}

export interface PreviewRow {
  cells: PreviewCell[];
  /** Why the row is dirty, if it is. */
  dirty?: Problem;
}

export type PreviewCell =
  | { kind: 'value'; value: Value }
  | { kind: 'unset' }
  /** An outer value that may stand further on than the preview reads. */
  | { kind: 'later' }
  | { kind: 'dirty'; reason: Problem };
