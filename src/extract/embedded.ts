import { parseString } from '../json/parse';
import { BLANK, BROKEN, ESCAPED, STRING, type Tape } from '../json/tape';
import { compileSteps } from '../path/select';
import type { Step } from '../path/steps';
import { isBlank } from './types/convert';

/** Makes a function that puts, in place of the strings at these paths, the JSON that they hold. */
export function embeddedOpener(tape: Tape, paths: (readonly Step[])[]): (root: number, firstNew: number) => void {
  const matchers = paths.map((steps) => compileSteps(tape, steps));
  // Nodes before `firstNew` surround a streamed record, and were opened when they were scanned.
  return (root, firstNew) => {
    for (const matcher of matchers) {
      const matches: number[] = [];
      matcher(root, root, matches);
      for (const node of matches.length > 1 ? new Set(matches) : matches) if (node >= firstNew) open(tape, node);
    }
  };
}

function open(tape: Tape, node: number): void {
  if (tape.kind(node) !== STRING && tape.kind(node) !== ESCAPED) return;
  if (isBlank(tape, node)) return tape.setKind(node, BLANK);
  const value = parseString(tape, node);
  if (value === 0) tape.setKind(node, BROKEN);
  else tape.takeValue(node, value);
}
