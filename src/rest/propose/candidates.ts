import type { Source } from '../../recipe/source-schema';
import { namesIn } from '../../recipe/template';
import { moreFlag, statedTotal } from '../signs/evidence';
import type { UnpagedRequest, PagingCandidate } from './candidate';
import { sentCounters, pageInPath, namedCounters, usualCounters, guessing } from './counters';
import { inSentField, inNewField, spreading, afterLastRecord, byUnnamedCursor } from './cursors';
import { connectionPaging, graphqlQuery } from './graphql';
import { links, isBeyondLinks } from './links';

interface Way {
  name: string;
  /** A request and a reply for which it gives the first candidate. */
  example: { request: Partial<Source>; reply: string; parameter?: string };
  find(sample: UnpagedRequest): PagingCandidate[];
}

/** If the person has written the variable, no other way is tried. */
const OWN_VARIABLE: Way = {
  name: 'a ${page} or ${offset} that the request has already',
  example: { request: { query: { p: '${page}' } }, reply: '[{"id": 1}]', parameter: 'p' },
  find: ({ source, fields }) =>
    (['page', 'offset'] as const)
      .filter((kind) => namesIn(source).variables.includes(kind))
      .map((kind) => {
        const variable = `\${${kind}}`;
        const holding = (template: string) => JSON.parse(JSON.stringify(source).replaceAll(variable, () => template));
        return { kind, holding, parameter: fields.find(({ template }) => template === variable)?.name };
      }),
};

/** What the request or the reply names comes before any guess, and what the server hands out before what is counted. */
export const WAYS: Way[] = [
  {
    name: 'a GraphQL connection',
    example: {
      request: { body: '{"query": "{ orders(first: 1) { nodes { id } pageInfo { endCursor } } }"}' },
      reply: '{"data": {"orders": {"nodes": [{"id": 1}], "pageInfo": {"endCursor": "YQ"}}}}',
      parameter: 'after',
    },
    find: ({ source, envelope }) => [connectionPaging(source, envelope) ?? []].flat(),
  },
  OWN_VARIABLE,
  {
    name: 'a next link',
    example: { request: {}, reply: '{"results": [{"id": 1}], "next": "/orders?page=2"}' },
    find: (sample) => (isBeyondLinks(sample) ? [] : links(sample)),
  },
  {
    name: 'a next cursor, in a field that the request has for one',
    example: {
      request: { query: { cursor: '*' } },
      reply: '{"works": [1], "next_cursor": "CgNh"}',
      parameter: 'cursor',
    },
    find: inSentField,
  },
  {
    name: 'an object of parameters for the next request',
    example: { request: {}, reply: '{"items": [{"id": 1}], "next_page_params": {"block": 7, "index": 2}}' },
    find: spreading,
  },
  {
    name: 'a page or an offset that the request sends',
    example: {
      request: { body: '{"pageNum": 3, "pageSize": 1}' },
      reply: '{"rows": [{"id": 3}]}',
      parameter: 'pageNum',
    },
    find: (sample) => [...sentCounters(sample), ...pageInPath(sample)],
  },
  {
    name: 'a next cursor, under a name that the reply’s own name for it suggests',
    example: { request: {}, reply: '{"files": [{"id": 1}], "nextPageToken": "CgNh"}', parameter: 'pageToken' },
    find: inNewField,
  },
  {
    name: 'a value that marks the end of the list, under a name made from its own',
    example: { request: {}, reply: '{"times": [9, 8, 7, 6, 5], "next_time": 5}', parameter: 'next_time' },
    find: byUnnamedCursor,
  },
  {
    name: 'the last record’s id or sort key, under a name that the request has',
    example: { request: { query: { max_id: 9 } }, reply: '[{"id": 8}]', parameter: 'max_id' },
    find: (sample) => afterLastRecord(sample, []),
  },
  {
    name: 'a page or an offset that the reply names, itself or in a link',
    example: { request: {}, reply: '{"startAt": 0, "total": 9, "issues": [{"id": 1}]}', parameter: 'startAt' },
    find: (sample) => [...(isBeyondLinks(sample) ? links(sample) : []), ...guessing(sample, namedCounters(sample))],
  },
  {
    name: 'the last record’s id, where only a flag says that there is more',
    example: { request: {}, reply: '{"data": [{"id": "a"}], "has_more": true}', parameter: 'starting_after' },
    find: (sample) =>
      moreFlag(sample)?.key === 'hasmore' && !statedTotal(sample) ? afterLastRecord(sample, ['starting_after']) : [],
  },
  {
    name: 'a 0 that the request sends under any name, as an offset',
    example: { request: { query: { ofs: 0 } }, reply: '[{"id": 1}]', parameter: 'ofs' },
    find: ({ fields }) =>
      fields
        .filter(({ template, key }) => template === '0' && !/id$/.test(key))
        .slice(0, 2)
        .map(({ name, holding }) => ({ kind: 'offset', holding, parameter: name, isGuess: true, mustShift: true })),
  },
  {
    name: 'the page or offset that usually goes with the name of the page size',
    example: { request: { query: { $top: 1 } }, reply: '{"value": [{"id": 1}]}', parameter: '$skip' },
    find: (sample) => guessing(sample, usualCounters(sample)),
  },
  {
    name: 'the last record’s id, under a usual name',
    example: { request: {}, reply: '[{"id": 1}]', parameter: 'since_id' },
    find: (sample) => afterLastRecord(sample, ['since_id', 'max_id', 'after', 'before', 'starting_after']),
  },
  {
    name: 'a page or an offset under a rarer name',
    example: { request: {}, reply: '[1]', parameter: 'skip' },
    find: (sample) => guessing(sample, ['skip', 'start', 'from', 'pageNum', 'pageNo', 'pageIndex', 'current']),
  },
];

export function candidatesFor(sample: UnpagedRequest): PagingCandidate[] {
  const seen = new Set<string>();
  const isNew = (candidate: PagingCandidate) => {
    const text = JSON.stringify('kind' in candidate ? candidate.holding('${n}') : [candidate.source, candidate.paging]);
    return !seen.has(text) && seen.add(text);
  };
  const own = OWN_VARIABLE.find(sample);
  const found = (own.length > 0 ? own : WAYS.flatMap(({ find }) => find(sample))).filter(isNew);
  // GraphQL takes no parameter that its query does not declare.
  return graphqlQuery(sample.source) ? found.filter(({ isGuess }) => !isGuess) : found;
}
