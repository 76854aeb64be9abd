import { ARRAY, INTEGER, isString, OBJECT, STRING, type Tape } from '../../json/tape';
import { jsonOf, textOf } from '../../json/text';
import { memberStep } from '../../path/format';
import { linkTo } from '../http/link-header';
import {
  ABOUT_LIST,
  anyOf,
  CURSOR,
  describesPage,
  HAS_MORE,
  isNamed,
  LISTS,
  NEXT_LINK,
  NOT_LISTS,
  OFFSET,
  PAGE,
  plain,
  SIZE,
  TOTAL,
  TOTAL_PAGES,
  wholeNumber,
} from './names';
import type { NamePatterns } from './names';

/** A JSON value, scanned. */
export interface Json {
  tape: Tape;
  root: number;
}

type Keys = (string | number)[];

/** A value in a reply, outside any list. */
export interface ReplyMember {
  keys: Keys;
  /** Its name, made plain. `next.href` and `total.value` go by their parent's name, and `next.after` by both. */
  key: string;
  /** A path, or `header:Name`. */
  place: string;
  /** 0 for a header. */
  node: number;
  /** One of the tape's kinds. */
  kind: number;
  /** A scalar's text. */
  text: string;
}

export interface Fact extends ReplyMember {
  /** It stands in a record, such as an order with a `total` and a list of items. */
  isOwn?: boolean;
  /** It was found by a vague name. */
  isVague?: boolean;
  /** It is one member of a header's JSON, which no paging option can name. */
  isPart?: boolean;
}

export type Count = Fact & { value: number };
export type Flag = Fact & { value: boolean };

const MOST_MEMBERS = 5000;
const DEEPEST = 8;
const OWN_ID = anyOf('id uuid guid slug sku');
const OWN_NAME = anyOf('name title login username');
const OF_A_BILL = anyOf('(order|invoice|cart|receipt).* currency.* subtotal tax.* discount.* shipping.* customer.*');
const OF_A_LINE = /price|amount|cost|qty|quantity/;

/** What a reply says about its list, in the body around it and in its headers. */
export class Envelope {
  readonly json: Json | undefined;
  readonly members: ReplyMember[];
  /** The list that holds the records. */
  readonly list: (ReplyMember & { length: number }) | undefined;
  /** Headers first, then the members nearest to the list. */
  readonly facts: Fact[];

  /** `listAt` is where the list should be. If it is not there, the likeliest one is taken. */
  constructor(json: Json | undefined, headers: Iterable<[string, string]> = [], listAt?: Keys) {
    this.json = json;
    this.members = json ? membersOf(json, listAt) : [];
    const stated = this.members.find(({ keys, kind }) => kind >= OBJECT && String(keys) === String(listAt));
    const list = stated ?? (json && likeliestList(json.tape, this.members));
    this.list = list && json && { ...list, length: json.tape.childCount(list.node) };
    this.facts = [...headerFacts(headers), ...(json ? this.#bodyFacts(json.tape) : [])];
  }

  /** The facts with these names, the sure ones first. A record's own member counts only under a sure name. */
  named({ sure, vague }: NamePatterns, evenOwn = false): Fact[] {
    const loose = this.facts.filter(({ key, isOwn }) => (evenOwn || !isOwn) && vague?.test(key) && !sure.test(key));
    return [...this.facts.filter(({ key }) => sure.test(key)), ...loose.map((fact) => ({ ...fact, isVague: true }))];
  }

  counts(names: NamePatterns, evenOwn = false): Count[] {
    return this.named(names, evenOwn).flatMap((fact) => {
      const value = wholeNumber(fact.text);
      return value === undefined ? [] : { ...fact, value };
    });
  }

  /** A 0 or 1 is a flag only under a name that asks a question: `has_more`, but not `next_page` or `last_page`. */
  flags(names: NamePatterns): Flag[] {
    return this.named(names).flatMap((fact) => {
      const isCount = wholeNumber(fact.text) !== undefined && !/^(has|have|is|more)/.test(fact.key);
      const value = isCount ? undefined : truthOf(fact.text);
      return value === undefined ? [] : { ...fact, value };
    });
  }

  /** Whether the reply gives its page's number, offset or size. */
  get isPage(): boolean {
    return this.facts.some(({ key, text }) => describesPage(key) && wholeNumber(text) !== undefined);
  }

  /** Members beside the list or around it, and those in a `meta`, `pagination` or the like. A `user.total` is none. */
  #bodyFacts(tape: Tape): Fact[] {
    const { list, members } = this;
    const shared = ({ keys }: ReplyMember) => keys.findIndex((key, at) => key !== list?.keys[at]);
    const isRecord = new Map<number, boolean>();
    const inRecord = (depth: number) => {
      if (!isRecord.has(depth)) isRecord.set(depth, this.#isRecord(tape, depth));
      return isRecord.get(depth);
    };
    const paging = pagingObjects(members);
    const around = (member: ReplyMember) => member.keys.slice(shared(member), -1).map(plain);
    const isAboutList = (member: ReplyMember) =>
      around(member)
        .slice(0, paging.has(parentOf(member)) ? -1 : undefined)
        .every((key) => ABOUT_LIST.test(key));
    // What a record has under `pagination` is about its list, whatever the name.
    const isOwn = (member: ReplyMember) =>
      inRecord(shared(member)) && !around(member).some((key) => /^pagin/.test(key));
    return members
      .filter((member) => shared(member) >= 0 && isAboutList(member))
      .flatMap((member) => (member.kind === ARRAY && /links?$/.test(member.key) ? linksIn(tape, member) : member))
      .sort((one, other) => shared(other) - shared(one))
      .map((member) => ({ ...member, isOwn: isOwn(member) }));
  }

  /** Whether the object this far along the way to the list is a record, not an envelope. */
  #isRecord(tape: Tape, depth: number): boolean {
    const { list, members } = this;
    if (!list) return true;
    const path = String(list.keys.slice(0, depth));
    const own = members.filter(({ keys }) => keys.length === depth + 1 && String(keys.slice(0, -1)) === path);
    const has = (names: RegExp) => own.some(({ key, kind }) => kind < OBJECT && names.test(key));
    if (own.some(({ key }) => key === 'jsonrpc' || describesPage(key))) return false;
    if (has(OWN_ID) || (has(OWN_NAME) && !LISTS.test(list.key))) return true;
    const first = tape.first(list.node);
    const isLine =
      tape.kind(first) === OBJECT && tape.children(first).some((at) => OF_A_LINE.test(plainNameOf(tape, at)));
    return isLine && has(OF_A_BILL);
  }
}

/** Nothing if the text is no way to write a flag. Some are named states, such as `NO_MORE_RESULTS`. */
export function truthOf(text: string): boolean | undefined {
  if (/^(true|1|y|yes|not_finished|more_results.*)$/i.test(text)) return true;
  return /^(false|0|n|no|no_more.*)$/i.test(text) ? false : undefined;
}

export function plainNameOf(tape: Tape, node: number): string {
  return plain(tape.keyOf(node) ?? '');
}

/** What tells each record of the list from the others: its id, or else all of it. */
export function recordIdsOf({ json, list }: Envelope): string[] {
  if (!json || !list) return [];
  const { tape } = json;
  const idOf = (record: number): number => {
    const members = tape.kind(record) === OBJECT ? tape.children(record) : [];
    const wrapped = members.find((at) => /^(node|data|resource|attributes|source)$/.test(plainNameOf(tape, at)));
    return members.find((at) => /^(id|uuid|guid)$/.test(plainNameOf(tape, at))) ?? (wrapped ? idOf(wrapped) : 0);
  };
  const records = tape.children(list.node);
  const ids = records.map((record) => jsonOf(tape, idOf(record) || record));
  return new Set(ids).size === ids.length ? ids : records.map((record) => jsonOf(tape, record));
}

function membersOf({ tape, root }: Json, stated?: Keys): ReplyMember[] {
  const [listAt = [], isRootList] = [stated, stated?.length === 0];
  const member = (node: number, keys: Keys): ReplyMember => {
    const kind = tape.kind(node);
    const [last = '', parent = ''] = keys.slice(-2).map(plain).reverse();
    const isValue = parent && kind < OBJECT && /^(href|url|uri|value)$/.test(last);
    const key = isValue ? parent : /^next(page)?$/.test(parent) ? `next${last}` : last;
    const place = `$${keys.map(memberStep).join('')}`;
    return { keys, key, place, node, kind, text: kind < OBJECT ? textOf(tape, node) : '' };
  };
  const members = [member(root, [])];
  for (const { node, kind, keys } of members) {
    const leadsToList =
      typeof listAt[keys.length] === 'number' && String(listAt.slice(0, keys.length)) === String(keys);
    const opens =
      kind === OBJECT || (kind === ARRAY && (leadsToList || (node === root && !isRootList && isWrapper(tape, root))));
    if (!opens || keys.length === DEEPEST || (keys.length > 0 && String(keys) === String(listAt))) continue;
    for (let child = tape.first(node); child !== 0 && members.length < MOST_MEMBERS; child = tape.next(child)) {
      members.push(member(child, [...keys, tape.keyOf(child) ?? '']));
    }
  }
  return members;
}

/** Some APIs put the envelope in a list of one, or answer with a pair: facts about the page, then its records. */
function isWrapper(tape: Tape, array: number): boolean {
  const first = tape.first(array);
  const second = tape.next(first);
  if (tape.kind(first) !== OBJECT) return false;
  if (second !== 0) return tape.kind(second) === ARRAY && tape.next(second) === 0;
  const has = (names: RegExp, kind?: number) =>
    tape.children(first).some((at) => names.test(plainNameOf(tape, at)) && (!kind || tape.kind(at) === kind));
  return !has(OWN_ID) && has(LISTS, ARRAY) && [PAGE, OFFSET, SIZE, HAS_MORE].some(({ sure }) => has(sure));
}

const parentOf = ({ keys }: ReplyMember) => JSON.stringify(keys.slice(0, -1));

/** The objects, of any name, that have no list of their own and hold a way onward, or two numbers of a page. */
function pagingObjects(members: ReplyMember[]): Set<string> {
  const parentsOf = (...wanted: NamePatterns[]) =>
    members.filter(({ key }) => wanted.some(({ sure }) => sure.test(key))).map(parentOf);
  const numbered = parentsOf(PAGE, OFFSET, SIZE, TOTAL).filter((parent, at, all) => all[at + 1] === parent);
  const withList = new Set(members.filter(({ kind }) => kind === ARRAY).map(parentOf));
  return new Set([...parentsOf(HAS_MORE, CURSOR, NEXT_LINK), ...numbered].filter((parent) => !withList.has(parent)));
}

function likeliestList(tape: Tape, members: ReplyMember[]): ReplyMember | undefined {
  const connections = new Set(members.filter(({ key }) => key === 'pageinfo').map(parentOf));
  const isKeyedById = ({ node, kind }: ReplyMember) =>
    kind === OBJECT &&
    tape.childCount(node) > 1 &&
    tape.children(node).every((at) => tape.kind(at) === OBJECT && /\d/.test(String(tape.keyOf(at))));
  const keyed = members.filter(isKeyedById);
  const isInRecord = ({ place }: ReplyMember) =>
    keyed.some((list) => place.startsWith(`${list.place}[`) || place.startsWith(`${list.place}.`));
  const isOpened = ({ node }: ReplyMember) => members[1]?.node === tape.first(node);
  const scored = [...members.filter((member) => member.kind === ARRAY && !isOpened(member)), ...keyed]
    .filter((member) => !NOT_LISTS.test(member.key) && !isInRecord(member))
    .map((list) => {
      const length = tape.childCount(list.node);
      const holds = tape.kind(tape.first(list.node)) >= OBJECT ? 4 : Math.min(length, 1);
      const isAside = list.keys.some((key) => NOT_LISTS.test(plain(key)));
      const score = holds + (LISTS.test(list.key) ? 3 : 0) + (connections.has(parentOf(list)) ? 4 : 0);
      return { list, length, score: isAside ? -1 : score };
    });
  return scored.sort((one, other) => other.score - one.score || other.length - one.length)[0]?.list;
}

/** The entries of `[{ "rel": "next", "href": … }]`, each named by its relation. */
function linksIn(tape: Tape, links: ReplyMember): ReplyMember[] {
  return tape.children(links.node).flatMap((link) => {
    const named = (names: RegExp) =>
      tape.children(link).find((at) => isString(tape.kind(at)) && names.test(plainNameOf(tape, at)));
    const [relation, node] = [named(/^rel(ation)?$/), named(/^(href|ur[il])$/)];
    if (!relation || !node) return [];
    const [test, target] = [relation, node].map((at) => memberStep(tape.keyOf(at) ?? ''));
    const place = `${links.place}[?@${test} == ${jsonOf(tape, relation)}]${target}`;
    return { ...links, key: plain(textOf(tape, relation)), place, node, kind: STRING, text: textOf(tape, node) };
  });
}

/** `X-WP-TotalPages` goes by `totalpages`, and the parts of `Link` and `Content-Range` by what they are. */
function headerFacts(headers: Iterable<[string, string]>): Fact[] {
  return [...headers].flatMap(([name, text]): Fact[] => {
    const fact = { keys: [name], place: `header:${name}`, node: 0, kind: STRING, text };
    if (name === 'link') {
      return ['next', 'prev', 'first', 'last'].flatMap((relation) => {
        const link = linkTo(relation, text);
        return link === undefined ? [] : { ...fact, place: 'header:Link', key: `${relation}link`, text: link };
      });
    }
    if (name === 'content-range') {
      const total = /^(?!bytes).*\/(\d+)$/.exec(text)?.[1];
      return total ? [{ ...fact, key: 'totalcount', kind: INTEGER, text: total }] : [];
    }
    if (/rate|quota|usage|credit|retry|time|cache|^x-hits?$|^content-|^access-/.test(name)) return [];
    if (name.includes('pag') && text.startsWith('{')) {
      const members = [...text.matchAll(/"(\w+)"\s*:\s*"?([^",}]*)/g)];
      return members.map(([, member, text]) => ({
        ...fact,
        keys: [name, member],
        key: plain(member),
        text,
        isPart: true,
      }));
    }
    const part = /(?:^|-)((?:total|next|has|more|continuation|cursor|per-page|last-page|page-|sforce).*|page)$/.exec(
      name,
    );
    const key = plain(part?.[1] ?? name.replace(/^x-(pagination-)?/, ''));
    const isKnown = [SIZE, TOTAL, TOTAL_PAGES, CURSOR].some((names) => isNamed(key, names));
    return part || isKnown || /count$|after|scroll/.test(key) ? [{ ...fact, key }] : [];
  });
}
