// A mutation fuzzer: it damages good inputs, and reports those that a parser mishandles.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import vm from 'node:vm';
import { ProblemError } from '../../src/problem/problem';

export interface Parser {
  /** Good inputs. Text is mutated by its words and signs as well as by its bytes. */
  seeds: (string | Uint8Array)[];
  /** Words of the format that the seeds lack, separated by spaces. */
  words?: string;
  /** Runs the parser. It may refuse the input with a Problem; any other error is a fault. */
  parse(text: string, bytes: Uint8Array): unknown;
  /** Throws if what `parse` gave is wrong. The result is undefined if the input was refused. */
  check?(result, text: string, bytes: Uint8Array): unknown;
}

export interface Fuzzing {
  seed: number;
  cases: number;
  seconds: number;
  /** Whether to look for hangs and for time that grows faster than the input, which depends on the machine. */
  isTimed: boolean;
}

/** Bytes, with one character for each. */
type Case = string;
type Random = (below: number) => number;

const SIGNS = [
  ...'"\'\\,:;[]{}()<>-+.*/&=$%#^` \t\r\n01',
  '\0',
  '\xff',
  '\xc3\xa9',
  '\xf0\x9f\x8d\x8e',
  '\xef\xbb\xbf',
];
const TOKEN = /"(?:\\.|[^\\"]){0,40}"|[\w$]+|[^]/g;
const HANG_MS = 3000;
/** A hang after an `await` cannot be ended, so a timed run leaves each input here before it is parsed. */
const LAST_INPUT = path.join(os.tmpdir(), 'rowsmith-fuzz-input');
/** One case in this many is also stretched to both lengths. Work in proportion takes 6 times as long, and squared 36. */
const GROWTH = { every: 40, lengths: [9000, 54_000], mostRatio: 18, leastMs: 120, mostMs: 2000 };

/** Gives how many cases were tried and accepted, and a short input for each kind of fault. */
export async function fuzz(parser: Parser, { seed, cases, seconds, isTimed }: Fuzzing) {
  const random = randomFrom(seed);
  const seeds = parser.seeds.map(toCase);
  const words = [...(parser.words?.split(' ').map(toCase) ?? []), ...seeds.flatMap((one) => one.match(TOKEN) ?? [])];
  const pool = [...seeds];
  const faults = new Map<string, string>();
  const [started, deadline] = [cpuMs(), performance.now() + seconds * 1000];
  let [tried, accepted] = [0, 0];

  for (; tried < cases && performance.now() < deadline; tried++) {
    let input = seeds[tried] ?? pick(random(3) ? pool : seeds, random);
    for (let edits = tried < seeds.length ? 0 : 1 + random(3); edits > 0; edits--) input = mutate(input, words, random);
    const { fault, isAccepted } = await attempt(parser, input, isTimed);
    if (fault && !faults.has(kindOf(fault))) {
      const shortest = fault === 'hangs' ? input : await shrink(parser, input, kindOf(fault));
      faults.set(kindOf(fault), `${shown(shortest)}: ${(await attempt(parser, shortest, isTimed)).fault}`);
    }
    // An input that is still accepted is a start for edits that reach further.
    if (isAccepted && !fault && input.length < 2000)
      pool[Math.min(pool.length, seeds.length + (accepted % 200))] = input;
    if (isAccepted && !fault) accepted++;
    const slow = isTimed && tried % GROWTH.every === 0 && (await slowGrowth(parser, input, words, random));
    if (slow) faults.set(slow, slow);
  }
  return { tried, accepted, seconds: (cpuMs() - started) / 1000, faults: [...faults.values()] };
}

function mutate(input: Case, words: Case[], random: Random): Case {
  const json = random(4) ? parsed(input) : undefined;
  return json && typeof json === 'object' ? mutateJson(json, words, random) : mutateText(input, words, random);
}

/** Most edits of its text would make JSON invalid, and so never reach what reads the values. */
function mutateJson(root: object, words: Case[], random: Random): Case {
  const places: [holder: object, key: string][] = [[{ root }, 'root']];
  for (const [holder, key] of places) {
    const value = holder[key];
    if (value && typeof value === 'object') for (const member of Object.keys(value)) places.push([value, member]);
  }
  const [[holder, key], [other, otherKey]] = [pick(places, random), pick(places, random)];
  const word = parsed(pick(words, random)) ?? null;
  const edits = [
    () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : Reflect.deleteProperty(holder, key)),
    () => (holder[key] = word),
    () => (holder[key] = structuredClone(other[otherKey])),
    () =>
      (holder[Array.isArray(holder) ? holder.length : random(2) ? otherKey : String(word)] = structuredClone(
        holder[key],
      )),
    () => typeof holder[key] === 'string' && (holder[key] = mutateText(holder[key], words, random)),
  ];
  pick(edits, random)();
  return JSON.stringify(root);
}

function parsed(input: Case): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return undefined;
  }
}

function mutateText(input: Case, words: Case[], random: Random): Case {
  const parts = random(2) ? (input.match(TOKEN) ?? []) : [...input];
  const at = random(parts.length + 1);
  const stretch = () => parts.slice(at, at + 1 + random(8));
  const edits = [
    () => parts.splice(at, 1 + random(4)),
    () => parts.splice(at, random(2), pick(SIGNS, random)),
    () => parts.splice(at, 1, pick(words, random)),
    () => parts.splice(at, 0, pick(words, random), pick(['', ' '], random)),
    () => parts.splice(random(parts.length + 1), 0, ...stretch()),
    () => parts.splice(at, 0, ...stretch()),
    () => parts.splice(at, 1, String.fromCharCode((parts[at] ?? '').charCodeAt(0) ^ (1 << random(8)))),
    () => parts.splice(at, random(8) ? 1 : Infinity),
  ];
  pick(edits, random)();
  return parts.join('');
}

async function attempt({ parse, check }: Parser, input: Case, isTimed: boolean) {
  const bytes = new Uint8Array(Buffer.from(input, 'latin1'));
  const text = Buffer.from(bytes).toString();
  let isAccepted = true;
  if (isTimed) noteInput(bytes);
  try {
    const parsing = async () => (isTimed ? withinLimit(() => parse(text, bytes)) : parse(text, bytes));
    const result = await parsing().catch((error) => {
      if (!(error instanceof ProblemError)) throw error;
      isAccepted = false;
    });
    await check?.(result, text, bytes);
    return { isAccepted };
  } catch (error) {
    const { code, name, message } = error as NodeJS.ErrnoException;
    return { isAccepted, fault: code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'hangs' : `${name}: ${message}` };
  }
}

let noted: number | undefined;

function noteInput(bytes: Uint8Array): void {
  noted ??= fs.openSync(LAST_INPUT, 'w');
  fs.ftruncateSync(noted, fs.writeSync(noted, bytes, 0, bytes.length, 0));
}

const watched = vm.createContext();
const callWork = new vm.Script('work()');

/** Only a script's timeout can end a regular expression in mid-match. It covers the work up to its first `await`. */
function withinLimit(work: () => unknown): unknown {
  watched.work = work;
  return callWork.runInContext(watched, { timeout: HANG_MS });
}

/** Repeats a short stretch of the input, and says so if the parser then fails or its time grows too fast. */
async function slowGrowth({ parse }: Parser, input: Case, words: Case[], random: Random): Promise<string | undefined> {
  const at = random(input.length + 1);
  const unit = pick([input.slice(at, at + 1 + random(6)), pick(words, random), pick(SIGNS, random)], random) || ' ';
  const times: number[] = [];
  const report = (what: string) =>
    `${shown(input.slice(0, at))} + ${shown(unit)} * n + ${shown(input.slice(at))}: ${what}`;
  for (const length of GROWTH.lengths) {
    const long = input.slice(0, at) + unit.repeat(length / unit.length) + input.slice(at);
    let least = Infinity;
    // A slow time is taken again, since it may have been the compiler's or the garbage collector's.
    for (let turn = 0; turn < 2 && least > GROWTH.leastMs; turn++) {
      const before = cpuMs();
      const { fault } = await attempt({ seeds: [], parse }, long, true);
      if (fault) return report(fault);
      least = Math.min(least, cpuMs() - before);
    }
    times.push(least);
  }
  const [short, long] = times.map(Math.round);
  const isSlow = long > GROWTH.mostMs || (long > GROWTH.leastMs && long > GROWTH.mostRatio * short);
  return isSlow ? report(`${short} ms, then ${long}`) : undefined;
}

/** Takes out ever shorter stretches, as long as the fault stays. */
async function shrink(parser: Parser, given: Case, kind: string): Promise<Case> {
  let input = given;
  for (let size = input.length >> 1; size > 0; size >>= 1) {
    for (let at = 0; at < input.length;) {
      const shorter = input.slice(0, at) + input.slice(at + size);
      const { fault = '' } = await attempt(parser, shorter, false);
      if (kindOf(fault) === kind) input = shorter;
      else at += size;
    }
  }
  return input;
}

/** Marsaglia's xorshift. */
function randomFrom(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b9) || 1;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const pick = <Item>(items: Item[], random: Random) => items[random(items.length)];
const toCase = (input: string | Uint8Array): Case => Buffer.from(input).toString('latin1');
const shown = (input: Case) => JSON.stringify(input);
/** A fault's words, up to the first that quotes the input. */
const kindOf = (fault: string) => /^[^'"\d\n]*/.exec(fault)?.[0] ?? '';
