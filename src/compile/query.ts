import type { Usage } from '../extract/shapes';
import { formatStep, startsWith } from '../path/format';
import { childStep, isPlural, isTreeStep, keyOfStep, type Expression, type Step } from '../path/steps';
import { isSameName } from '../recipe/names';
import { conditionOf, type PathReader } from './conditions';
import type { StructFields } from './dialect';
import { pathText, type Paths, type Steps, type Walk } from './paths';
import { cases, indent, type Identifiers, type Option, type Sql } from './sql';

/**
 * What a query reads. A struct of members and an exploded list are written before all their readers are known, so a
 * script is written again until this is complete.
 */
export class QueryProjection {
  /** The paths whose nodes are needed whole, and the loops whose keys are. */
  readonly whole = new Set<string>();
  readonly keys = new Set<string>();
  /** By path, the names that are followed from it. */
  readonly names = new Map<string, Set<string>>();
}

export interface QuerySetting {
  sql: Sql;
  paths: Paths;
  usage: Usage;
  projection: QueryProjection;
  /** For the query's columns, and for its steps. */
  columnNames: Identifiers;
  stepName(role: string): string;
  /** What it reads: the documents, or the work table of `parent`. */
  from: string;
  parent?: Query;
  /** The reader has taken the document's list apart, so `doc` is an element of it. */
  readsElements: boolean;
}

/** A step adds columns, drops rows, or multiplies them. */
type QueryStep =
  | { kind: 'columns'; columns: [name: string, value: string][] }
  | { kind: 'filter'; role: string; condition: string }
  | { kind: 'explode'; lists: [list: string, as: string][]; keepsEmpty: boolean };

/** Where a path's last steps start from: a node that is at hand, and the names that lead on from it. */
interface Route {
  from: Steps;
  names: string[];
}

/** One table's way from the documents to its rows, as a chain of named steps. It adds steps as nodes are asked for. */
export class Query {
  /** The columns that the work table carries for the tables linked to this one. */
  readonly carried = new Map<string, string>();
  /** If set, a condition for the rows that are not checked. */
  unchecked?: string;
  readonly #setting: QuerySetting;
  readonly #steps: QueryStep[] = [];
  /** The paths that end in this query's own loops. */
  readonly #loops: Steps[] = [];
  readonly #nodes = new Map<string, string>();
  readonly #keys = new Map<string, string>();
  readonly #structs = new Map<string, string>();
  /** By value, the column that has it. */
  readonly #bound = new Map<string, string>();
  readonly #checked = new Set<string>();
  /** The checks that have no step yet. Those of a shape are kept by path and kind of step, to be made as one. */
  #shapes = new Map<string, { steps: Steps; next: Step[] }>();
  #checks: string[] = [];

  constructor(setting: QuerySetting) {
    this.#setting = setting;
  }

  /** The node at a path whose plural steps are all loops. Only if `isExact` is null told from missing. */
  node(steps: Steps, isExact = false): string {
    const { paths, projection, parent } = this.#setting;
    if (parent && !this.#owns(steps)) return parent.carry(parent.node(steps, isExact), subjectOf(steps));
    const path = pathText(steps);
    projection.whole.add(path);
    const known = this.#nodes.get(path);
    if (known) return known;
    const isReshaped = paths.isReshaped(steps);
    const found = steps.length === 0 ? 'doc' : this.#find(steps, isExact || isReshaped);
    if (!isReshaped) return found;
    const node = this.bind(subjectOf(steps), 'node', paths.reshape({ node: found, steps }));
    this.#nodes.set(path, node);
    return node;
  }

  /** The name or index of the node at a path that ends in a loop. */
  key(steps: Steps): string {
    const { projection, parent } = this.#setting;
    if (parent && !this.#owns(steps)) return parent.carry(parent.key(steps), `${subjectOf(steps)} key`);
    projection.keys.add(pathText(steps));
    return this.#keys.get(pathText(steps)) ?? 'NULL';
  }

  /** The full name of the row's file. */
  file(): string {
    const { parent } = this.#setting;
    return parent ? parent.carry(parent.file(), 'file') : 'file';
  }

  /** Gives a value a column of its own, so that it is worked out once. */
  bind(subject: string, role: string, value: string): string {
    const known = this.#bound.get(value);
    if (known) return known;
    const name = this.#setting.columnNames.claim(subject, role);
    this.#bound.set(value, name);
    const last = this.#steps.at(-1);
    const words = new Set(value.match(/\w+/g));
    if (last?.kind === 'columns' && !last.columns.some(([other]) => words.has(other))) last.columns.push([name, value]);
    else this.#steps.push({ kind: 'columns', columns: [[name, value]] });
    return name;
  }

  /** The column in which the work table has a value. */
  carry(value: string, subject: string): string {
    const name = this.carried.get(value) ?? this.#setting.columnNames.claim(subject, 'kept');
    this.carried.set(value, name);
    return name;
  }

  /** With `checksFirst`, the rows that it drops are checked too. */
  filter(role: string, condition: string, checksFirst = false): void {
    if (checksFirst) this.#addChecks();
    this.#steps.push({ kind: 'filter', role, condition });
  }

  /** Adds a condition that is true, or else fails the script. */
  check(condition: string): void {
    this.#checks.push(condition);
  }

  /** Has the script fail where a run would find a value of the wrong shape along this path. */
  checkShapes(steps: Steps): void {
    steps.forEach((step, at) => this.#checkShape(steps.slice(0, at), step));
  }

  /** Makes a row for each match of the loops, which go side by side. */
  explode(loops: Steps[], keepsEmpty: boolean, walk: Pick<Walk, 'at' | 'isOrdered'>): void {
    const { paths, projection, columnNames, readsElements } = this.#setting;
    if (readsElements && !keepsEmpty && pathText(loops[0]) === '$[*]') {
      this.#nodes.set('$[*]', 'doc');
      this.#loops.push(loops[0]);
      this.#checked.add('$[*]');
      return;
    }
    for (const loop of loops) this.checkShapes(loop);
    if (!keepsEmpty) this.#addChecks();
    const lists = loops.flatMap((loop) => {
      const [steps, path, subject] = [loop.slice(0, -1), pathText(loop), subjectOf(loop)];
      const matches = paths.matches({ node: this.node(steps), steps }, loop[steps.length], this.walk(walk));
      const add = (columns: Map<string, string>, role: string, list: string): [string, string] => {
        columns.set(path, columnNames.claim(subject, role));
        return [this.bind(subject, role === 'each' ? 'list' : 'names', list), columns.get(path) as string];
      };
      const keys = projection.keys.has(path) ? [add(this.#keys, 'name', matches.keys())] : [];
      return [add(this.#nodes, 'each', matches.nodes), ...keys];
    });
    this.#loops.push(...loops);
    this.#steps.push({ kind: 'explode', lists, keepsEmpty });
  }

  /** Makes a row for each node of a list, as the matches of `loop`. Gives the columns for the lists that go `beside` it. */
  explodeLists(loop: Steps, nodes: string, beside: Record<string, string>): string[] {
    this.#addChecks();
    const lists = Object.entries({ node: nodes, ...beside }).map(([role, list]): [string, string] => [
      list,
      this.#setting.columnNames.claim(subjectOf(loop), role),
    ]);
    const [node, ...others] = lists.map(([, column]) => column);
    this.#nodes.set(pathText(loop), node);
    this.#loops.push(loop);
    this.#steps.push({ kind: 'explode', lists, keepsEmpty: false });
    return others;
  }

  /** All the matches of `rest` from the node at `steps`, as a list. */
  gather(steps: Steps, rest: Steps, walk: Walk): string {
    const plural = rest.findIndex(isPlural);
    const start = [...steps, ...(plural < 0 ? rest : rest.slice(0, plural))];
    const from = { node: this.node(start, plural < 0), steps: start };
    return this.#setting.paths.gather(from, plural < 0 ? [] : rest.slice(plural), walk);
  }

  /** A test of the record at `current`, as a condition. */
  test(current: Steps, test: Expression, at: Option): string {
    return conditionOf(this.#setting.sql, test, this.#reader(current, at), at);
  }

  walk(how: Pick<Walk, 'at' | 'isOrdered'>): Walk {
    return { ...how, usage: this.#setting.usage, root: this.#reader([], how.at) };
  }

  /** Ends the chain. No node may be asked for after this. */
  select(columns: string[]): string {
    const { sql, stepName } = this.#setting;
    this.#addChecks();
    let { from } = this.#setting;
    const named = this.#steps.map((step) => {
      let role = 'rows';
      let select: string;
      if (step.kind === 'explode') select = sql.dialect.explode(from, step.lists, step.keepsEmpty);
      else if (step.kind === 'columns') {
        role = 'read';
        select = selectOf(['*', ...step.columns.map(([name, value]) => `${value} AS ${name}`)], from);
      } else [role, select] = [step.role, `SELECT * FROM ${from}\nWHERE\n${indent(step.condition)}`];
      from = stepName(role);
      return `${from} AS (\n${indent(select)}\n)`;
    });
    return `${named.length > 0 ? `WITH ${named.join(',\n')}\n` : ''}${selectOf(columns, from)}`;
  }

  #reader(current: Steps, at: Option): PathReader {
    const start = (root: string) => (root === '$' ? [] : current);
    return {
      node: ({ root, steps }, isExact) => this.node([...start(root), ...steps], isExact),
      nodes: ({ root, steps }) => this.gather(start(root), steps, { at, root: this.#reader([], at) }),
    };
  }

  #owns(steps: Steps): boolean {
    return this.#loops.some((loop) => startsWith(steps, loop));
  }

  #find(steps: Steps, isExact: boolean): string {
    const { sql, paths } = this.#setting;
    const route = this.#routeTo(steps);
    if (!route) {
      const outer = steps.slice(0, -1);
      return paths.child(this.node(outer), lastKey(steps) as string | number, (parts) =>
        this.bind(subjectOf(outer), 'parts', parts),
      );
    }
    const followed = sql.dialect.follow(this.node(route.from), route.names);
    if (!sql.dialect.structures) return followed;
    // A struct has NULL for null too. Only then is the text parsed again, to tell which it was.
    return isExact ? `coalesce(${this.#field(route)}, ${followed})` : this.#field(route);
  }

  /** Undefined if the last step is an index, or a name that must be looked up in a map. */
  #routeTo(steps: Steps): Route | undefined {
    const { sql, paths, projection } = this.#setting;
    const { structures } = sql.dialect;
    const names: string[] = [];
    let from = steps;
    for (let key = lastKey(from); typeof key === 'string'; key = lastKey(from)) {
      const outer = from.slice(0, -1);
      const path = pathText(outer);
      projection.names.set(path, (projection.names.get(path) ?? new Set<string>()).add(key));
      if (!this.#isField(path, key)) break;
      names.unshift(key);
      from = outer;
      if (paths.isReshaped(from) || (structures && projection.whole.has(path))) break;
    }
    return names.length > 0 ? { from, names } : undefined;
  }

  /** A struct cannot have two fields whose names differ only in case. */
  #isField(path: string, name: string): boolean {
    const { sql, projection } = this.#setting;
    const isTwin = (other: string) => other !== name && isSameName(other, name);
    return (
      sql.dialect.canFollow(name) && !(sql.dialect.structures && [...(projection.names.get(path) ?? [])].some(isTwin))
    );
  }

  #field({ from, names }: Route): string {
    const { name, structures } = this.#setting.sql.dialect;
    const path = pathText(from);
    let struct = this.#structs.get(path);
    if (!struct) {
      struct = this.bind(subjectOf(from), 'fields', structures?.read(this.node(from), this.#structureAt(from)) ?? '');
      this.#structs.set(path, struct);
    }
    return [struct, ...names.map(name)].join('.');
  }

  #structureAt(steps: Steps): StructFields {
    const { projection } = this.#setting;
    const path = pathText(steps);
    const names = [...(projection.names.get(path) ?? [])].filter((name) => this.#isField(path, name));
    return new Map(
      names.map((name) => {
        const inner = [...steps, childStep(name)];
        return [name, projection.whole.has(pathText(inner)) ? new Map() : this.#structureAt(inner)];
      }),
    );
  }

  #checkShape(steps: Steps, step: Step): void {
    const { parent } = this.#setting;
    if (isTreeStep(step)) return;
    if (parent && !this.#owns(steps)) return parent.#checkShape(steps, step);
    const path = pathText(steps);
    if (this.#checked.has(path + formatStep(step))) return;
    this.#checked.add(path + formatStep(step));
    const group = `${typeof keyOfStep(step) === 'string'} ${path}`;
    this.#shapes.set(group, { steps, next: [...(this.#shapes.get(group)?.next ?? []), step] });
  }

  #addChecks(): void {
    const { sql, paths, usage, projection } = this.#setting;
    const { structures, follow, name } = sql.dialect;
    const checks: string[] = [];
    const inStructs = new Map<string, { route: Route; isObject: string; check: string }[]>();
    for (const { steps, next } of this.#shapes.values()) {
      const isByName = typeof keyOfStep(next[0]) === 'string';
      const isNested = structures && isByName && !projection.whole.has(pathText(steps)) && !paths.isReshaped(steps);
      const route = isNested ? this.#routeTo(steps) : undefined;
      const node = route ? follow(this.node(route.from), route.names) : this.node(steps);
      const check = paths.shapeCheck({ node, steps }, next, usage);
      if (!check) continue;
      if (route) {
        const [from, struct] = [this.node(route.from), this.#field(route)];
        const members = [...this.#structureAt(steps).keys()].map((member) => `${struct}.${name(member)} IS NOT NULL`);
        const isObject = `(${[`${struct} IS NULL`, ...members].join(' OR ')})`;
        inStructs.set(from, [...(inStructs.get(from) ?? []), { route, isObject, check }]);
      } else checks.push(check);
    }
    // A value that is no object gives a struct of NULLs. Only then is the text parsed again, to see if it is a list.
    for (const [from, nested] of inStructs) {
      const areObjects = nested.map(({ isObject }) => isObject).join('\n  AND ');
      const hasList = structures?.hasList(
        from,
        nested.map(({ route }) => route.names),
      ) as string;
      checks.push(
        cases(
          [
            [areObjects, 'true'],
            [hasList, nested.map(({ check }) => check).join('\n  AND ')],
          ],
          'true',
        ),
      );
    }
    checks.push(...this.#checks);
    [this.#shapes, this.#checks] = [new Map(), []];
    if (checks.length === 0) return;
    const all = checks.join('\nAND ');
    this.filter('checked', this.unchecked ? cases([[this.unchecked, 'true']], all) : all);
  }
}

export function selectOf(columns: string[], from: string): string {
  return `SELECT\n${indent(columns.join(',\n'))}\nFROM ${from}`;
}

const lastKey = (steps: Steps) => (steps.length > 0 ? keyOfStep(steps[steps.length - 1]) : undefined);

/** A word for what a path leads to: its last name. */
export function subjectOf(steps: Steps): string {
  return steps.map(keyOfStep).findLast((key) => typeof key === 'string') ?? 'doc';
}
