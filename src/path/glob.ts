/** An escaped character, a run of stars with any slash after it, a class, or any one character. */
const TOKEN = /\\(.)|\*\*+\/?|\*|\[(!|\^)?([^\]]{1,500})\]|./gsu;
/** How many sets of places a matcher remembers before it starts afresh. */
const MOST_STATES = 2000;

/** A place in a glob. One with `takes` is left by reading a character that passes it; any other is left at once. */
interface Place {
  takes?: (character: string) => boolean;
  /** The places after it, by index. */
  next: number[];
}

/** All the places at which the name so far may have arrived, and where each character has been seen to lead from them. */
interface State {
  places: number[];
  isMatch: boolean;
  after: Map<string, State>;
}

/**
 * Tests a whole file name against a glob: `*` and `?` stay within a folder, `**` crosses folders, and `[a-z]` and
 * `{a,b}` give choices. Undefined if the glob is not valid.
 *
 * It reads each character once. A regular expression would backtrack, and take hours over `*a*a*a*a*a*a*b`.
 */
export function globMatcher(glob: string): ((name: string) => boolean) | undefined {
  const places = placesOf(glob);
  if (!places) return undefined;
  const states = new Map<string, State>();
  const stateAt = (starts: number[]): State => {
    const reached = new Set(starts);
    for (const at of reached) if (!places[at].takes) for (const next of places[at].next) reached.add(next);
    const key = [...reached].join();
    const waiting = () => [...reached].filter((at) => places[at].takes);
    const state = states.get(key) ?? { places: waiting(), isMatch: reached.has(places.length - 1), after: new Map() };
    states.set(key, state);
    return state;
  };
  let start = stateAt([0]);

  return (name) => {
    if (states.size > MOST_STATES) {
      states.clear();
      start = stateAt([0]);
    }
    let state = start;
    for (const character of name) {
      const { after } = state;
      state =
        after.get(character) ??
        stateAt(state.places.flatMap((at) => (places[at].takes?.(character) ? places[at].next : [])));
      after.set(character, state);
    }
    return state.isMatch;
  };
}

/** The glob that matches just this name. */
export const escapeGlob = (name: string) => name.replace(/[\\*?[\]{},]/g, '\\$&');

const anything = () => true;
const inFolder = (character: string) => character !== '/';
const just = (wanted: string) => (character: string) => character === wanted;

/** The first place is the glob's start, and the last its end. */
function placesOf(glob: string): Place[] | undefined {
  const places: Place[] = [{ next: [] }];
  const braces: { start: number; ends: number[] }[] = [];
  const last = () => places.length - 1;
  const join = (...from: number[]) => {
    for (const at of from) places[at].next.push(places.length);
    places.push({ next: [] });
  };
  const one = (takes: Place['takes']) => {
    places[last()].next.push(places.length);
    places.push({ takes, next: [places.length + 1] }, { next: [] });
  };
  const many = (takes: Place['takes']) => {
    join(last());
    const loop = last();
    places[loop].next.push(places.length);
    places.push({ takes, next: [loop] });
    join(loop);
  };

  for (const [token, escaped, negation, members] of glob.matchAll(TOKEN)) {
    const [before, brace] = [last(), braces.at(-1)];
    if (members !== undefined) {
      const takes = classOf(members, negation !== undefined);
      if (!takes) return undefined;
      one(takes);
    } else if (token.startsWith('**') && token.endsWith('/')) {
      many(anything);
      one(just('/'));
      join(before, last());
    } else if (token.startsWith('*')) {
      many(token === '*' ? inFolder : anything);
    } else if (token === '{') {
      braces.push({ start: before, ends: [] });
      join(before);
    } else if (brace && token === ',') {
      brace.ends.push(before);
      join(brace.start);
    } else if (brace && token === '}') {
      braces.pop();
      join(before);
      for (const end of brace.ends) places[end].next.push(last());
    } else {
      one(token === '?' ? inFolder : just(escaped ?? token));
    }
  }
  return braces.length === 0 ? places : undefined;
}

/** Undefined if a range runs backwards. */
function classOf(members: string, isNegated: boolean): Place['takes'] {
  try {
    const pattern = new RegExp(`[${isNegated ? '^' : ''}${members.replace(/[\\[^]/g, '\\$&')}]`, 'u');
    return (character) => inFolder(character) && pattern.test(character);
  } catch {
    return undefined;
  }
}
