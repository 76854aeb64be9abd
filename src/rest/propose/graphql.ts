import { OBJECT } from '../../json/tape';
import type { Paging, Source } from '../../recipe/source-schema';
import { jsonFields } from '../fields/parse';
import { spliced, withMember } from '../fields/request-fields';
import type { Envelope } from '../signs/envelope';

const STRING = /"(?:\\.|[^"\\])*"/.source;
const FORWARDS = { argument: 'after', cursor: 'endCursor', more: 'hasNextPage', edge: -1 };
const BACKWARDS = { argument: 'before', cursor: 'startCursor', more: 'hasPreviousPage', edge: 0 };

/** The body's `query`, if it is GraphQL. */
export function graphqlQuery({ body = '' }: Source) {
  return jsonFields(body).fields.find(({ path, value }) => String(path) === 'query' && value.trimEnd().endsWith('}'));
}

/** A Relay connection: `pageInfo` in the reply, and a variable for the `after` argument, which is added if need be. */
export function connectionPaging(
  source: Source,
  { json, list, facts }: Envelope,
): { source: Source; paging: Paging; parameter: string } | undefined {
  const place = graphqlQuery(source);
  if (!json || !list || !place) return undefined;
  const [{ tape }, query] = [json, place.value];
  const connection = findConnection(query, String(list.keys.at(-2)));
  if (!connection || !source.body) return undefined;

  const way = /\blast\s*:/.test(connection.args) && !/\bfirst\s*:/.test(connection.args) ? BACKWARDS : FORWARDS;
  const info = (name: string) =>
    facts.find(({ keys }) => String(keys) === String([...list.keys.slice(0, -1), 'pageInfo', name]));
  const edge = tape.first(list.node);
  const edgesHaveCursors = tape.kind(edge) === OBJECT && tape.member(edge, 'cursor') !== 0;
  const next = info(way.cursor)?.place ?? (edgesHaveCursors && `${list.place}[${way.edge}].cursor`);
  if (!next) return undefined;

  const { variable, rewritten } = withArgument(query, connection, way.argument);
  const text = rewritten === query ? source.body.slice(place.start, place.end) : JSON.stringify(rewritten).slice(1, -1);
  const body = withVariable(spliced(source.body, place, text), variable);
  const hasMore = info(way.more)?.place;
  if (!body) return undefined;
  return {
    source: { ...source, body },
    paging: { kind: 'cursor', next, ...(hasMore && { hasMore }) },
    parameter: variable,
  };
}

interface Connection {
  /** The field's arguments, and their span with its parentheses. */
  args: string;
  start: number;
  end: number;
}

/** The field that the reply calls `key`, which may be its alias. */
function findConnection(query: string, key: string): Connection | undefined {
  if (!/^\w+$/.test(key)) return undefined;
  const name = `(?<![\\w$]|(?:query|fragment|on) )${key}\\b(?:\\s*:\\s*\\w+)?`;
  const found = new RegExp(`(${name})(?:\\s*\\(((?:${STRING}|[^()"])*)\\))?(?=\\s*[{@])`).exec(query);
  return found
    ? { args: found[2] ?? '', start: found.index + found[1].length, end: found.index + found[0].length }
    : undefined;
}

function withArgument(query: string, { args, start, end }: Connection, argument: string) {
  // Strings and input objects are matched only to be passed over: a filter may have an `after` of its own.
  const parts = args.matchAll(
    new RegExp(`${STRING}|\\{[^{}]*\\}|\\b${argument}\\s*:\\s*(\\$\\w+|${STRING}|null)`, 'g'),
  );
  const given = [...parts].find(([, value]) => value);
  if (given?.[1].startsWith('$')) return { variable: given[1].slice(1), rewritten: query };

  const variable = query.includes(`$${argument}`) ? 'pageCursor' : argument;
  const passed = `${argument}: $${variable}`;
  const newArgs = given ? args.replace(given[0], () => passed) : [args, passed].filter(Boolean).join(', ');
  const using = spliced(query, { start, end }, `(${newArgs})`);
  const declared = `$${variable}: String`;
  const rewritten = using.replace(/^\s*(?=\{)|\bquery\b\s*\w*\s*(\()?/, (head, open) =>
    open ? `${head}${declared}, ` : `${head.trim() || 'query'}(${declared}) `,
  );
  return { variable, rewritten };
}

function withVariable(body: string, variable: string): string | undefined {
  const { fields } = jsonFields(body);
  const value = '"${cursor}"';
  const member = `"${variable}": ${value}`;
  const replacing = (path: string, text: string) => {
    const field = fields.find((found) => String(found.path) === path);
    const margin = field?.quoted ? 1 : 0;
    return field && body.slice(0, field.start - margin) + text + body.slice(field.end + margin);
  };
  const whole = fields.find(({ path }) => String(path) === 'variables');
  if (whole) return /^(|null|\{\})$/.test(whole.value) ? replacing('variables', `{${member}}`) : undefined;
  return (
    replacing(`variables,${variable}`, value) ??
    withMember(body, ['variables'], member) ??
    withMember(body, [], `"variables": {${member}}`)
  );
}
