import { ARRAY, ESCAPED, FALSE, FRACTION, INTEGER, NULL, OBJECT, STRING, TRUE } from '../../json/tape';
import type { Structure, ValueKind } from '../structure';
import { headerOf } from './first-rows';
import { isKeyedByIds } from './keyed';
import { merge } from './merge';
import { typeFor } from './spelling';
import type { Tally } from './tally';

const KINDS: [ValueKind, ...number[]][] = [
  ['null', NULL],
  ['boolean', FALSE, TRUE],
  ['integer', INTEGER],
  ['real', FRACTION],
  ['string', STRING, ESCAPED],
  ['object', OBJECT],
  ['array', ARRAY],
];

/** Draws conclusions from the counts so far, and leaves them as they are. See `isKeyedByIds` for `isListed`. */
export function toStructure(tally: Tally, isListed: boolean): Structure {
  const { count, example, members, elements, embedded, firstRows, labels } = tally;
  const structure: Structure = { count, kinds: {} };
  const set = <Name extends keyof Structure>(name: Name, value: Structure[Name] | false | null) => {
    if (value) structure[name] = value;
  };
  for (const [name, ...kinds] of KINDS) {
    const total = kinds.reduce((sum, kind) => sum + tally.kinds[kind], 0);
    if (total > 0) structure.kinds[name] = total;
  }

  const entries = members && isKeyedByIds(tally, isListed) ? merge([...members.values()]) : tally.entries;
  set('entries', entries && toStructure(entries, true));
  set('keyOrder', entries && tally.keyOrder);
  set(
    'members',
    !entries && members && new Map([...members].map(([name, member]) => [name, toStructure(member, false)])),
  );
  set('elements', elements && toStructure(elements, true));
  set('positions', positionsOf(tally, structure.elements));
  set('length', (entries || tally.kinds[ARRAY] > 0) && { least: Math.min(tally.least, tally.most), most: tally.most });
  set('embedded', embedded && toStructure(embedded, isListed));
  set('example', example);
  set('partial', tally.partial);
  set('numeric', tally.isScalar && typeFor(tally.spellings));
  set('unique', tally.distinct && tally.isScalar);
  set('header', firstRows && headerOf(firstRows));
  set('labels', labels?.length === count && labels);
  return structure;
}

function positionsOf({ positions, least, most }: Tally, elements?: Structure): Structure[] | undefined {
  if (!positions || !elements || positions.length < 2) return undefined;
  const places = positions.map((position) => toStructure(position, false));
  const holders = (...kinds: ValueKind[]) => places.filter((place) => kinds.some((kind) => place.kinds[kind])).length;
  // What is inside was counted for all indexes together, so it can be credited only to an index that has it alone.
  if (holders('object') > 1 || holders('array') > 1) return undefined;

  const counts = [
    holders('string'),
    holders('integer', 'real'),
    holders('boolean'),
    holders('object'),
    holders('array'),
  ];
  const differ = counts.filter(Boolean).length > 1 && counts.some((count) => count > 0 && count < places.length);
  const isPoint = least === most && most <= 4 && counts[1] === most;
  if (!differ && !isPoint) return undefined;
  const { members, entries, elements: inner, positions: innerPositions, header, length, partial } = elements;
  return places.map((place) => ({
    ...place,
    ...(place.kinds.object && { members, entries, partial }),
    ...(place.kinds.array && { elements: inner, positions: innerPositions, header, length, partial }),
  }));
}
