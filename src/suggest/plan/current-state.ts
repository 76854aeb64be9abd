import { formatPath } from '../../path/format';
import { childStep, WILDCARD, type Step } from '../../path/steps';
import { nameFrom } from '../../recipe/edit/names';
import type { Structure } from '../structure';
import { ID_NAME, OWN_ID_NAME } from '../vocabulary';
import { partAt } from './lay-out';
import { keepAsText, literalOf, partsOf, type Planning, type Table } from './plan';

/** How a stream of a database's changes says what happened to which row. Paths are names from the event. */
interface ChangeFormat {
  /** The members that every event has, and the one that names its table. */
  signs: string[];
  table: string[];
  /** The members that name the table's database or schema. */
  scopes: string[][];
  /** Where the row is, and where it is in the event that deletes it, if that is elsewhere. */
  row: string;
  deletedRow?: string;
  deletion: [member: string, value: string];
  /** The member that lists the columns of the table's key. */
  keyNames?: string;
}

const CHANGE_FORMATS: Record<string, ChangeFormat> = {
  Debezium: {
    signs: ['op', 'after', 'source'],
    table: ['source', 'table'],
    scopes: [
      ['source', 'db'],
      ['source', 'schema'],
    ],
    row: 'after',
    deletedRow: 'before',
    deletion: ['op', 'd'],
  },
  Canal: {
    signs: ['type', 'data', 'table', 'isDdl'],
    table: ['table'],
    scopes: [['database']],
    row: 'data',
    deletion: ['type', 'DELETE'],
    keyNames: 'pkNames',
  },
};

const memberAt = (structure: Structure | undefined, keys: string[]) =>
  keys.reduce((object, key) => object?.members?.get(key), structure);

/** Records that are change events. */
interface ChangeEvents {
  format: ChangeFormat;
  /** The names that lead from a record to its event, and what is there. */
  prefix: string[];
  event: Structure;
}

function changeEventsIn(records: Structure): ChangeEvents | undefined {
  // Kafka Connect puts each event under `payload`, beside its schema.
  for (const prefix of [[], ['payload']]) {
    const event = memberAt(records, prefix);
    const format = Object.values(CHANGE_FORMATS).find(({ signs }) => signs.every((sign) => event?.members?.has(sign)));
    if (!event || !format || !memberAt(event, format.table)) continue;
    // Tables of one name in two databases would overwrite each other's rows.
    const hasSeveralScopes = format.scopes.some((keys) => (memberAt(event, keys)?.choices?.texts.length ?? 1) > 1);
    return hasSeveralScopes ? undefined : { format, prefix, event };
  }
}

/** The path to the name of each record's source table, if the records are change events. */
export function sourceTablePath(records: Structure): string | undefined {
  const found = changeEventsIn(records);
  return found && formatPath({ root: '@', steps: [...found.prefix, ...found.format.table].map(childStep) });
}

/** For the events of one source table: the table of its rows as they leave them. Nothing if its key cannot be told. */
export function currentStateOf(events: Table, records: Structure, planning: Planning): Table | undefined {
  const found = changeEventsIn(records);
  if (!found) return undefined;
  const { format, prefix, event } = found;
  const rowsHeld = memberAt(event, [format.row]);
  const isList = rowsHeld?.elements !== undefined;
  // Where an event lists its rows, those are the records, and the event can be tested only if it is the document.
  if (isList && events.rows.length > 0) return undefined;
  const fromEvent = (...steps: Step[]) =>
    formatPath({ root: isList ? '$' : '@', steps: [...prefix.map(childStep), ...steps] });

  const row = [rowsHeld?.elements, rowsHeld, memberAt(event, [format.deletedRow ?? ''])].find((each) => each?.members);
  if (!row || row.partial) return undefined;
  const steps = [...events.rows, ...[...prefix, format.row].map(childStep), ...(isList ? [WILDCARD] : [])];
  const { inner: parts = [] } = partAt(row, { keys: [], steps, isOuter: false, inputs: 1, planning });
  for (const part of partsOf(parts)) if (part.table) keepAsText(part);

  const stated =
    format.keyNames === undefined ? undefined : memberAt(event, [format.keyNames])?.elements?.choices?.texts;
  const keys = stated ?? guessKey([...(row.members?.keys() ?? [])], events.name ?? '');
  const keyParts = parts.filter(
    (part) => !part.inner && keys.includes(part.keys[0]) && nameFrom(part.keys) === part.keys[0],
  );
  if (keys.length === 0 || keyParts.length < keys.length) return undefined;
  if (format.deletedRow !== undefined) {
    const selectors = [format.row, format.deletedRow].flatMap((name) => childStep(name).selectors);
    for (const part of keyParts) part.path = fromEvent({ descends: false, selectors }, childStep(part.keys[0]));
  }

  const [member, value] = format.deletion;
  return {
    ...events,
    rows: isList ? steps : events.rows,
    way: [
      ...(events.way ?? []),
      { keys: [format.row], steps: isList ? steps.slice(0, -1) : steps, structure: rowsHeld },
    ],
    parts,
    where: events.where?.map((test) => (isList ? test.replace('@', '$') : test)),
    write: { mode: 'upsert', keys, delete: `${fromEvent(childStep(member))} == ${literalOf(value)}` },
  };
}

/** The key of a table whose events do not state it: `id`, or the table's own name with `id`. */
function guessKey(fields: string[], table: string): string[] {
  const stem = table.toLowerCase().replace(/(ie|e)?s$/, '');
  const isOwn = (field: string) =>
    ID_NAME.test(field) && stem !== '' && new RegExp(`^${stem}[ey]?s?_?id$`, 'i').test(field);
  const key = fields.find((field) => OWN_ID_NAME.test(field)) ?? fields.find(isOwn);
  return key === undefined ? [] : [key];
}
