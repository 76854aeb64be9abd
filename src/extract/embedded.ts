import { parseString } from '../json/parse';
import { BLANK, BROKEN, ESCAPED, STRING, type Tape } from '../json/tape';
import { Matches } from '../path/matches';
import { compileSteps, type Matcher } from '../path/select';
import type { Step } from '../path/steps';
import { isBlank } from './types/convert';

/** Puts, in place of the strings at some paths, the JSON that they hold. */
export class Embedded {
  readonly #tape: Tape;
  readonly #matchers: Matcher[];
  readonly #matches = new Matches();

  constructor(tape: Tape, paths: (readonly Step[])[]) {
    this.#tape = tape;
    this.#matchers = paths.map((steps) => compileSteps(tape, steps));
  }

  /** Nodes before `firstNew` surround a streamed record, and were opened when they were scanned. */
  open(root: number, firstNew: number): void {
    const matches = this.#matches;
    for (let path = 0; path < this.#matchers.length; path++) {
      const sourceEnd = this.#tape.source.length;
      matches.length = 0;
      this.#matchers[path](root, root, matches);
      for (let index = 0; index < matches.length; index++) {
        // A union can match a node twice, and what it held may be a string again.
        const node = matches.nodes[index];
        if (node >= firstNew && this.#tape.start(node) < sourceEnd) openString(this.#tape, node);
      }
    }
  }
}

function openString(tape: Tape, node: number): void {
  if (tape.kind(node) !== STRING && tape.kind(node) !== ESCAPED) return;
  if (isBlank(tape, node)) return tape.setKind(node, BLANK);
  const value = parseString(tape, node);
  if (value === 0) tape.setKind(node, BROKEN);
  else tape.takeValue(node, value);
}
