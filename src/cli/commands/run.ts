import type { Database } from '../../database/database';
import type { Variables } from '../../json/input';
import { fail, problem } from '../../problem/problem';
import type { Recipe } from '../../recipe/schema';
import { validRecipe } from '../../recipe/validate';
import { reportOfError, run, wordReport, type Report } from '../../run';
import { readRecipeFile } from '../../storage/recipe-file';
import { changeDatabase, readDatabase } from '../database-file';
import { nodeHost, secretsFor, threadPool } from '../host';
import { openFile, openInputs } from '../inputs';
import { exitCodeFor, language, print, showProgress, tell, tellFailure, tellWarning } from '../terminal';

interface RunOptions {
  db: string;
  var?: Record<string, string>;
  dryRun?: boolean;
  json?: boolean;
}

/** Input of this size is sure to need the extract workers, which can then start while the database is read. */
const WARM_POOL_BYTES = 4 << 20;
const DIRTY_ROWS_SHOWN = 5;

export async function runCommand(recipePath: string, paths: string[], options: RunOptions): Promise<void> {
  const report = await load(recipePath, paths, options).catch((error) => reportOfError(error));
  tellReport(report, options);
  if (options.json) await print([JSON.stringify(wordReport(report, language), null, 2), '\n']);
  if (report.status !== 'done') process.exitCode = exitCodeFor(report.error);
}

async function load(recipePath: string, paths: string[], { db, var: given = {}, dryRun }: RunOptions): Promise<Report> {
  const recipe = validRecipe(await readRecipeFile(await openFile(recipePath, recipePath)));
  const variables = variablesFor(recipe, given);
  const input = paths.length > 0 ? await openInputs(paths) : undefined;
  const request = { recipe, input, variables, secrets: secretsFor(recipe.source), dryRun, language };
  const pool = threadPool();

  async function runOn(database: Database): Promise<Report> {
    const report = await run(nodeHost(database, pool), request, { onProgress: showProgress });
    if (report.status !== 'done' || !input) return report;
    const unread = await (await import('../../run/unread-fields')).noticeOfUnread(recipe, input);
    if (unread) tell(unread);
    return report;
  }

  try {
    if (input?.some(({ size }) => size > WARM_POOL_BYTES)) pool.warm();
    if (dryRun) return await runOn(await readDatabase(db));
    return await changeDatabase(db, async (database, save) => {
      const report = await runOn(database);
      pool.close();
      if (report.status === 'done') await save();
      return report;
    });
  } finally {
    pool.close();
  }
}

/** A value is text, unless the recipe's own is a number or a flag. A misspelt name would silently leave that one in force. */
function variablesFor({ tables, source, variables = {} }: Recipe, given: Record<string, string>): Variables {
  const words = new Set(JSON.stringify([tables, source]).match(/[\p{L}\d_]+/gu));
  const entries = Object.entries(given).map(([name, text]) => {
    const isUsed = Object.hasOwn(variables, name) || name.split(/[^\p{L}\d_]+/u).every((word) => words.has(word));
    if (!isUsed) fail('unusedVariable', { name });
    const type = typeof variables[name];
    if (type === 'boolean' && /^(true|false)$/.test(text)) return [name, text === 'true'];
    if (type !== 'number' || !/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return [name, text];
    return [name, text.includes('.') || Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text)];
  });
  return Object.fromEntries(entries);
}

function tellReport({ status, error, warnings, tables, dirty, dirtyRows }: Report, { db, dryRun }: RunOptions): void {
  warnings.forEach(tellWarning);
  if (error) tellFailure(error);
  if (status !== 'done') return tell(problem('fileUnchanged', { path: db }));
  for (const [table, counts] of Object.entries(tables)) tell(problem('tableOutcome', { table, counts: { ...counts } }));
  if (dirty > 0) tell(problem('dirtyRowCount', { count: dirty }));
  for (const { reason, record, ...where } of dirtyRows.slice(0, DIRTY_ROWS_SHOWN)) {
    tell(problem('dirtyRowAt', { ...where, cause: reason }));
  }
  if (dryRun) tell(problem('fileUnchanged', { path: db }));
}
