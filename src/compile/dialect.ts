/** Stands for a line break inside a name until the script is laid out, so that indenting adds no spaces to the name. */
export const KEPT_LINE_BREAK = '\0';

export type NodeKind = 'null' | 'boolean' | 'number' | 'string' | 'array' | 'object';

/** The types in a script. A `node` is any JSON value, in the target's own type for one; SQL's NULL means missing. */
export type SqlType =
  | 'node'
  | 'nodes'
  | 'families'
  | 'members'
  | 'text'
  | 'texts'
  | 'integer'
  | 'integers'
  | 'real'
  | 'boolean'
  | 'instant'
  | 'local';

/** The members that are read of an object, with those that are read of each in turn. */
export type StructFields = Map<string, StructFields>;

/**
 * How the files hold their documents: one on each line, one in each file, or several that span lines. Under `elements`
 * each file is one list, which is never held whole: the reader gives its elements.
 */
export type FileLayout = 'lines' | 'single' | 'concatenated' | 'elements';

export interface FunctionSource {
  name: string;
  parameters: [name: string, type: SqlType][];
  returns: SqlType;
  body: string;
}

/** An output table. One that is not replaced must not be there yet. */
export interface OutputTable {
  name: string;
  isReplaced: boolean;
  /** Where the script writes it. With `drafts`, that is not yet its own name. */
  draft: string;
}

/** What differs between the targets. All arguments and results are SQL, unless their name or comment says otherwise. */
export interface EngineDialect {
  title: string;
  /** The least version that the scripts are right in, and a command that runs one. */
  usage: string;
  types: Record<SqlType, string>;
  /** The target's names for functions that both have. */
  functions: Record<
    'map' | 'size' | 'overlap' | 'reverse' | 'error' | 'first' | 'last' | 'join' | 'fromMicros',
    string
  >;

  /** Quotes a name or a text, whatever it holds. */
  name(name: string): string;
  text(text: string): string;
  isTableName(name: string): boolean;
  /** Two columns cannot have names that this makes equal. */
  foldName(name: string): string;
  /** A literal for a regular expression, which stays legible though it is full of backslashes. */
  pattern(pattern: string): string;
  list(items: string[]): string;
  /** Values that compare one after the other. */
  tuple(items: string[]): string;
  lambda(parameters: string[], body: string): string;
  /** What a lambda's second parameter is for a list's first element. */
  firstPlace: 0 | 1;
  /** Counts from 1, or from -1 at the end. NULL past either end. */
  at(list: string, position: string): string;
  valueAt(map: string, key: string): string;

  /** Whether the target's regular expressions are Java's. If not they are RE2's, as a run's are. */
  hasJavaPatterns: boolean;
  matches(text: string, pattern: string): string;
  /** `replacement` is plain text, not SQL, in which `\1` is a group and `\\` a backslash. */
  replaceAll(text: string, pattern: string, replacement: string): string;
  trim(side: 'trim' | 'ltrim' | 'rtrim', text: string, characters: string): string;
  /** Whether `upper` and `lower` may turn one letter into several, as a run's never do. */
  expandsCase: boolean;
  divideIntegers(dividend: string, divisor: string): string;
  toInstant(local: string, zone: string): string;
  toLocal(instant: string, zone: string): string;
  /** The script's start as ISO text in UTC, and the statement that notes it. */
  now: { value: string; statement: string };

  is(node: string, kind: NodeKind): string;
  /** A string's contents, NULL for null, and the JSON text of anything else. */
  textOf(node: string): string;
  /** The same, for a node that is known to be a string. */
  stringOf(node: string): string;
  /** A string's contents if all of it matches, and otherwise NULL. `pattern` is plain text, and only a string can match it. */
  stringLike(node: string, pattern: string): string;
  jsonOf(node: string): string;
  /** Fails if the text is not one JSON value. */
  parse(text: string): string;
  /** The same, for text that is known to be JSON with no spaces around it. */
  constant(text: string): string;
  /** A number, a text or a list of nodes, as a node. */
  toNode(value: string): string;
  /** Shortcuts for the usual numbers, which give NULL for all else: a 64-bit integer, and a number of few digits. */
  integerOf(node: string): string;
  shortNumberOf(node: string): string;
  /** NULL for a node of another kind. */
  elementsOf(node: string): string;
  membersOf(node: string): string;
  /** An object's names, as texts. Empty or NULL for another kind. */
  keysOf(node: string): string;
  /** False if an object's members are sorted as it is parsed. */
  keepsMemberOrder: boolean;
  /** Whether `follow` and `structures` can spell this member's name. */
  canFollow(name: string): boolean;
  follow(node: string, names: string[]): string;
  /** Present if nodes are text, which `follow` parses each time. All their members are then taken at once, as a struct. */
  structures?: {
    read(node: string, structure: StructFields): string;
    /** Whether a list stands at the end of any of these paths. */
    hasList(node: string, paths: string[][]): string;
  };

  /** The statements that come first. `from` is the glob, as plain text. */
  begin(from: string, layout: FileLayout, claim: (name: string) => string): { statements: string[]; documents: string };
  layouts: FileLayout[];
  /** The columns of the view of documents, besides `file` and `doc`, that tell where a document stands in the input. */
  orderColumns: string[];
  /** A row's id, as a column of a work table when that is made; if absent, the work table's `rowid` serves. */
  newId?: string;
  defineFunction(source: FunctionSource): string;
  /** Whether a lambda may call a function that the script defines. */
  callsInLambdas: boolean;
  /** A row for each position in the lists, which are columns. With `keepsEmpty`, at least one. */
  explode(from: string, lists: [list: string, as: string][], keepsEmpty: boolean): string;
  /** Whether an output is written under another name, and renamed when all are done. If not, they share a transaction. */
  drafts: boolean;
  createWorkTable(name: string): string;
  dropWorkTable(name: string): string;
  createOutput(output: OutputTable): string;
  beforeOutputs: string[];
  afterOutputs(outputs: OutputTable[]): string[];
}
