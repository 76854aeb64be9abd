import { arrayOf, sliceOf, type Input } from '../json/input';
import { formatPath } from '../path/format';
import { keyOfStep, type Path } from '../path/steps';
import type { Where } from '../problem/messages/rest';
import { fail, failWithFix, problem, ProblemError, type Problem } from '../problem/problem';
import { itemsPath, pagingOf } from '../recipe/paging-paths';
import type { Source } from '../recipe/source-schema';
import { requestFields } from './fields/request-fields';
import { ITEMS_OPTIONAL } from './fixes';
import { decodeBody, excerptOf } from './http/body';
import type { Reply } from './http/exchange';
import type { RequestStep } from './http/request';
import { Page, readPage } from './page';
import type { SeenPage } from './paging/paginator';
import type { FetchPlan } from './plan';
import { Envelope } from './signs/envelope';
import { successTest } from './signs/errors';
import { saysLast } from './signs/evidence';
import { outlineOf } from './signs/outline';
import { toVariables } from './values';

/** A longer reply is streamed, unless paging or `success` must read it. */
const MOST_WHOLE_BYTES = 8e6;

export interface Accepted extends SeenPage {
  /** With its secrets not yet masked. */
  input: Input;
  /** It lacks the list that the recipe reads, but does not look like an error. */
  warning?: Problem;
}

interface Context {
  where: Where;
  step: RequestStep;
  /** Given if the body is decoded already. */
  format?: Input['format'];
  signal: AbortSignal;
}

/** Reads one reply after another as a page, and fails at an error of any kind. */
export class PageReader {
  readonly #plan: FetchPlan;
  readonly #source: Source;
  readonly #items: Path | undefined;
  /** Once the list has been an array, an object in its place is an error's. */
  #wasArray = false;
  /** The `success` test that the pages with records would pass, where the source has none. */
  #passed: string | undefined;

  constructor(plan: FetchPlan, source = plan.source) {
    const paging = pagingOf(source);
    this.#plan = plan;
    this.#source = source;
    this.#items = itemsPath(paging ?? {}, plan.recipe.tables) ?? (paging && fail('itemsRequired'));
  }

  async accept(reply: Reply, context: Context): Promise<Accepted> {
    const { status } = reply;
    const { where } = context;
    const { success, skipStatus } = this.#source;
    const shown = async () => ({ where, reply: await excerptOf(reply, this.#plan.masker) });
    if (skipStatus?.includes(status)) {
      const input = { name: where.url, bytes: new Blob(), format: 'json' as const };
      return { ...this.see(new Page({ ...reply, headers: new Headers() }), context.step), input, skipped: true };
    }
    if (status < 200 || status > 299) fail('badStatus', { status, ...(await shown()) });

    const { input, page } = await this.read(reply, context).catch(async (error) => {
      if (!(error instanceof ProblemError)) throw error;
      // Its place would quote the reply unmasked.
      const { place, ...cause } = error.problem;
      const at = place && { line: place.line, column: place.column };
      return fail('unreadableReply', { cause: unquoted(cause), at, ...(await shown()) });
    });
    if (success && !page.passes(success)) fail('notASuccess', { test: success, ...(await shown()) });

    const seen = { ...this.see(page, context.step), input };
    const { evidence } = seen;
    const paging = pagingOf(this.#source);
    const hasList = seen.records !== undefined;
    if (page.isBlank || success || paging?.itemsOptional) return seen;
    if (seen.count > 0 && this.#wasArray) {
      this.#passed ??= successTest(evidence.envelope, false);
      return seen;
    }
    const looksWrong = page.isFailure(this.#passed, evidence.envelope);
    if (!this.#items || (hasList && !(looksWrong && this.#passed))) {
      return looksWrong ? { ...seen, warning: problem('looksLikeError', await shown()) } : seen;
    }
    // Many servers leave an empty list out.
    if (!looksWrong && (saysLast(evidence) || saysNone(evidence.envelope))) return seen;
    const lacking = { path: formatPath(this.#items), ...(await shown()) };
    if (looksWrong) fail('errorForList', lacking);
    if (!paging) return input.format === 'json' ? { ...seen, warning: problem('mayBeAnError', lacking) } : seen;
    return failWithFix(problem('noList', lacking), ITEMS_OPTIONAL);
  }

  /** Fails if the body is not JSON, unless that can be left for the run to say with its place. */
  async read(reply: Reply, { where, format, signal }: Context): Promise<{ input: Input; page: Page }> {
    const { recipe } = this.#plan;
    const input = format
      ? { name: where.url, bytes: reply.body, format }
      : await decodeBody(reply, where.url, recipe, signal);
    const whole = () => readPage(reply, input, recipe.embedded);
    if (pagingOf(this.#source) || this.#source.success || input.bytes.size === 0 || (await isMarkup(input))) {
      return { input, page: await whole() };
    }
    const outline = async () => new Page(reply, await outlineOf(input, signal));
    const isSmall = input.bytes.size <= MOST_WHOLE_BYTES;
    const page = await (isSmall ? whole().catch(outline) : outline()).catch((error) => {
      if (!(error instanceof ProblemError)) throw error;
      return new Page(reply);
    });
    return { input, page };
  }

  see(page: Page, { values }: RequestStep): SeenPage {
    const found = this.#items && page.list(this.#items);
    const list = found?.isNamed && this.#wasArray ? undefined : found;
    this.#wasArray ||= list?.isNamed === false && list.count > 0;
    const listAt = this.#items?.steps.map((step) => keyOfStep(step) ?? '');
    const envelope = new Envelope(page.json, page.reply.headers, listAt);
    const evidence = { envelope, fields: requestFields(this.#source, toVariables(values)), url: page.reply.url };
    const records = list && (pagingOf(this.#source) ? list.text() : '');
    return { page, evidence, records, count: list?.count ?? 0, skipped: false };
  }
}

/** An error page or a sign-in page, which is not to be kept as if it were data. */
export async function isMarkup({ bytes }: Input): Promise<boolean> {
  return /^\s*</.test(new TextDecoder().decode(await arrayOf(sliceOf(bytes, 0, 256))));
}

/** Whether a reply with no list states a total of 0. */
function saysNone({ members }: Envelope): boolean {
  return members.some(({ key, text }) => text === '0' && /total|count|^resultsize/.test(key));
}

/** A syntax error may quote the start of a word, which is too little of a secret for masking to know it. */
function unquoted(cause: Problem): Problem {
  return cause.code === 'unexpectedText' ? problem('notJson') : cause;
}
