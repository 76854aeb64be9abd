import type { Where } from '../problem/messages/rest';
import { problem, type Problem } from '../problem/problem';
import { pagingOf } from '../recipe/paging-paths';
import type { FetchLog } from './fetch-log';
import { ALLOW_PARTIAL, ONE_REQUEST, usePaging } from './fixes';
import type { StoredPage } from './page-store';
import type { FetchPlan } from './plan';
import { askForMore, type Answer } from './propose/propose';
import { Trial } from './propose/trial';
import { isFull, lengthOf } from './signs/evidence';
import { ceilingOf, hintOfMore, isPageAskedFor, looksFull, type HintOfMore } from './signs/hints';
import { isWhole, type PageTally } from './signs/signs';
import type { Values } from './values';

/** For how many rows of `each` the server is asked for a second page. */
const MOST_ROWS_TRIED = 3;

/** The only reply for a row of `each`. It has no sign of more. */
export interface LoneReply {
  row: number;
  where: Where;
  values: Values;
  tally: PageTally;
  stored: StoredPage;
}

interface Doubt {
  row: number;
  where: Where;
  count: number;
  hint?: HintOfMore;
}

/** The replies of one fetch that may be only first pages, and what the server says when it is asked for a second. */
export class Doubts {
  readonly #plan: FetchPlan;
  readonly #log: FetchLog;
  readonly #hinted = new Longest();
  /** The replies with nothing to say whether they are whole. Only their lengths can tell, by stopping at one number. */
  readonly #silent = new Longest();

  constructor(plan: FetchPlan, log: FetchLog) {
    this.#plan = plan;
    this.#log = log;
  }

  see(reply: LoneReply): void {
    const { row, where, tally } = reply;
    const { evidence } = tally;
    const doubt = { row, where, count: lengthOf(evidence), hint: hintOfMore(tally) };
    if (doubt.hint) return this.#hinted.add(doubt, reply);
    if (this.#plan.source.paging || isWhole(tally) || doubt.count === 0) return;
    const isMerelyFull = looksFull(evidence) || (isFull(evidence) && this.#plan.rowCount > 1);
    if (isMerelyFull || isPageAskedFor(evidence)) this.#warn(doubt);
    else this.#silent.add(doubt, reply);
  }

  /** Gives the problem that stops the fetch, if there is one. Without a signal nothing is sent, and doubts only warn. */
  async settle(signal?: AbortSignal): Promise<Problem | undefined> {
    const hasCeiling = ceilingOf(this.#silent.all.map(({ count }) => count)) !== undefined;
    for (const replies of hasCeiling ? [this.#hinted, this.#silent] : [this.#hinted]) {
      const fault = await this.#settle(replies, signal);
      if (fault) return fault;
    }
    return undefined;
  }

  async #settle({ all, longest, replies }: Longest, signal?: AbortSignal): Promise<Problem | undefined> {
    const paging = pagingOf(this.#plan.source);
    const mayStop = signal !== undefined && !paging?.allowPartial;
    let ended = 0;
    for (const reply of mayStop ? replies : []) {
      const answer = await this.#ask(reply, signal as AbortSignal);
      if (typeof answer === 'object') {
        const cause = problem('signSecondPage', { parameter: answer.parameter });
        return this.#fault(reply, cause, usePaging(this.#plan.source, answer));
      }
      if (answer === 'unknown') break;
      ended++;
    }

    // A list that is shorter than one which ended is no full page.
    const left = ended > 0 ? longest.slice(ended) : all.some(({ hint }) => hint) ? all : longest.slice(0, 1);
    for (const doubt of left) {
      const cause = doubt.hint?.otherwise === 'stop' && problem('signHint', { place: doubt.hint.place });
      if (cause && mayStop && ended === 0) return this.#fault(doubt, cause);
      if (!paging && doubt.hint?.otherwise !== 'load') this.#warn(doubt);
      else if (cause) this.#log.warn(problem('pagingEnded', { where: doubt.where, cause }));
    }
    return undefined;
  }

  /** The answer is kept with the page, so that loading kept pages sends nothing. */
  async #ask({ values, tally, stored }: LoneReply, signal: AbortSignal): Promise<Answer> {
    if (stored.secondPage) return stored.secondPage;
    const trial = new Trial(this.#plan, { signal });
    const answer = await askForMore(trial, this.#plan, tally.evidence, values);
    this.#log.addTried(trial.log);
    if (typeof answer === 'string') this.#log.amend(stored, { secondPage: answer });
    return answer;
  }

  #fault({ where, row }: Pick<Doubt, 'where' | 'row'>, cause: Problem, found?: Problem['fix']): Problem {
    const [fault, waiver] = this.#plan.source.paging
      ? [problem('incompleteFetch', { where, cause }), ALLOW_PARTIAL]
      : [problem(cause.code === 'signHint' ? 'likelyMore' : 'moreNotFetched', { where, row, cause }), ONE_REQUEST];
    return { ...fault, fix: found ? { ...found, or: waiver } : waiver };
  }

  #warn({ where, row, count }: Doubt): void {
    this.#log.warn({ ...problem('mayBeMore', { where, row, count }), fix: ONE_REQUEST });
  }
}

/** Doubts, of which only the first few with the longest lists keep their replies in memory. */
class Longest {
  readonly all: Doubt[] = [];
  longest: Doubt[] = [];
  replies: LoneReply[] = [];

  add(doubt: Doubt, reply: LoneReply): void {
    const most = this.longest[0]?.count ?? 0;
    this.all.push(doubt);
    if (doubt.count < most) return;
    if (doubt.count > most) [this.longest, this.replies] = [[], []];
    if (this.longest.push(doubt) <= MOST_ROWS_TRIED) this.replies.push(reply);
  }
}
