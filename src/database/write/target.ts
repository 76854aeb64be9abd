import { fail } from '../../problem/problem';
import {
  dynamicName,
  foldName,
  ID_COLUMN,
  MAX_COLUMNS,
  PARENT_ID_COLUMN,
  TREE_PARENT_COLUMN,
} from '../../recipe/names';
import type { ColumnRule } from '../../recipe/schema';
import type { TablePlan } from '../../rows/plan';
import type { Value } from '../../rows/batch';
import type { ColumnInfo, TableInfo } from '../catalog';
import type { Database } from '../database';
import { noteComment, type ColumnNote, type InputNote } from '../notes';
import { quoteName } from '../../sql/quote';
import { alterationTest } from './affinity';
import { addColumns, redeclare, respell } from './alter';
import { decimalAsKey, decimalAsNumber, decimalAsText } from './decimals';
import { declaredType, heldKinds, noteOf, surveyKinds, widened } from './declared-type';
import { defaultOf } from './default-value';
import { respeltKeyTest } from './keys';

/** A column that the run writes. */
export interface TargetColumn {
  name: string;
  /** Its index in `Target.columns`. */
  place: number;
  hasDefault: boolean;
  updates: boolean;
  /** Absent if no run created the column: it then keeps its type, which may alter some values. */
  note?: ColumnNote;
  /** For an upsert's key: how the stored values were made. */
  made?: ColumnNote['made'];
  filled?: true;
  declaredType: string;
  alters?: ReturnType<typeof alterationTest>;
  /** For a key whose type has changed: it was stored as a number, such as 1.5, and may now come as the text `1.50`. */
  lostZeros?: boolean;
  /** A bit for each kind of cell that this run has written. */
  kinds: number;
}

/**
 * The stored table that a run writes to, and its columns. While the run lasts, those that runs created have no
 * declared type, so no affinity can alter a value or a key.
 */
export class Target {
  readonly name: string;
  /** The link columns, the fixed ones, and then dynamic ones as they come. */
  readonly columns: TargetColumn[] = [];
  /** An upsert's keys. */
  readonly keys: TargetColumn[];
  readonly hadRows: boolean;
  /** Whether any column has `alters`. */
  mayAlter = false;
  /** False until there is a column to create it with. */
  exists: boolean;
  readonly #database: Database;
  readonly #table: TablePlan;
  readonly #stored?: TableInfo;
  readonly #isStrict: boolean;
  /** By folded name. */
  readonly #storedColumns: Map<string, ColumnInfo>;
  readonly #written = new Map<string, TargetColumn>();
  /** By the exact name that batches use. */
  readonly #byKey = new Map<string, TargetColumn>();
  #toAdd: string[] = [];
  #added = 0;

  /** `stored` is the table if it is there to be added to. */
  constructor(database: Database, table: TablePlan, stored: TableInfo | undefined, parentName?: string) {
    this.name = stored?.name ?? table.name;
    this.exists = stored !== undefined;
    this.#database = database;
    this.#table = table;
    this.#stored = stored;
    this.#isStrict = this.exists && database.value('SELECT strict FROM pragma_table_list(?)', [this.name]) === 1;
    this.#storedColumns = new Map(stored?.columns.map((column) => [foldName(column.name), column]));
    if (stored) redeclare(database, this.name, (_, note) => ({ type: '', note }));
    for (const link of table.links) this.#addLink(link, parentName);
    for (const rule of table.columns) this.#byKey.set(rule.name, this.#add(rule.name, noteOf(rule), rule));
    this.keys = table.mode.kind === 'upsert' ? table.mode.keys.map((key) => this.columnFor(key)) : [];
    this.hadRows = this.exists && this.#hasRow('1');
    if (this.hadRows) for (const key of this.keys) this.#prepareKey(key);
  }

  /** The column for a name in a batch. A new one is not in the table before `apply`. */
  columnFor(key: string): TargetColumn {
    let column = this.#byKey.get(key);
    if (!column) this.#byKey.set(key, (column = this.#addDynamic(key)));
    return column;
  }

  apply(): void {
    if (this.#toAdd.length === 0) return;
    const table = quoteName(this.name);
    if (this.exists) addColumns(this.#database, this.name, this.#toAdd);
    else this.#database.run(`CREATE TABLE ${table} ${noteComment({})} (\n  ${this.#toAdd.join(',\n  ')}\n)`);
    this.exists = true;
    this.#toAdd = [];
  }

  /** By fixed column: see `ColumnNote.filled`. Undefined leaves the note as it is. */
  noteFilled(filled: (boolean | undefined)[]): void {
    this.#table.columns.forEach(({ name }, index) => {
      if (filled[index] !== undefined) this.columnFor(name).filled = filled[index] || undefined;
    });
  }

  /** Declares the types that the values have turned out to fit. */
  finish(owner?: string, input: InputNote = {}): void {
    if (!this.exists) return;
    const declare = (name: string, stored: ColumnNote) => {
      const note = this.#finalNote(name, stored);
      return { type: declaredType(note), note };
    };
    const before = this.#stored?.note;
    const keys = this.keys.length > 0 ? this.keys.map(({ name }) => name) : before?.keys;
    redeclare(this.#database, this.name, declare, { keys, owner: before?.owner ?? owner, ...input });
  }

  #hasRow(where: string): boolean {
    return this.#database.value(`SELECT 1 FROM ${quoteName(this.name)} WHERE ${where} LIMIT 1`) !== undefined;
  }

  #prepareKey(key: TargetColumn): void {
    // A column that an earlier run added and no stored row has a value in is as good as absent.
    const stored = this.#storedColumns.get(foldName(key.name));
    if (!stored || (stored.note && !this.#hasRow(`${quoteName(key.name)} NOT NULL`)))
      fail('keyNotStored', { table: this.name, column: key.name });

    const rule = this.#table.columns.find(({ name }) => this.#byKey.get(name) === key);
    if (!rule || !stored.note) return;
    const { type = 'auto' } = rule;
    const { type: was, holds = [] } = stored.note;
    const isRespelt = respeltKeyTest(quoteName(key.name), was, rule);
    if (isRespelt && this.#hasRow(isRespelt)) fail('keyRespelt', { table: this.name, column: key.name, type });

    if (type === was && type !== 'text') return;
    if (was === 'decimal' && holds.includes('text')) respell(this.#database, this.name, key.name, decimalAsKey);
    key.lostZeros = [type, was].includes('decimal') || was === 'real' || (type === 'text' && holds.includes('real'));

    // 7 and "7" are one key, so whole numbers in a column whose rule now says text can become text.
    if (type !== 'text' || key.lostZeros || !holds.some((kind) => kind === 'integer' || kind === 'wide')) return;
    if (holds.includes('boolean') || holds.includes('json')) return;
    const asText = (value: Value) => (typeof value === 'bigint' || Number.isSafeInteger(value) ? String(value) : value);
    respell(this.#database, this.name, key.name, asText);
    key.note = { type: 'auto', holds: ['text'], key: key.note?.key };
  }

  #addLink(name: string, parentName = ''): void {
    const stored = this.#storedColumns.get(name);
    if (stored && (stored.note || !/INT/i.test(stored.declaredType)))
      fail('linkColumnTaken', { table: this.name, column: name });
    const link = this.#stored?.foreignKeys.find(({ columns }) => String(columns) === name && name === PARENT_ID_COLUMN);
    if (link && foldName(link.parent) !== foldName(parentName))
      fail('otherParent', { table: this.name, stored: link.parent, parent: parentName });
    const constraints: Record<string, string> = {
      [ID_COLUMN]: this.exists ? '' : ' PRIMARY KEY',
      [PARENT_ID_COLUMN]: ` REFERENCES ${quoteName(parentName)} (${ID_COLUMN})`,
      [TREE_PARENT_COLUMN]: ` REFERENCES ${quoteName(this.name)} (${ID_COLUMN})`,
    };
    if (!stored) this.#define(`${name} INTEGER${constraints[name] ?? ''}`);
    this.#write({ name, hasDefault: false, updates: false, declaredType: 'INTEGER', kinds: 0 });
  }

  #addDynamic(key: string): TargetColumn {
    const isFree = ({ name }: ColumnInfo) => !this.#written.has(foldName(name));
    const candidates = this.#stored?.columns ?? [];
    const stored = candidates.find((column) => (column.note?.key ?? column.name) === key && isFree(column));
    const name =
      stored?.name ?? dynamicName(key, { has: (name) => this.#written.has(name) || this.#storedColumns.has(name) });
    const isTyped = this.#table.dynamic.some(({ prefix = '', type }) => type === 'auto' && key.startsWith(prefix));
    return this.#add(name, { type: isTyped ? 'auto' : 'text', key });
  }

  #add(name: string, wanted: ColumnNote, rule?: ColumnRule): TargetColumn {
    const updates = rule?.update ?? true;
    const stored = this.#storedColumns.get(foldName(name));
    if (stored) {
      const note = stored.note && widened(stored.note, wanted);
      const { declaredType, defaultSql } = stored;
      // Rows arrive with their short decimals as numbers, and must meet stored ones in that form. See `#finalNote`.
      if (note && wanted.type !== 'text' && declaredType.startsWith('DECIMAL_TEXT'))
        respell(this.#database, this.name, stored.name, (value) => decimalAsNumber(value, note.scale));
      const keepsAll = note || (this.#isStrict && /^ANY$/i.test(declaredType));
      const alters = keepsAll ? undefined : alterationTest(declaredType, wanted.type === 'decimal');
      return this.#write({
        name: stored.name,
        hasDefault: defaultSql !== null,
        updates,
        note,
        made: stored.note?.made,
        filled: stored.note?.filled,
        declaredType,
        alters,
        kinds: 0,
      });
    }
    // A STRICT table takes few type names, and needs one.
    if (this.#isStrict) {
      this.#define(`${quoteName(name)} ANY`);
      return this.#write({ name, hasDefault: false, updates, declaredType: 'ANY', kinds: 0 });
    }
    const fallback = rule && !this.exists ? defaultOf(rule) : undefined;
    this.#define(`${quoteName(name)} ${noteComment(wanted)}${fallback ? ` DEFAULT ${fallback.sql}` : ''}`);
    const kinds = fallback && rule?.missing === 'unset' ? 1 << fallback.kind : 0;
    return this.#write({ name, hasDefault: fallback !== undefined, updates, note: wanted, declaredType: '', kinds });
  }

  #define(definition: string): void {
    if (this.#storedColumns.size + ++this.#added > MAX_COLUMNS)
      fail('tooManyColumns', { table: this.name, limit: MAX_COLUMNS });
    this.#toAdd.push(definition);
  }

  #write(about: Omit<TargetColumn, 'place'>): TargetColumn {
    const column = { ...about, place: this.columns.length };
    this.columns.push(column);
    this.mayAlter ||= column.alters !== undefined;
    this.#written.set(foldName(column.name), column);
    return column;
  }

  #finalNote(name: string, before: ColumnNote): ColumnNote {
    const column = this.#written.get(foldName(name));
    const stored = this.#storedColumns.get(foldName(name));
    const note = column?.note
      ? { ...column.note, holds: heldKinds(column.kinds, column.note.holds), made: column.made, filled: column.filled }
      : before;
    const type = declaredType(note);
    // What runs wrote is not all that is there: a default or a person may have added values, or an upsert replaced them.
    const isDoubtful = stored
      ? stored.defaultSql !== null || stored.declaredType !== type
      : type === '' && Boolean(note.holds?.length) && (column?.hasDefault || this.keys.length > 0);
    const survey = () => surveyKinds(this.#database, this.name, name, note.holds ?? []);
    if (note.type === 'auto') return isDoubtful ? { ...note, holds: survey() } : note;
    if (![type, stored?.declaredType].some((each) => each?.startsWith('DECIMAL_TEXT'))) return note;
    const holds = survey();
    if (!holds.includes('text')) return { ...note, holds };
    if (holds.length > 1) respell(this.#database, this.name, name, (value) => decimalAsText(value, note.scale));
    return { ...note, holds: ['text'] };
  }
}
