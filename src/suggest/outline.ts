import { parseJson, parseString } from '../json/parse';
import { ARRAY, FALSE, FRACTION, INTEGER, isString, NULL, OBJECT, TRUE, type Tape } from '../json/tape';
import { jsonOf } from '../json/text';
import type { Structure, ValueKind } from './structure';

/** One value in the form of a structure, with each element in its own position. */
export interface Outline {
  structure: Structure;
  /** The value has more parts than an outline holds. */
  cutShort: boolean;
}

const MOST_NODES = 20_000;
const MOST_CHARACTERS = 300;
const KINDS = new Map<number, ValueKind>([
  [NULL, 'null'],
  [FALSE, 'boolean'],
  [TRUE, 'boolean'],
  [INTEGER, 'integer'],
  [FRACTION, 'real'],
  [OBJECT, 'object'],
  [ARRAY, 'array'],
]);

/** Goes level by level, so that what is cut short is the deepest. */
export function outline(json: string): Outline {
  const { tape, root } = parseJson(json);
  const waiting: [number, Structure][] = [];
  const add = (node: number): Structure => {
    const structure: Structure = { count: 1, kinds: { [KINDS.get(tape.kind(node)) ?? 'string']: 1 } };
    waiting.push([node, structure]);
    return structure;
  };

  const structure = add(root);
  let cutShort = false;
  for (const [node, described] of waiting) {
    const kind = tape.kind(node);
    if (kind < OBJECT) {
      described.example = exampleOf(tape, node);
      const inner = isString(kind) && /^"\s*[[{]/.test(described.example) ? parseString(tape, node) : 0;
      if (inner !== 0) described.embedded = add(inner);
      continue;
    }
    const children = tape.children(node);
    const kept = children.slice(0, Math.max(0, MOST_NODES - waiting.length));
    cutShort ||= kept.length < children.length;
    described.length = { least: children.length, most: children.length };
    if (kind === ARRAY) described.positions = kept.map(add);
    else described.members = new Map(kept.map((child) => [String(tape.keyOf(child)), add(child)]));
  }
  return { structure, cutShort };
}

function exampleOf(tape: Tape, node: number): string {
  const json = jsonOf(tape, node);
  return json.length > MOST_CHARACTERS ? `${json.slice(0, MOST_CHARACTERS)}…` : json;
}
