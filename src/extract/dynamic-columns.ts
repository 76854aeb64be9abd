import { BLANK, BROKEN, OBJECT, type Tape } from '../json/tape';
import { fail, problem } from '../problem/problem';
import { MAX_COLUMNS } from '../recipe/names';
import type { TablePlan } from '../rows/plan';
import type { FixedColumn } from './fixed-columns';
import type { Places } from './places';
import { columnOf, type Column, type Row } from './row';

interface Source {
  rule: TablePlan['dynamic'][number];
  slot: number;
  columnByKey: (Column | undefined)[];
}

/** Makes a column of each key of a table's dynamic objects. Here a column goes by its prefix and key, exactly. */
export class DynamicColumns {
  /** Of all the table's columns, the fixed ones first. */
  readonly names: string[] = [];
  readonly #table: TablePlan;
  readonly #places: Places;
  readonly #fixed: FixedColumn[];
  readonly #sources: Source[];
  readonly #indexByName = new Map<string, number>();
  /** By column, the last row in which a dynamic value came for it. */
  readonly #filledIn: number[] = [];
  #rowNumber = 0;

  constructor(table: TablePlan, places: Places, fixed: FixedColumn[]) {
    this.#table = table;
    this.#places = places;
    this.#fixed = fixed;
    this.#sources = table.dynamic.map((rule) => ({ rule, slot: places.add(rule.steps).slot, columnByKey: [] }));
    for (const { rule } of fixed) this.indexOf(rule.name);
  }

  indexOf(name: string): number {
    let index = this.#indexByName.get(name);
    if (index === undefined) {
      if (this.names.length === MAX_COLUMNS) fail('tooManyColumns', { table: this.#table.name, limit: MAX_COLUMNS });
      this.#indexByName.set(name, (index = this.names.push(name) - 1));
      this.#filledIn.push(0);
    }
    return index;
  }

  addCells(row: Row, tape: Tape): void {
    this.#rowNumber++;
    for (const source of this.#sources) {
      const object = this.#places.nodes[source.slot];
      const kind = tape.kind(object);
      if (kind === BROKEN) row.refuseBroken(null, tape, object);
      else if (kind === OBJECT) this.#addMembers(row, tape, object, source);
      else if (source.rule.missing === 'dirty') row.refuse(null, problem('objectMissing', { path: source.rule.path }));
    }
  }

  #addMembers(row: Row, tape: Tape, object: number, source: Source): void {
    for (let member = tape.first(object); member !== 0; member = tape.next(member)) {
      if (tape.kind(member) === BLANK) continue;
      const key = tape.label(member);
      const column = (source.columnByKey[key] ??= this.#columnFor(source, tape.keys.nameOf(key)));
      const { index } = column;
      const isFixed = index < this.#fixed.length;
      if (isFixed && this.#fixed[index].takesValue && this.#places.nodes[this.#fixed[index].slot] === member) continue;
      if (isFixed || this.#filledIn[index] === this.#rowNumber) {
        const { clash = 'error', path } = source.rule;
        if (clash === 'error') fail('dynamicClash', { name: this.names[index], path, table: this.#table.name });
        if (clash === 'discard') continue;
      }
      this.#filledIn[index] = this.#rowNumber;
      row.add(column, tape, member);
    }
  }

  #columnFor({ rule: { prefix = '', type = 'text' } }: Source, key: string): Column {
    const name = prefix + key;
    const index = this.indexOf(name);
    const fixed = this.#fixed.at(index)?.rule;
    // A value that overwrites a typed column must be of that type.
    return columnOf(fixed?.type && fixed.type !== 'auto' ? fixed : { name, type }, index);
  }
}
