import { usagesOf } from '../extract/shapes';
import type { SqliteLoader } from '../extract/formulas/load';
import { streamedOrWhole } from '../extract/stream/duplicates';
import { formatNamed, isNamedLog } from '../input/kinds';
import { readInputs } from '../input/read';
import { startsWith } from '../path/format';
import { loadPatternsFor } from '../path/pattern';
import { WILDCARD } from '../path/steps';
import type { Unsupported } from '../problem/messages/compile';
import { fail } from '../problem/problem';
import { inputOptionsOf } from '../recipe/input-options';
import { BUILT_IN_VARIABLES } from '../recipe/names';
import type { Recipe } from '../recipe/schema';
import { planOf, type Plan } from '../rows/plan';
import { KEPT_LINE_BREAK, type EngineDialect, type FileLayout } from './dialect';
import { duckdb } from './duckdb';
import { resolveHeaders, type ExpectedHeader } from './header';
import { Paths } from './paths';
import { QueryProjection } from './query';
import { sampleOf, startOfInput, type Sample } from './sample';
import { spark } from './spark';
import { commentOf, Identifiers, Sql } from './sql';
import { TableScript } from './table';
import type { Target } from './targets';
import { otherWrapperIn, UNWRAP_MONGODB } from './unwrap';

const DIALECTS: Record<Target, EngineDialect> = { duckdb, spark };

const NEW_TABLES_NOTE = [
  '',
  'The recipe appends or upserts, but this script only creates tables. It fails if one that it does not replace exists.',
  'To add to a stored table, run the script in an empty database or schema, then INSERT or MERGE from its table.',
];

export interface Compilation {
  recipe: Recipe;
  /** The sample. */
  input: string | Blob | Blob[];
  to: Target;
  /** The glob of the files that the script reads. */
  from: string;
}

/** A script that makes a valid recipe's tables in another engine. Throws a ProblemError for what that cannot do just so. */
export async function compileRecipe(
  { recipe, input, to, from }: Compilation,
  { sqlite, signal }: { sqlite: SqliteLoader; signal?: AbortSignal },
): Promise<string> {
  await loadPatternsFor(recipe);
  const dialect = DIALECTS[to];
  const sql = new Sql(dialect);
  const named = planOf(recipe);
  refuseOptions(sql, recipe, named);
  const options = inputOptionsOf(recipe);
  for await (const file of readInputs(input, { ...options, unwrap: undefined }, { signal })) {
    if (file.format === 'csv' || (isNamedLog(file.name) && !recipe.format)) sql.refuse(['format'], 'notJson');
    const wrapper = recipe.unwrap && otherWrapperIn(await startOfInput(file));
    if (wrapper) sql.refuse(['unwrap'], 'wrapper', { text: wrapper });
  }

  const variables = { loadedAt: new Date().toISOString(), ...recipe.variables };
  const inputs = () => readInputs(input, options, { signal });
  const { plan, headers } = await streamedOrWhole((whole) =>
    resolveHeaders(sql, recipe, named, inputs, { sqlite, signal, whole }),
  );
  const sample = await streamedOrWhole((whole) => sampleOf(plan, inputs, variables, { sqlite, signal, whole }));
  const isLines = recipe.format === 'lines' || (!recipe.format && formatNamed(from) === 'lines');
  const layout = isLines ? 'lines' : sample.layout;
  if (!dialect.layouts.includes(layout)) sql.refuse(['format'], 'concatenated');

  function write(as: FileLayout): { script: string; projections: QueryProjection[] } {
    const projections = plan.tables.map(() => new QueryProjection());
    const writeOnce = () => scriptOf(dialect, { recipe, plan, sample, headers, projections, from, layout: as });
    // Writing the script fills in the projections, which may change how it is written.
    let script = writeOnce();
    for (let before = ''; script !== before; script = writeOnce()) before = script;
    return { script, projections };
  }

  const isReshaped = recipe.unwrap || [...plan.embedded, ...plan.lists].some((steps) => steps.length < 2);
  const isOneList =
    layout === 'single' && !sample.keyed.has('$[*]') && plan.tables.every(({ rows }) => startsWith(rows, [WILDCARD]));
  if (isOneList && !isReshaped && dialect.layouts.includes('elements')) {
    const { script, projections } = write('elements');
    if (!projections.some(({ whole, keys }) => whole.has('$') || keys.has('$[*]'))) return script;
  }
  return write(layout).script;
}

/** Refuses what no script does, whatever the sample. */
function refuseOptions(sql: Sql, recipe: Recipe, { tables, queries }: Plan): void {
  const { source, maxDirty = 0, encoding = 'utf-8', format, csv, repair, unwrap = 'mongodb', variables = {} } = recipe;
  if (source) sql.refuse(['source'], 'source');
  if (maxDirty !== 0) sql.refuse(['maxDirty'], 'maxDirty', { isRemovable: true });
  const others: [option: string, isSet: unknown, Unsupported][] = [
    ['encoding', !/^utf-?8$/i.test(encoding), 'encoding'],
    ['format', format === 'csv' || format === 'log', 'notJson'],
    ['csv', csv, 'notJson'],
    ['repair', repair, 'repair'],
    ['unwrap', unwrap !== 'mongodb', 'unwrap'],
  ];
  for (const [option, isSet, why] of others) if (isSet) sql.refuse([option], why);
  for (const { recipeIndex } of queries) sql.refuse(['tables', recipeIndex, 'query'], 'query');
  for (const { recipeIndex, recurse, where, mode, columns } of tables) {
    if (recurse && (where || mode.kind === 'upsert' || mode.kind === 'sync'))
      sql.refuse(['tables', recipeIndex, 'recurse'], 'treeOptions');
    const dynamicKey = mode.kind === 'upsert' && mode.keys.find((key) => !columns.some(({ name }) => name === key));
    if (dynamicKey) sql.refuse(['tables', recipeIndex, 'write', 'keys'], 'dynamicKey', { text: dynamicKey });
    for (const { name, variable } of columns) {
      const isKnown =
        variable === undefined || Object.hasOwn(variables, variable) || BUILT_IN_VARIABLES.includes(variable);
      if (!isKnown) fail('unknownColumnVariable', { variable, column: name });
    }
  }
}

interface Script extends Pick<Compilation, 'recipe' | 'from'> {
  plan: Plan;
  sample: Sample;
  headers: (ExpectedHeader | undefined)[];
  projections: QueryProjection[];
  layout: FileLayout;
}

function scriptOf(
  dialect: EngineDialect,
  { recipe, plan, sample, headers, projections, from, layout }: Script,
): string {
  const sql = new Sql(dialect);
  const relationNames = new Identifiers(plan.tables.map(({ name }) => name));
  const { statements: reading, documents } = dialect.begin(from, layout, (name) => relationNames.claim('', name));
  const paths = new Paths(sql, plan, recipe.unwrap && UNWRAP_MONGODB);
  const variables = recipe.variables ?? {};
  const setting = {
    sql,
    paths,
    plan,
    sample,
    headers,
    variables,
    layout,
    usages: usagesOf(plan),
    projections,
    documents,
    relationNames,
  };
  const tables: TableScript[] = [];
  plan.tables.forEach(({ parent }, index) => tables.push(new TableScript(setting, index, tables[parent ?? -1])));
  // A table's checks may ask for more of its parent, so the children end first.
  const written = tables
    .toReversed()
    .map((table) => table.statements())
    .reverse();
  const work = written.flatMap((each) => each.work);
  const outputs = tables.map(({ output }) => output);
  const drop = (names: string[]) => names.map(dialect.dropWorkTable);
  const workNames = work.map(({ name }) => name);

  const readsClock = plan.tables.some(({ columns }) => columns.some(({ variable }) => variable === 'loadedAt'));
  const header = [
    `Compiled from a Rowsmith recipe, for ${dialect.usage}`,
    'A value that does not fit its column stops the script, and the tables stay as they were.',
    '',
    `Input: ${from} (${layout === 'lines' ? 'JSON Lines' : 'JSON'})`,
    'Output:',
    ...outputs.map(({ name, isReplaced }) => `  ${name} (${isReplaced ? 'replaced' : 'must not exist yet'})`),
    ...(outputs.every(({ isReplaced }) => isReplaced) ? [] : NEW_TABLES_NOTE),
  ];
  const sections: [title: string, statements: string[]][] = [
    ['Input', [...reading, ...(readsClock ? [dialect.now.statement] : [])]],
    ['Functions', sql.definitions],
    [
      'Work tables',
      [
        ...drop([...workNames, ...(dialect.drafts ? outputs.map(({ draft }) => draft) : [])]),
        ...work.map(({ statement }) => statement),
      ],
    ],
    [
      'Tables',
      [
        ...dialect.beforeOutputs,
        ...written.map(({ output }) => output),
        ...dialect.afterOutputs(outputs),
        ...drop(workNames),
      ],
    ],
  ];
  const body = sections.flatMap(([title, statements]) =>
    statements.length > 0 ? `-- ==== ${title} ====\n\n${laidOut(statements)}` : [],
  );
  return `${[header.map((line) => commentOf(line).trimEnd()).join('\n'), ...body].join('\n\n')}\n`.replaceAll(
    KEPT_LINE_BREAK,
    '\n',
  );
}

/** A blank line stands around each statement of several lines. */
function laidOut(statements: string[]): string {
  const isLong = (statement = '') => statement.includes('\n');
  return statements
    .map(
      (statement, index) =>
        `${index > 0 && (isLong(statement) || isLong(statements[index - 1])) ? '\n' : ''}${statement};`,
    )
    .join('\n');
}
