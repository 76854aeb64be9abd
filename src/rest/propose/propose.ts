import type { Variables } from '../../json/input';
import { parseJson } from '../../json/parse';
import { problem, ProblemError, type Problem } from '../../problem/problem';
import type { Source } from '../../recipe/source-schema';
import { namesIn, templateNames } from '../../recipe/template';
import { requestFields, withoutQueryEntry, type RequestField } from '../fields/request-fields';
import { ONE_REQUEST } from '../fixes';
import { Envelope } from '../signs/envelope';
import { successTest } from '../signs/errors';
import type { FetchPlan } from '../plan';
import {
  asksForPage,
  FIRST_CURSOR,
  isFull,
  lengthOf,
  saysLast,
  sentCounts,
  statedPages,
  statedTotal,
  type Evidence,
} from '../signs/evidence';
import { hintOfMore, isPageAskedFor } from '../signs/hints';
import { choosesPage, CURSOR_PARAMETER, LAST_ID_PARAMETER, OFFSET, PAGE } from '../signs/names';
import { isWhole, signOfEarlier, signOfMore, tallyOf } from '../signs/signs';
import { toVariables, type Values } from '../values';
import { isStartingPoint, type PagingCandidate } from './candidate';
import { candidatesFor } from './candidates';
import { graphqlQuery } from './graphql';
import { flagOption, totalOption, withItems, type Trial } from './trial';

/** A longer list is no page, and asking again would only download it again. */
const LONGEST_PAGE = 10_000;

export interface Proposal {
  /** The source with `paging` and `success` filled in, where it had none and the replies show them. */
  source: Source;
  /** The path of the reply's list. */
  items?: string;
  /** The query entry, header or body field that holds the paging variable. */
  parameter?: string;
  /** The paging comes from a pasted reply, and the server has not been asked. */
  isUntried?: boolean;
  /** `paging.start` is a guess, which must be put to the person. */
  startUnsure?: boolean;
  /** There is more, and no way to it was found. */
  trouble?: Problem;
}

interface FirstReply {
  source: Source;
  values: Values;
  evidence: Evidence;
  url: string;
  /** The columns of `each`. */
  columns: string[];
  /** A fetch has found reason to think that this reply is not all. */
  isSuspect: boolean;
}

/** Finds the paging that the server follows, if the reply gives a reason to look for any. */
export async function proposeByTrial(trial: Trial, first: FirstReply): Promise<Proposal> {
  const { source: given, values, evidence, url, columns, isSuspect } = first;
  const source = withSuccess(given, evidence.envelope);
  const items = evidence.envelope.list?.place;
  if (source.paging) return { source, items };
  const tally = tallyOf(evidence, url);
  const sign = signOfMore(tally) ?? signOfEarlier(evidence);
  const hint = sign ? undefined : hintOfMore(tally);
  const sample = { ...evidence, source, fields: requestFields(source, toVariables(values)) };
  const usesVariable = ['page', 'offset', 'cursor'].some((name) => namesIn(source).variables.includes(name));

  // A PUT, PATCH or DELETE is not repeated. Where `each` gives the page or offset, the source needs no paging.
  const mayTry =
    !/^(PUT|PATCH|DELETE)$/.test(source.method ?? '') && !['page', 'offset'].some((name) => columns.includes(name));
  const mayBePage = (isSuspect || isFull(evidence) || isPageAskedFor(evidence)) && !isWhole(tally);
  const mayGuess = sign !== undefined || mayBePage || (hint !== undefined && !isWhole(tally));
  // Data that fits one page gets paging only if it has no flag or total, by which a later run would see that it had grown.
  const wouldTell = saysLast(evidence) || statedTotal(evidence) || statedPages(evidence);
  const isWanted = isPlaced(evidence) || usesVariable || mayGuess || !wouldTell;
  // A total that a full page just reaches may be that page's own.
  const isDoubted = isFull(evidence) && !saysLast(evidence);
  const candidates = items && mayTry && (isWanted || isDoubted) ? candidatesFor(sample) : [];
  const proven = await trial.prove(
    sample,
    values,
    candidates.filter(({ isGuess }) => mayGuess || hint || !isGuess),
  );

  // A link or cursor that leads to an empty page was no sign after all, but a flag or a total still is.
  if (proven && (!proven.isOnePage || (isWanted && !signOfMore({ ...tallyOf(proven.first, url), isPastEnd: true })))) {
    const { paging, parameter, startUnsure } = proven;
    return {
      source: withItems(evidence, proven.source, paging),
      items,
      parameter,
      ...(startUnsure && { startUnsure }),
    };
  }
  // A request copied from the last page may have a cursor, and a reply that shows no way to any other page.
  const placing = evidence.fields.find(
    ({ key, place, template }) =>
      place === 'query' && CURSOR_PARAMETER.test(key) && /^[^$]/.test(template) && !isStartingPoint(template),
  );
  const unplaced = placing && items && mayTry && withoutQueryEntry(source, placing.name);
  const earliest = unplaced && (await trial.evidenceFor(unplaced, values));
  const found = earliest && (await proposeByTrial(trial, { ...first, source: unplaced, evidence: earliest }));
  if (found && (found.source.paging || found.trouble)) return found;
  if (usesVariable && candidates.length > 0 && !sign) return untried(sample, candidates[0]);
  if (sign) return { source, items, trouble: noWayOn(sign) };
  const cause = hint?.otherwise === 'stop' && !trial.hasSeenEnd && problem('signHint', { place: hint.place });
  return {
    source,
    items,
    ...(cause && { trouble: { ...problem('pagingLikelyUnknown', { cause }), fix: ONE_REQUEST } }),
  };
}

/** The paging that brought a second page; or else whether the server showed that there is none. */
export type Answer = Proposal | 'none' | 'unknown';

/** Asks for the page after a reply that a run got, by any paging that may work. */
export async function askForMore(trial: Trial, plan: FetchPlan, evidence: Evidence, values: Values): Promise<Answer> {
  const { paging, ...source } = plan.source;
  // Where a loop or `each` moves the request on, no other paging can take its place.
  const isMoved = ({ key, template }: RequestField) =>
    choosesPage(key) && templateNames(template).some((name) => plan.columns.includes(name));
  const mayAsk = paging?.kind !== 'loop' && !evidence.fields.some(isMoved) && onlyReads(source, evidence);
  if (!mayAsk || lengthOf(evidence) > LONGEST_PAGE) return 'unknown';
  const sample = { ...evidence, source };
  const proven = await trial.prove(sample, values, candidatesFor(sample));
  if (!proven || proven.isOnePage) return trial.hasSeenEnd ? 'none' : 'unknown';
  const { parameter, startUnsure } = proven;
  return { source: withItems(evidence, proven.source, proven.paging), parameter, startUnsure };
}

/** A run repeats a POST unasked only if it is plainly a query, since another may create something each time. */
function onlyReads(source: Source, evidence: Evidence): boolean {
  const { method = 'GET', url } = source;
  const graphql = graphqlQuery(source)?.value;
  if (method !== 'POST') return method === 'GET';
  if (graphql) return !/\bmutation\b/.test(graphql);
  const isQuery = /(search|query|list|find)\w*\/?$/i.test(url.split('?')[0]);
  return isQuery || asksForPage(evidence) || evidence.fields.some(({ key }) => choosesPage(key));
}

/** The likeliest paging for a reply that was pasted, where the server cannot be asked. */
export async function propose({
  source: given,
  variables = {},
  body,
}: {
  source: Source;
  variables?: Variables;
  body: Blob;
}): Promise<Proposal> {
  let envelope;
  try {
    envelope = new Envelope(parseJson(new Uint8Array(await body.arrayBuffer())));
  } catch (error) {
    if (error instanceof ProblemError) return { source: given };
    throw error;
  }
  const source = withSuccess(given, envelope);
  const sample = { envelope, source, fields: requestFields(source, variables) };
  if (given.paging || !envelope.list) return { source, items: envelope.list?.place };
  const sign = signOfMore(tallyOf(sample, given.url));
  const candidate = candidatesFor(sample).find(({ isGuess }) => sign || !isGuess);
  return {
    ...untried(sample, candidate),
    ...(sign && !candidate && { trouble: noWayOn(sign) }),
  };
}

function untried(sample: Evidence & { source: Source }, candidate: PagingCandidate | undefined): Proposal {
  const items = sample.envelope.list?.place;
  if (!candidate) return { source: sample.source, items };
  const found = { items, parameter: candidate.parameter, isUntried: true };
  if (!('kind' in candidate)) {
    const paging = { ...candidate.paging, ...flagOption(sample, candidate.paging) };
    return { ...found, source: withItems(sample, candidate.source, paging) };
  }
  const { kind, holding, isGuess } = candidate;
  // A request with no number gets the first page, so the reply's own number for it is the start.
  const echoed =
    isGuess && lengthOf(sample) > 0 ? sample.envelope.counts(kind === 'page' ? PAGE : OFFSET)[0]?.value : undefined;
  const start = echoed === 0 || echoed === 1 ? echoed : undefined;
  const paging = {
    kind,
    start: start ?? (kind === 'page' ? 1 : 0),
    ...totalOption(kind, sample),
    ...flagOption(sample),
  };
  return { ...found, source: withItems(sample, holding(`\${${kind}}`), paging), startUnsure: start === undefined };
}

function noWayOn(sign: Problem): Problem {
  return { ...problem('pagingUnknown', { cause: sign }), fix: ONE_REQUEST };
}

function withSuccess(source: Source, envelope: Envelope): Source {
  const success = source.success ?? successTest(envelope, graphqlQuery(source) !== undefined);
  return { ...source, ...(success && { success }) };
}

/** Whether the request may have been copied from a page other than the first. */
function isPlaced(evidence: Evidence): boolean {
  const { fields } = evidence;
  const takesCursor = (key: string) => CURSOR_PARAMETER.test(key) || LAST_ID_PARAMETER.test(key);
  const hasCursor = fields.some(({ key, value }) => takesCursor(key) && value !== 'null' && !FIRST_CURSOR.test(value));
  const isLater = [PAGE, OFFSET].some((names) => sentCounts(evidence, names).some(({ value }) => Number(value) > 0));
  const hasAll = statedTotal(evidence)?.value === lengthOf(evidence);
  return !hasAll && (hasCursor || isLater);
}
