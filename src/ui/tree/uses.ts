import { startsWith } from '../../path/format';
import { isPlural } from '../../path/steps';
import { alignTo, rootPath, rowsOf, stepsOf, type Steps } from '../../recipe/edit/steps';
import type { TableRule } from '../../recipe/schema';
import type { Structure } from '../../suggest/structure';
import type { Parsed } from './nodes';
import { branchesOf, locate } from './places';

export type Coverage = 'some' | 'all';

/** What a table does with a place. `index` is that of its column or dynamic rule. */
export type Use = { table: TableRule } & ({ kind: 'rows' | 'tree' } | { kind: 'column' | 'dynamic'; index: number });

/** Finds the rules that read the places of one structure, which stands at `steps` in a document. */
export class Uses {
  readonly #root: Structure;
  readonly #steps: Steps;
  /** An edit replaces one table, so the others are not worked out again. */
  readonly #byTable = new WeakMap<TableRule, Map<Structure, Use[]>>();
  /** By `rows` and path. An edit of a wide table leaves nearly all of its paths as they were. */
  readonly #byPath = new Map<string, Structure[]>();

  constructor(root: Structure, steps: Steps) {
    this.#root = root;
    this.#steps = steps;
  }

  at(places: Structure[], tables: TableRule[]): Use[] {
    return tables.flatMap((table) => places.flatMap((place) => this.#of(table).get(place) ?? []));
  }

  /** How much of each place the tables read. A place that is not in the map has nothing read in it. */
  coverage(tables: TableRule[], parsed: Parsed): Map<Structure, Coverage> {
    const uses = tables.flatMap((table) => [...this.#of(table)]);
    const read = new Set(uses.flatMap(([place, all]) => (all.some(({ kind }) => kind !== 'rows') ? place : [])));
    const coverage = new Map<Structure, Coverage>();
    const visit = (place: Structure): Coverage | undefined => {
      const inner = branchesOf((parsed.has(place) && place.embedded) || place).map(([, branch]) => visit(branch));
      const isAll = read.has(place) || (inner.length > 0 && inner.every((each) => each === 'all'));
      if (isAll || inner.some(Boolean)) coverage.set(place, isAll ? 'all' : 'some');
      return coverage.get(place);
    };
    visit(this.#root);
    return coverage;
  }

  placesAt(steps: Steps | undefined): Structure[] {
    if (!steps || !startsWith(alignTo(this.#steps, steps), this.#steps)) return [];
    return locate(this.#root, steps.slice(this.#steps.length));
  }

  #of(table: TableRule): Map<Structure, Use[]> {
    const known = this.#byTable.get(table);
    if (known) return known;
    const uses = new Map<Structure, Use[]>();
    const note = (places: Structure[], use: Use) => {
      for (const place of places) uses.set(place, [...(uses.get(place) ?? []), use]);
    };
    const rows = rowsOf(table);
    if (rows) {
      const rowsPath = rootPath(rows);
      const placesOf = (path = '') => {
        const key = `${rowsPath}\n${path}`;
        if (!this.#byPath.has(key)) this.#byPath.set(key, path ? this.placesAt(stepsOf(path, rows)) : []);
        return this.#byPath.get(key) as Structure[];
      };
      const isList = rows.length > this.#steps.length && isPlural(rows[rows.length - 1]);
      note(this.placesAt(isList && !rows[rows.length - 1].descends ? rows.slice(0, -1) : rows), {
        table,
        kind: 'rows',
      });
      if (table.recurse) note(this.placesAt(stepsOf(table.recurse, rows)?.slice(0, -1)), { table, kind: 'tree' });
      table.columns?.forEach(({ path }, index) => note(placesOf(path), { table, kind: 'column', index }));
      table.dynamic?.forEach(({ path }, index) => note(placesOf(path), { table, kind: 'dynamic', index }));
    }
    this.#byTable.set(table, uses);
    return uses;
  }
}

export function columnName(use: Use): string | undefined {
  return use.kind === 'column' ? use.table.columns?.[use.index].name : undefined;
}
