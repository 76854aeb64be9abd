import { ARRAY, OBJECT, type Tape } from '../../json/tape';
import { memberStep } from '../../path/format';
import { Envelope, plainNameOf, type Fact, type Json } from './envelope';
import { isToken, nextCursors, nextLinks, saysLast, statedTotal } from './evidence';
import { compoundCursors } from './hints';
import { CURSOR, HAS_MORE, LISTS, NEXT_LINK, OFFSET, PAGE, SIZE, TOTAL } from './names';

/** An object with none of these members says nothing about a list in it, and is not looked at closely. */
const TELLING = [
  HAS_MORE,
  NEXT_LINK,
  CURSOR,
  TOTAL,
  SIZE,
  OFFSET,
  PAGE,
  { sure: /^(next|cursor|pag(einfo|ing|ination))$/ },
];

/**
 * The path of what says that a list other than the reply's own was cut, such as an order's first ten lines. No paging
 * of the reply's own list can fetch the rest.
 */
export function findCutList({ tape, root }: Json, ownList = 0): string | undefined {
  const telling = new Map<number, boolean>();
  let hasMetOwn = false;
  const isTelling = (node: number) => {
    const label = tape.label(node);
    if (!telling.has(label))
      telling.set(
        label,
        TELLING.some(({ sure }) => sure.test(plainNameOf(tape, node))),
      );
    return telling.get(label);
  };

  function visit(node: number, isRecord: boolean): string | undefined {
    const isObject = tape.kind(node) === OBJECT;
    let tells = false;
    let hasList = false;
    const metBefore = hasMetOwn;
    for (let child = tape.first(node); child !== 0; child = tape.next(child)) {
      const kind = tape.kind(child);
      tells ||= isObject && isTelling(child) === true;
      hasList ||= kind === ARRAY;
      const found = kind >= OBJECT && visit(child, !isObject);
      hasMetOwn ||= child === ownList;
      if (found) return (isObject ? memberStep(tape.keyOf(child) ?? '') : '[*]') + found;
    }
    // What an object around the reply's own list says is about that list.
    return tells && hasList && hasMetOwn === metBefore && node !== root ? cutAt(tape, node, isRecord) : undefined;
  }

  const found = visit(root, false);
  return found && `$${found}`;
}

/** The path from this object to its sign. A record's own `total` or `next` is none. */
function cutAt(tape: Tape, node: number, isRecord: boolean): string | undefined {
  const lists = tape.children(node).filter((child) => tape.kind(child) === ARRAY);
  const holdsRecords = (list: number) => tape.kind(tape.first(list)) === OBJECT;
  const list = lists.find((at) => holdsRecords(at) && LISTS.test(plainNameOf(tape, at))) ?? lists.find(holdsRecords);
  if (!list) return undefined;
  const envelope = new Envelope({ tape, root: node }, [], [tape.keyOf(list) ?? '']);
  const evidence = { envelope, fields: [] };
  if (saysLast(evidence)) return undefined;

  const total = statedTotal(evidence);
  const isCounted = envelope.isPage || (!isRecord && !total?.isVague && LISTS.test(plainNameOf(tape, list)));
  // An edge of a connection has a `cursor` of its own, and a task a `next_start`. No record has a `nextPageToken`.
  const isOnward = ({ key, text, isVague, isOwn }: Fact) => {
    if (isRecord || isOwn) return !isVague && /^next(page)?cursor$|^(nextpage|continuation)token$/.test(key);
    return !isVague || isToken(text) || key.includes('cursor');
  };
  const sign =
    envelope.flags(HAS_MORE).find(({ value, isVague }) => value && !isVague) ??
    nextLinks(evidence).find(({ isVague, isOwn, key }) =>
      isRecord || isOwn ? key === 'nextlink' && !isVague : true,
    ) ??
    nextCursors(evidence).find((cursor) => !cursor.isPosition && isOnward(cursor)) ??
    compoundCursors(evidence).find(isOnward) ??
    (total && isCounted && total.value > tape.childCount(list) ? total : undefined);
  return sign?.place.slice(1);
}
