/** A stretch of the text, in UTF-16 units. */
export interface Span {
  from: number;
  to: number;
}

export interface Diagnostic extends Span {
  message: string;
}

export interface EditorOptions {
  value: string;
  language: 'json' | 'sql' | 'text';
  /** The editor's accessible name. */
  label: string;
  placeholder?: string;
  readonly?: boolean;
  /** For SQL: the tables to complete, with their columns. */
  tables?: readonly { name: string; columns: readonly { name: string; type: string }[] }[];
  diagnostics?: readonly Diagnostic[];
  /** The person edited the text. A new `value` is not reported back. */
  onchange?(text: string): void;
  /** Mod+Enter was pressed. */
  onsubmit?(): void;
}
