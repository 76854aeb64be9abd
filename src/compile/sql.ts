import type { Unsupported } from '../problem/messages/compile';
import { fail, failWithFix, problem } from '../problem/problem';
import type { EngineDialect, SqlType } from './dialect';

/** A function that a script defines at its top, if it calls it. */
export interface Helper {
  name: string;
  comment: string;
  parameters: Record<string, SqlType>;
  returns: SqlType;
  body(sql: Sql, ...parameters: string[]): string;
}

/** The place of an option in the recipe, such as `['tables', 0, 'recurse']`. */
export type Option = (string | number)[];

/** Writes the expressions of one script, and collects the helpers that they call. */
export class Sql {
  readonly dialect: EngineDialect;
  readonly #definitions = new Map<string, string>();
  readonly #numbered: string[] = [];
  #lambdaDepth = 0;

  constructor(dialect: EngineDialect) {
    this.dialect = dialect;
  }

  /** The statements that define the helpers called so far. Each comes after those that it calls. */
  get definitions(): string[] {
    return [...this.#definitions.values()];
  }

  call(helper: Helper, ...values: string[]): string {
    const { name, comment, parameters, returns } = helper;
    if (this.#lambdaDepth > 0 && !this.dialect.callsInLambdas)
      return `(${helper.body(this, ...values).replace(/\n */g, ' ')})`;
    if (!this.#definitions.has(name)) {
      const body = indent(helper.body(this, ...Object.keys(parameters)));
      const source = { name, parameters: Object.entries(parameters), returns, body };
      this.#definitions.set(name, `${commentOf(comment)}\n${this.dialect.defineFunction(source)}`);
    }
    return `${name}(${values.join(', ')})`;
  }

  /** A name for a helper that is made for one text, such as a mask. */
  numbered(stem: string, text: string): string {
    if (!this.#numbered.includes(text)) this.#numbered.push(text);
    return `${stem}_${this.#numbered.indexOf(text) + 1}`;
  }

  map(list: string, body: (element: string) => string): string {
    return `${this.dialect.functions.map}(${list}, ${this.#lambda(body)})`;
  }

  filter(list: string, test: (element: string) => string): string {
    return `filter(${list}, ${this.#lambda(test)})`;
  }

  /** As `map`, with each element's index from 0. */
  indexes(list: string, body: (index: string, element: string) => string): string {
    const { functions, lambda, firstPlace } = this.dialect;
    return `${functions.map}(${list}, ${lambda(['element', 'place'], body(firstPlace === 0 ? 'place' : '(place - 1)', 'element'))})`;
  }

  /** The element at an index as JSONPath counts: from 0, or from -1 at the end. NULL past either end. */
  element(list: string, index: number): string {
    return this.dialect.at(list, String(index < 0 ? index : index + 1));
  }

  size(list: string): string {
    return `${this.dialect.functions.size}(${list})`;
  }

  cast(value: string, type: SqlType): string {
    return `CAST(${value} AS ${this.dialect.types[type]})`;
  }

  /** `pattern` is plain text, and must mean the same in RE2 and in Java. */
  matches(text: string, pattern: string): string {
    return this.dialect.matches(text, this.dialect.pattern(pattern));
  }

  replaceAll(text: string, pattern: string, replacement: string): string {
    return this.dialect.replaceAll(text, this.dialect.pattern(pattern), replacement);
  }

  extract(text: string, pattern: string, group: number): string {
    return `regexp_extract(${text}, ${this.dialect.pattern(pattern)}, ${group})`;
  }

  texts(texts: Iterable<string>): string {
    const items = [...texts].map(this.dialect.text);
    return items.length > 0 ? this.dialect.list(items) : this.cast(this.dialect.list([]), 'texts');
  }

  /** Stops the script. The parts are SQL, and make the message. */
  error(...parts: string[]): string {
    return `${this.dialect.functions.error}(${parts.length > 1 ? `concat(${parts.join(', ')})` : parts[0]})`;
  }

  /** Refuses to compile. With `isRemovable`, the problem offers to take the option out of the recipe. */
  refuse(at: Option, why: Unsupported, { text = '', isRemovable = false } = {}): never {
    const option = at.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
    const details = { option: option.slice(1), target: this.dialect.title, why, text };
    if (!isRemovable) return fail('cannotCompile', details);
    const label = problem('removeOption', { option: details.option });
    return failWithFix(problem('cannotCompile', details), { label, changes: [{ at }] });
  }

  #lambda(body: (element: string) => string): string {
    const element = `x${++this.#lambdaDepth}`;
    const lambda = this.dialect.lambda([element], body(element));
    this.#lambdaDepth--;
    return lambda;
  }
}

/** Gives out names that need no quotes and are not yet taken. */
export class Identifiers {
  readonly #taken: Set<string>;

  constructor(taken: string[]) {
    this.#taken = new Set(taken.map((name) => name.toLowerCase()));
  }

  /** `role` ends the name, and keeps it from being a keyword. */
  claim(subject: string, role: string): string {
    const stem = subject.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
    const wanted = [...stem, role].join('_');
    let name = wanted;
    for (let number = 2; this.#taken.has(name); number++) name = `${wanted}_${number}`;
    this.#taken.add(name);
    return name;
  }
}

const LINE_LENGTH = 100;

/** A CASE with a line for each branch. */
export function cases(branches: [when: string, then: string][], otherwise?: string): string {
  const lines = branches.map(([test, then]) =>
    test.length + then.length > LINE_LENGTH ? `WHEN ${test}\n${indent(`THEN ${then}`)}` : `WHEN ${test} THEN ${then}`,
  );
  return `CASE\n${indent([...lines, ...(otherwise ? [`ELSE ${otherwise}`] : [])].join('\n'))}\nEND`;
}

export function when(test: string, then: string, otherwise?: string): string {
  return `CASE WHEN ${test} THEN ${then}${otherwise ? ` ELSE ${otherwise}` : ''} END`;
}

/**
 * The quick way comes first, and gives NULL for a value that needs the full rules. Those should start with a cheap
 * test, since DuckDB may work out their first one for every value.
 */
export const usually = (quick: string, full: string) => `coalesce(\n${indent(`${quick},\n${full}`)}\n)`;

/** The dialects write no line break of the user's as it is, so this never adds spaces to data. */
export function indent(sql: string): string {
  return `  ${sql.replaceAll('\n', '\n  ')}`;
}

/** A comment keeps only characters that can neither end it nor be taken for a variable. */
export function commentOf(text: string): string {
  return `-- ${text.replace(/[\p{Cc}\p{Zl}\p{Zp}\\]|\$(?=\{)|;/gu, '?')}`;
}
