import { fail, problem } from '../../problem/problem';
import { headerIn } from '../../recipe/paging-paths';
import type { Paging } from '../../recipe/source-schema';
import { linkTo } from '../http/link-header';
import type { Page } from '../page';
import { parseUrl } from '../http/request';
import { variableText, type Values, type VariableValue } from '../values';
import { NO_CURSOR } from '../signs/evidence';
import { choosesPage, plain } from '../signs/names';
import { formFields } from '../fields/parse';
import { totalIn, type Next, type Pager } from './pager';

const LINK_HEADER = 'header:Link';

type Chained<Kind> = Extract<Paging, { kind: Kind }>;

/** A variable named `cursor` gives the first one, and otherwise `start` does. */
export function cursorPager({ next, start, total }: Chained<'cursor'>, values: Values): Pager {
  const first = new Map(values).set('cursor', values.get('cursor') ?? start ?? null);
  return upToTotal(total, { values: first }, (page) => {
    const cursor = page.read(next);
    return isGiven(cursor) ? { values: new Map(values).set('cursor', cursor) } : problem('noNextCursor');
  });
}

/** `firstUrl` is the first request's, whose parameters a link may have dropped. */
export function linkPager(
  { next = LINK_HEADER, total }: Chained<'link'>,
  values: Values,
  { firstUrl, mask }: { firstUrl: string; mask(text: string): string },
): Pager {
  let restores = true;
  return upToTotal(total, { values }, (page) => {
    const found = linkIn(page, next, mask);
    if (!found) return problem('noNextLink');
    const link = parseUrl(found, mask, page.reply.url).href;
    const restored = restores ? withDropped(link, firstUrl) : link;
    // A link whose cursor holds the whole query may refuse to be given it again.
    const otherwise = () => ((restores = false), { values, link });
    return restored === link ? { values, link } : { values, link: restored, otherwise };
  });
}

/** Follows what each page hands out, until the stated total has come. */
function upToTotal(place: string | number | undefined, first: Next, after: (page: Page) => Next): Pager {
  let [found, pages] = [0, 0];
  let total = totalIn(undefined, place);
  return {
    first: () => first,
    after({ page, count }) {
      found += count;
      pages++;
      const stated = totalIn(page, place);
      if (stated !== undefined && (stated > 0 || found === 0)) total = stated;
      return total !== undefined && found >= total ? problem('reachedTotal') : after(page);
    },
    totalPages: () => (total && found ? Math.max(pages, Math.ceil((total * pages) / found)) : undefined),
    shortfall: () => (total !== undefined && found < total ? problem('shortOfTotal', { found, total }) : undefined),
  };
}

/**
 * A link to the same path, with the first request's filters if it lacks them: without them it would lead into another
 * list. What placed the first request on its page is left out.
 */
function withDropped(link: string, firstUrl: string): string {
  const [next, first] = [new URL(link), new URL(firstUrl)];
  if (next.origin !== first.origin || next.pathname.replace(/\/$/, '') !== first.pathname.replace(/\/$/, ''))
    return link;
  const stem = (name: string) => name.replace(/\[\d*\]$/, '');
  const linked = new Set([...next.searchParams.keys()].map(stem));
  const dropped = first.search
    .slice(1)
    .split('&')
    .filter((pair) => {
      const name = formFields(pair)[0]?.path[0];
      return name !== undefined && !linked.has(stem(name)) && !choosesPage(plain(name));
    });
  next.search = [next.search.slice(1), ...dropped].filter(Boolean).join('&');
  return dropped.length > 0 ? next.href : link;
}

/** The reply's header that leads to the next page, if one does. */
export function nextHeaderOf(paging: Paging): string | undefined {
  return paging.kind === 'link' || paging.kind === 'cursor' ? headerIn(paging.next ?? LINK_HEADER) : undefined;
}

function linkIn(page: Page, place: string, mask: (text: string) => string): string | undefined {
  const value = page.read(place);
  if (!isGiven(value)) return undefined;
  const refuse = () => fail('notALink', { place, found: mask(variableText(value)).slice(0, 200) });
  // Anything else would resolve, as a relative link, to an address that nobody meant.
  if (typeof value !== 'string') return refuse();
  if (headerIn(place)?.toLowerCase() !== 'link') return value;
  return value.includes('<') ? linkTo('next', value) : refuse();
}

function isGiven(value: VariableValue | undefined): value is VariableValue {
  return value !== undefined && !NO_CURSOR.test(variableText(value));
}
