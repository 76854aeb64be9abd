import { fail, problem, ProblemError, type Problem } from '../problem/problem';
import { pagingOf } from '../recipe/paging-paths';
import type { Source } from '../recipe/source-schema';
import { namesIn } from '../recipe/template';
import type { Control } from '../task/control';
import { isMarkup, PageReader } from './accept';
import { looksCutShort } from './hidden-header';
import { decodeBody, excerptOf } from './http/body';
import { mayHide } from './http/cors';
import type { Retry } from './http/retry';
import { Page } from './page';
import { isStep } from './paging/pager';
import type { FetchPlan } from './plan';
import { proposeByTrial, type Proposal } from './propose/propose';
import { Trial } from './propose/trial';
import type { RestService } from './service';
import { lengthOf } from './signs/evidence';
import { isWhole, tallyOf } from './signs/signs';
import { pagingRowOf } from './types';
import type { FetchProgress, FetchState, LogEntry, SourceRequest, TestReply } from './types';
import { toVariables } from './values';

// From a request that someone has just copied to a source that fetches all of its data.

export interface Trying {
  reply: TestReply;
  /** The test request, and those that tried the paging. */
  log: LogEntry[];
  /** Set while one of them waits to be tried again. */
  retry?: Retry;
}

export interface Discovered {
  source: Source;
  /** The path of a page's records, if the source is paged. */
  records?: string;
  notices: Problem[];
  state: FetchState;
}

/** What a paging variable stands for in a source that has no paging yet. */
const FIRST_VALUES = { page: 1, offset: 0, cursor: null };
/** How many rows of `each` are asked for in search of one that has records. */
const MOST_ROWS_TESTED = 3;
/** How often a fetch that met a sign of more in a later row goes back to find the paging there. */
const MOST_RETURNS = 2;

const never = () => new AbortController().signal;

/** Sends the source's first request, once. */
export function testRequest(service: RestService, request: SourceRequest, { signal = never() }: Control = {}) {
  return service.withPlan(request, signal, async (plan) => {
    return (await sendFirst(plan, new Trial(plan, { signal }), 0, signal)).reply;
  });
}

/** Sends the first request for a row of `each`, and tries the paging that its reply suggests. */
export async function findPaging(
  service: RestService,
  request: SourceRequest & { row?: number },
  control: Control<Trying> = {},
): Promise<Trying & { proposal?: Proposal }> {
  const { reply, trial, proposal } = await tryPaging(service, request, control);
  return { reply, log: trial.log, proposal };
}

/** Finds the paging and fetches every page. It fails where only a person can say how to go on. */
export async function discover(
  service: RestService,
  request: SourceRequest,
  control: Control<FetchProgress> = {},
): Promise<Discovered> {
  const { signal } = control;
  const tried = new Set<number>();
  /** The rows for which the server has shown that there is no second page. */
  const ended = new Set<number | undefined>();
  let row: number | undefined;
  let fetched: FetchState | undefined;
  for (;;) {
    const found = await tryPaging(service, { ...request, row }, { signal });
    const { reply, proposal, trial } = found;
    if (!proposal) throw new ProblemError(reply.trouble as Problem);
    if (proposal.trouble) throw new ProblemError(proposal.trouble);
    if (proposal.startUnsure) fail('firstPageUnknown');
    tried.add(found.row);
    if (trial.hasSeenEnd) ended.add(found.row);

    const { items } = proposal;
    const paging = pagingOf(proposal.source);
    const source = paging ? { ...proposal.source, paging: { items, ...paging } } : proposal.source;
    if (paging || !fetched) {
      const recipe = { ...request.recipe, source };
      fetched = await service.fetch(
        { ...request, recipe, fetched: 'fresh' },
        { ...control, received: trial.received, isDiscovery: true },
      );
      signal?.throwIfAborted();
    }
    const { error, warnings } = fetched;
    row = [error ?? [], warnings]
      .flat()
      .map(pagingRowOf)
      .find((at) => at !== undefined && !tried.has(at));
    if (row !== undefined && tried.size <= MOST_RETURNS) continue;
    if (error) throw new ProblemError(error);

    const hidden = !source.paging && found.unsureCount > 0 ? reply.linkMayBeHidden : undefined;
    const count = found.unsureCount;
    if (hidden && looksCutShort(reply, count)) fail('pagingLikelyHidden', { ...hidden, count });
    const open = warnings.filter((warning) => !ended.has(pagingRowOf(warning)));
    const notices = [...(hidden ? [problem('pagingMayBeHidden', hidden)] : []), ...open];
    const list = pagingOf(source)?.items;
    return { source, records: list && (list.endsWith('[*]') ? list : `${list}[*]`), notices, state: fetched };
  }
}

async function tryPaging(
  service: RestService,
  request: SourceRequest & { row?: number },
  { signal = never(), onProgress }: Control<Trying>,
) {
  return service.withPlan(request, signal, async (plan) => {
    let reply: TestReply | undefined = undefined;
    const onNews = (retry?: Retry) => reply && onProgress?.({ reply, log: [...trial.log], retry });
    const trial: Trial = new Trial(plan, { signal, onNews });
    let row = request.row !== undefined && request.row < plan.rowCount ? request.row : 0;
    let first = await sendFirst(plan, trial, row, signal);
    const isVacant = () => (first.reply.trouble ? plan.source.skipStatus?.includes(first.reply.status) : first.isEmpty);
    while (isVacant() && trial.log.length < MOST_ROWS_TESTED && row + 1 < plan.rowCount) {
      first = await sendFirst(plan, trial, ++row, signal);
    }
    reply = first.reply;
    onNews();
    const { evidence, url } = first;
    const proposal = reply.trouble
      ? isVacant()
        ? { source: plan.source }
        : undefined
      : await proposeByTrial(trial, {
          source: plan.source,
          values: plan.valuesOf(row),
          evidence,
          url,
          columns: plan.columns,
          isSuspect: request.row !== undefined,
        });
    // The length of a list that nothing says is whole, and that no other page was seen to follow.
    const unsureCount = isWhole(tallyOf(evidence, url)) ? 0 : lengthOf(evidence);
    return { reply, trial, proposal, row, unsureCount };
  });
}

async function sendFirst(plan: FetchPlan, trial: Trial, row: number, signal: AbortSignal) {
  const { recipe, source, client, masker } = plan;
  if (plan.rowCount === 0) fail('eachHasNoRows');
  const paging = pagingOf(source);
  const used = source.paging ? [] : namesIn(source).variables;
  const standIns = Object.entries(FIRST_VALUES).filter(([name]) => used.includes(name));
  const values = new Map([...standIns, ...plan.valuesOf(row)]);
  const step = paging ? (await plan.pagerFor(paging, values)).first() : { values };
  if (!isStep(step)) fail('nothingRequested', { cause: step });

  const { reply: sent, where, stats } = await trial.send(source, step);
  const { status } = sent;
  // The reply is read as that of a source with no paging, which need not say where its list is.
  const reader = new PageReader(plan, { ...source, paging: undefined, success: undefined });
  const { input, page } = await reader.read(sent, { where, step, signal }).catch(async (error) => {
    if (!(error instanceof ProblemError)) throw error;
    return { input: await decodeBody(sent, where.url, recipe, signal), page: new Page(sent) };
  });
  const { evidence } = reader.see(page, step);
  trial.log[trial.log.length - 1].items = evidence.envelope.list?.length;

  const refused = { status, excerpt: await excerptOf(sent, masker) };
  const isRefusal = status >= 300 || page.isFailure(source.success, evidence.envelope);
  const isPage = status < 300 && (await isMarkup(input));
  const reply: TestReply = {
    method: where.method,
    url: where.url,
    ...refused,
    headers: [...sent.headers].map(([name, value]) => [name, masker.maskData(value)]),
    ms: stats.ms,
    input: {
      ...input,
      bytes: await masker.maskBlob(input.bytes),
      variables: toVariables(step.values, masker.maskData),
    },
    relayed: stats.relayed,
    trouble: isPage
      ? problem('firstReplyIsPage', refused)
      : isRefusal
        ? problem('firstReplyRefused', refused)
        : undefined,
    linkMayBeHidden: mayHide(sent, 'link') ? client.transport.relayAdvice(new URL(sent.url).origin) : undefined,
  };
  return { reply, evidence, url: sent.url, isEmpty: page.isBlank || evidence.envelope.list?.length === 0 };
}
