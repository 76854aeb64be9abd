import { arrayOf, blobOf, type Input } from '../json/input';
import { numberOf } from '../json/numbers';
import { parseJson, parseString } from '../json/parse';
import { FALSE, INTEGER, isString, NULL, OBJECT, TRUE, type Tape } from '../json/tape';
import { jsonOf, textOf } from '../json/text';
import { parsePath, parseTest } from '../path/parse';
import { passes, select } from '../path/select';
import { isPlural, type Path } from '../path/steps';
import { fail } from '../problem/problem';
import { headerIn } from '../recipe/paging-paths';
import type { Reply } from './http/exchange';
import type { Envelope, Json } from './signs/envelope';
import { isError } from './signs/errors';
import type { VariableValue } from './values';

const LARGEST_MEGABYTES = 250;

export interface PageList {
  count: number;
  /** Its JSON, by which a repeated page is known. */
  text(): string;
  /** It is an object with names for keys. */
  isNamed: boolean;
}

/** A reply, as paging and `success` read it. */
export class Page {
  readonly reply: Reply;
  /** Absent if the body is empty. */
  readonly json: Json | undefined;

  constructor(reply: Reply, json?: Json) {
    this.reply = reply;
    this.json = json;
  }

  get isBlank(): boolean {
    return !this.json;
  }

  passes(test: string): boolean {
    return !this.json || passes(this.json.tape, this.json.root, parseTest(test));
  }

  /** Whether it is an error, though its status was good: by the source's own test, or else by its looks. */
  isFailure(success: string | undefined, envelope: Envelope): boolean {
    return success ? !this.passes(success) : isError(envelope);
  }

  /** The value of a `header:Name`, or of a path's last match. Undefined if there is none. */
  read(place: string): VariableValue | undefined {
    const header = headerIn(place);
    if (header) return this.reply.headers.get(header) ?? undefined;
    const node = this.#nodeAt(parsePath(place));
    return this.json && node ? valueOf(this.json.tape, node) : undefined;
  }

  /** The array or object at a path. */
  list(path: Path): PageList | undefined {
    const node = this.#nodeAt(path);
    if (!this.json || !node || this.json.tape.kind(node) < OBJECT) return undefined;
    const { tape } = this.json;
    // PHP writes an array that does not start at 0 as an object with numbers for keys.
    const isNamed = tape.kind(node) === OBJECT && tape.children(node).some((at) => /\D/.test(String(tape.keyOf(at))));
    return { count: tape.childCount(node), text: () => jsonOf(tape, node), isNamed };
  }

  text(): string | null {
    return this.json ? jsonOf(this.json.tape, this.json.root) : null;
  }

  #nodeAt(path: Path): number | undefined {
    return this.json && select(this.json.tape, this.json.root, path).at(-1);
  }
}

/** Lines, and the rows of a table, are read as one array. */
export async function readPage(reply: Reply, { bytes, format }: Input, embedded: string[] = []): Promise<Page> {
  if (bytes.size === 0) return new Page(reply);
  if (bytes.size > LARGEST_MEGABYTES * 1e6) fail('pageTooLarge', { megabytes: LARGEST_MEGABYTES });
  const { tape, root } = parseJson(
    format === 'json' ? await arrayOf(bytes) : `[${(await blobOf(bytes).text()).trim().replace(/[\r\n]\s*/g, ',')}]`,
  );
  // Some envelopes hold the list itself as a string. What is embedded in each record is no concern of paging.
  for (const path of embedded.map(parsePath).filter(({ steps }) => !steps.some(isPlural))) {
    const [node] = select(tape, root, path);
    const inner = node && isString(tape.kind(node)) && parseString(tape, node);
    if (inner) tape.takeValue(node, inner);
  }
  return new Page(reply, { tape, root });
}

function valueOf(tape: Tape, node: number): VariableValue {
  const kind = tape.kind(node);
  if (kind === NULL) return null;
  if (kind === TRUE || kind === FALSE) return kind === TRUE;
  if (kind === INTEGER) return numberOf(tape, node);
  return isString(kind) ? textOf(tape, node) : { json: jsonOf(tape, node) };
}
