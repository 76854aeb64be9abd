import { typeFor, WHOLE } from '../../extract/types/plain-number';
import { ARRAY, ESCAPED, FALSE, FRACTION, INTEGER, NULL, OBJECT, STRING, TRUE } from '../../json/tape';
import { shapeOf, type Structure, type ValueKind } from '../structure';
import { LIKE_A_DATE, LIKE_A_NUMBER } from '../vocabulary';
import { headerOf, labelsBeside, placesNamed } from './header';
import { readingOf, type Position } from './keyed';
import { merge } from './merge';
import type { Tally } from './tally';
import { ISO_FORMS } from './watch';

const KINDS: [ValueKind, ...number[]][] = [
  ['null', NULL],
  ['boolean', FALSE, TRUE],
  ['integer', INTEGER],
  ['real', FRACTION],
  ['string', STRING, ESCAPED],
  ['object', OBJECT],
  ['array', ARRAY],
];

const MOST_SAMPLES = 48;

/** Draws conclusions from the counts so far, and leaves them as they are. */
export function toStructure(tally: Tally, position: Position | 'column'): Structure {
  const { count, example, members, elements, firstRows, labels } = tally;
  const structure: Structure = { count, kinds: {} };
  const set = <Name extends keyof Structure>(name: Name, value: Structure[Name] | false | null) => {
    if (value) structure[name] = value;
  };
  for (const [name, ...kinds] of KINDS) {
    const total = kinds.reduce((sum, kind) => sum + tally.kinds[kind], 0);
    if (total > 0) structure.kinds[name] = total;
  }

  const reading = position === 'column' ? 'entries' : readingOf(tally, position);
  const memberPosition = reading === 'columns' ? 'column' : 'member';
  const entries = members && reading === 'entries' ? merge([...members.values()]) : tally.entries;
  set('entries', entries && toStructure(entries, 'entry'));
  set('keyOrder', entries && tally.keyOrder);
  set(
    'members',
    !entries && members && new Map([...members].map(([name, member]) => [name, toStructure(member, memberPosition)])),
  );
  set('elements', elements && toStructure(elements, 'element'));
  set('positions', positionsOf(tally, structure.elements));
  set('length', (entries || tally.kinds[ARRAY] > 0) && { least: Math.min(tally.least, tally.most), most: tally.most });
  const embedded = embeddedIn(tally);
  set('embedded', embedded && toStructure(embedded, position));
  set('isPartlyEmbedded', embedded && !tally.isAllEmbedded);
  set('example', example);
  set('partial', tally.partial);
  set('isTreeTail', tally.isTreeTail);

  const type = typeFor(tally.spellings);
  set('numeric', !tally.nullWords && !structure.kinds.integer && !structure.kinds.real && type);
  set('nullWords', tally.nullWords && type && { words: [...tally.nullWords], type });
  set('mayBeGrouped', structure.numeric === 'real' && tally.mayBeGrouped);
  // A program that writes 950 with no point does not write 1.2 as 1.200.
  const isGrouped = structure.mayBeGrouped && tally.hasTrailingZero && (tally.spellings & WHOLE) !== 0;
  set('doubtsPoints', tally.hasComma || isGrouped);
  set('iso', ISO_FORMS.get(tally.isoForms));
  set('samples', !structure.iso && !structure.numeric && spreadSamples(tally));
  set(
    'choices',
    tally.choices && { texts: [...tally.choices.byText.keys()], repeatsInList: tally.choices.repeatsInList },
  );
  set('unique', tally.distinct && tally.isScalar);
  set('header', firstRows && headerOf(firstRows));
  set('labels', labels?.length === count && labels);
  nameRows(structure);
  return structure;
}

/** Gives names to the positions of the rows that have a header here, or a list of names among this object's members. */
function nameRows(structure: Structure): void {
  const { header, elements, members } = structure;
  if (header && elements) elements.named = placesNamed(header, elements);
  for (const { elements: row } of members?.values() ?? []) {
    const labels = row?.elements && !row.named && shapeOf(row) === 'array' && labelsBeside(structure, row);
    if (labels) row.named = placesNamed(labels.names, row, labels.isFixed ? row.positions : undefined);
  }
}

function spreadSamples({ samples = [] }: Tally): string[] | undefined {
  const stride = Math.ceil(samples.length / MOST_SAMPLES);
  const areAll = (pattern: RegExp) => samples.length > 0 && samples.every((sample) => pattern.test(sample));
  return areAll(LIKE_A_NUMBER) || areAll(LIKE_A_DATE) ? samples.filter((_, at) => at % stride === 0) : undefined;
}

/** The JSON in the strings here, unless it is only the odd `[1]` in a field of prose. */
function embeddedIn({ embedded, isAllEmbedded, isScalar, filled }: Tally): Tally | undefined {
  if (!embedded || !isScalar) return undefined;
  return isAllEmbedded || embedded.kinds[OBJECT] > 0 || embedded.count * 2 >= filled ? embedded : undefined;
}

function positionsOf({ positions, least, most }: Tally, elements?: Structure): Structure[] | undefined {
  if (!positions || !elements || positions.length < 2) return undefined;
  const places = positions.map((position) => toStructure(position, 'member'));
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
