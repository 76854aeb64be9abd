import { numberFact, pageSize, type Evidence } from './evidence';
import { named, TOTAL, TOTAL_PAGES, wholeNumber } from './names';

interface Count {
  /** A path, or `header:Name`. */
  path: string;
  value: number;
}

/** The reply's count of all records. A number that may be this page's own count is not taken: it would end paging. */
export function totalFact(evidence: Evidence): Count | undefined {
  const inHeader = headerCount(evidence, ['x-total-count', 'x-total', 'x-wp-total', 'total-count']);
  if (inHeader) return inHeader;
  const { length } = evidence.list;
  const mayBeMore = length > 0 && length >= (pageSize(evidence) ?? length);
  return named(evidence.facts, TOTAL)
    .map((fact) => numberFact({ ...evidence, facts: [fact] }, TOTAL))
    .find((fact) => {
      if (!fact || fact.value !== length) return fact && fact.value > length;
      return /total/.test(fact.key) && (fact.key !== 'total' || !mayBeMore || pageSize(evidence) === undefined);
    });
}

/** The reply's count of pages, unless its other numbers show that it counts something else. */
export function totalPagesFact(evidence: Evidence): Count | undefined {
  const fact = numberFact(evidence, TOTAL_PAGES);
  if (!fact) return headerCount(evidence, ['x-total-pages', 'x-wp-totalpages']);
  if (fact.key.startsWith('total')) return fact;
  const [total, size] = [totalFact(evidence), pageSize(evidence)];
  return total && size && fact.value !== Math.ceil(total.value / size) ? undefined : fact;
}

function headerCount({ headers }: Evidence, names: string[]): Count | undefined {
  const name = names.find((wanted) => wholeNumber(headers.get(wanted)) !== undefined);
  return name ? { path: `header:${name}`, value: Number(headers.get(name)) } : undefined;
}
