import { formatPath, memberStep } from '../../path/format';
import { WILDCARD, type Step } from '../../path/steps';
import { withOptions } from '../../recipe/edit/change';
import { columnNames, nameFrom, tableNames } from '../../recipe/edit/names';
import { foldName } from '../../recipe/names';
import type { ColumnRule, DynamicRule, Recipe, TableRule } from '../../recipe/schema';
import type { Structure } from '../structure';
import type { Profile } from '../suggestion';
import { childrenOf, columnsOf, hasColumns, lineagesOf, partsOf, type Part, type Plan, type Table } from './plan';
import { nameTables } from './table-names';

/** A table of the recipe with the table that it came from. `columnsOf(table.parts)` are its first columns, in order. */
export interface Written {
  table: Table;
  rule: TableRule;
}

/** Writes plans out as a recipe, the main tables of each first. */
export function toRecipe(
  plans: Plan[],
  { paged, read }: Profile,
  taken: string[],
): { recipe: Recipe; written: Written[] } {
  const names = tableNames(taken);
  const written = plans.flatMap((plan) => {
    const { root, mains, inputNames, files } = plan;
    const lineages = listedIn(plan);
    const given = nameTables(plan, lineages, names);
    // Records linked to their envelope would be read as one with it. So where each file has just one, its name links them.
    const linksToRoot = mains.includes(root) || (hasColumns(root) && root.count > inputNames.length);
    const namesFile = !paged && new Set(inputNames).size > 1;

    return lineages.map(([table, parent]): Written => {
      const isLinked = given.has(parent) && table.kind !== 'zip' && (parent !== root || linksToRoot);
      const columns = columnRules(table, namesFile && !isLinked);
      const options: Partial<TableRule> = {
        files: isLinked ? undefined : files,
        rows: pathOf('$', table.rows),
        header: table.header === true || (table.header && pathOf('$', table.header)),
        where: testOf(table),
        recurse: table.recurse && pathOf('@', table.recurse),
        parent: isLinked ? given.get(parent) : undefined,
        combine: table.kind === 'zip' ? 'zip' : undefined,
        columns,
        dynamic: dynamicRules(table, columns),
        write: table.write,
      };
      return { table, rule: withOptions<TableRule>({ name: given.get(table) as string }, options) };
    });
  });

  const isGuarded = plans.length > 1 || written.some(({ rule }) => rule.where);
  const options: Partial<Recipe> = {
    embedded: pathsWhere(plans, (structure) => structure.embedded !== undefined),
    lists: pathsWhere(plans, (structure) => (structure.embedded ?? structure).reshapedBy === 'lists'),
    unmatched: isGuarded ? 'dirty' : undefined,
    tables: written.map(({ rule }) => rule),
  };
  return { recipe: withOptions({ version: 1, ...read?.options } as Recipe, options), written };
}

/** The tables that the recipe needs, each with those above it. */
function listedIn({ root, mains }: Plan): Table[][] {
  const all = lineagesOf(root);
  const isListed = (table: Table) =>
    table !== root && !mains.includes(table) && !table.isAbsorbed && !isAllZipped(table);
  return [
    ...all.filter(([table]) => mains.includes(table)),
    ...all.filter(([table]) => isListed(table)),
    ...(!mains.includes(root) && hasColumns(root) ? [[root]] : []),
  ];
}

/** Such a table would have no column, and no linked table either. */
function isAllZipped(table: Table): boolean {
  const children = childrenOf(table);
  return !hasColumns(table) && children.length > 0 && children.every(({ kind }) => kind === 'zip');
}

/** Every place that the plans go through or read. */
export function placesOf(plans: Plan[]): Part[] {
  const tables = plans.flatMap(({ root }) => lineagesOf(root).map(([table]) => table));
  return tables.flatMap(({ way = [], parts }) => [...way, ...partsOf(parts)]);
}

function pathsWhere(plans: Plan[], test: (structure: Structure) => boolean): string[] | undefined {
  const places = placesOf(plans).filter(({ structure }) => structure && test(structure));
  return places.length > 0 ? [...new Set(places.map(({ steps }) => pathOf('$', steps)))] : undefined;
}

function testOf({ where = [] }: Table): string | undefined {
  return where.join(' && ') || undefined;
}

const pathOf = (root: '$' | '@', steps: Step[]) => formatPath({ root, steps });

function pathFrom(rows: Step[], { steps, isOutside }: Pick<Part, 'steps' | 'isOutside'>): string {
  return isOutside || steps.length < rows.length ? pathOf('$', steps) : pathOf('@', steps.slice(rows.length));
}

/** A rule for each of `columnsOf(table.parts)`, in order, and then any that the input does not supply. */
function columnRules(table: Table, namesFile: boolean): ColumnRule[] {
  const { parts, rows } = table;
  const columns = columnsOf(parts);
  const wanted = (part: Part) => part.name ?? nameFrom(part.keys);
  // A field that already has a good name keeps it, whatever flattens to the same.
  const hasGoodName = (part: Part) => part.keys.length === 1 && wanted(part) === part.keys[0];
  const rank = (part: Part) => (part.isOutside ? 3 : part.takesKey ? 0 : hasGoodName(part) ? 1 : 2);
  const names = columnNames();
  const claimed = new Map(
    columns.toSorted((a, b) => rank(a) - rank(b)).map((part) => [part, names.claim(wanted(part))]),
  );

  const rules = columns.map((part) =>
    withOptions<ColumnRule>(
      { name: claimed.get(part) as string, path: part.path ?? pathFrom(rows, part) },
      { take: part.takesKey ? 'key' : part.path ? 'first' : undefined, type: typeOf(part.structure) },
    ),
  );
  if (!hasColumns(table)) {
    rules.push(
      rows.length > 0 ? { name: 'position', path: '@', take: 'key' } : { name: 'position', variable: 'position' },
    );
  }
  if (namesFile && !table.write) rules.push({ name: names.claim('source', 'source_file'), variable: 'source' });
  return rules;
}

function typeOf(structure: Structure | undefined): ColumnRule['type'] {
  return structure?.numeric ?? (structure?.iso && (structure.iso === 'date' ? 'date' : 'timestamp'));
}

/** Each rule has a prefix that begins no other column's name, so that no key, now or later, can clash. */
function dynamicRules({ parts, rows }: Table, columns: ColumnRule[]): DynamicRule[] | undefined {
  const used = columns.map(({ name }) => foldName(name));
  const prefixes: string[] = [];
  const isFree = (prefix: string) =>
    !used.some((name) => name.startsWith(prefix)) && !prefixes.some((other) => prefix.startsWith(other));
  const rules = partsOf(parts).flatMap(({ pairs, keys, steps, isOutside }): DynamicRule | [] => {
    if (!pairs) return [];
    const name = nameFrom(keys).replace(/^_+/, '');
    let prefix = `${name}_`;
    for (let number = 2; !isFree(foldName(prefix)); number++) prefix = number === 2 ? `${name}2_` : `pairs${number}_`;
    used.push(foldName(prefix));
    prefixes.push(foldName(prefix));
    const path = pathFrom(rows, { steps: [...steps, WILDCARD], isOutside });
    return { path, key: `@${memberStep(pairs.key)}`, value: `@${memberStep(pairs.value)}`, prefix, type: 'auto' };
  });
  return rules.length > 0 ? rules : undefined;
}
