/** What an input has in the place of something that a recipe reads and did not find. */
import type { Input } from '../json/input';
import { formatPath } from '../path/format';
import { parsePath } from '../path/parse';
import { childStep, isPlural, type Step } from '../path/steps';
import { failWithFix, problem, type Fix, type Problem } from '../problem/problem';
import { bareName } from '../recipe/edit/header-names';
import { fullSteps, rowsSteps } from '../recipe/rows-path';
import type { Recipe } from '../recipe/schema';
import { withLists } from './lists';
import { reach } from './reach';
import { opened, type Structure } from './structure';
import { survey } from './survey';
import { unreadFields } from './unread';

type Steps = readonly Step[];

const structureOf = async (input: Input, { lists }: Recipe) =>
  withLists((await survey([input])).profile.structure, lists);

/** Names the list of records, or the error message, that an input has in place of all these tables' lists. */
export async function whyNoRecords(
  input: Input,
  recipe: Recipe,
  tables: { rows: Steps }[],
): Promise<Problem | undefined> {
  const structure = await structureOf(input, recipe);
  const lists = tables.map(({ rows }) => rows.slice(0, rows.findIndex(isPlural)));
  const isThere = (steps: Steps) => reach(structure, steps).some(({ count, kinds }) => count > (kinds.null ?? 0));
  if (lists.some(isThere)) return undefined;
  const other = unreadFields(structure, recipe).find(({ path }) => /\[\*\].|^\$\.(errors?|message)\b/i.test(path));
  const path = formatPath({ root: '$', steps: lists[0] });
  return other && problem('listNotThere', { source: input.name, path, found: other.path });
}

/**
 * Stops if, where the path of one of these columns breaks off, every record has a field that no rule reads: one with a
 * name like the old, or no more of them than have gone.
 */
export async function refuseRenamedFields(input: Input, recipe: Recipe, index: number, gone: number[]): Promise<void> {
  const structure = await structureOf(input, recipe);
  const { name: table, columns = [] } = recipe.tables[index];
  const rows = rowsSteps(recipe.tables[index]);
  const unread = new Set(
    unreadFields(structure, recipe).flatMap(({ path }) => placesAlong(structure, parsePath(path).steps)),
  );
  const read = new Set(
    recipe.tables.flatMap((each) =>
      (each.columns ?? []).flatMap(({ path }) =>
        path ? placesAlong(structure, fullSteps(path, rowsSteps(each))) : [],
      ),
    ),
  );
  const breaks = gone.flatMap((column) => {
    const steps = fullSteps(columns[column].path as string, rows);
    const at = steps.findIndex((_, end) => reach(structure, steps.slice(0, end + 1)).length === 0);
    const names = steps[at]?.selectors.flatMap((selector) => (selector.kind === 'name' ? selector.name : [])) ?? [];
    const [holder] = reach(structure, steps.slice(0, at));
    return names.length > 0 && at >= rows.length ? { column, steps, at, names, holder: opened(holder) } : [];
  });

  const changes: Fix['changes'] = [];
  const renames = new Map<string, string>();
  for (const { column, steps, at, names, holder } of breaks) {
    const standIns = [...(holder.members ?? [])]
      .filter(
        ([, member]) =>
          unread.has(member) &&
          !read.has(member) &&
          member.count >= (holder.kinds.object ?? 0) - Number(Boolean(input.truncated)),
      )
      .map(([name]) => name);
    const goneHere = [...new Set(breaks.flatMap((each) => (each.holder === holder ? each.names[0] : [])))];
    const [old] = names;
    const renamed =
      standIns.find((name) => bareName(name) === bareName(old)) ??
      standIns.find((name) => areAlike(name, old)) ??
      (standIns.length === goneHere.length ? standIns[goneHere.indexOf(old)] : undefined);
    const { take = 'value', path = '' } = columns[column];
    if (renamed === undefined) continue;
    renames.set(old, renamed);
    // Files with the old name may still come, so the column takes whichever it finds.
    const mayTakeFirst = take === 'value' && !steps.slice(rows.length).some(isPlural);
    const selectors = [...(mayTakeFirst || take === 'first' ? names : []), renamed].flatMap(
      (name) => childStep(name).selectors,
    );
    const changed = steps.with(at, { descends: false, selectors });
    const option = ['tables', index, 'columns', column];
    const { root } = parsePath(path);
    changes.push({
      at: [...option, 'path'],
      value: formatPath({ root, steps: changed.slice(root === '@' ? rows.length : 0) }),
    });
    if (mayTakeFirst) changes.push({ at: [...option, 'take'], value: 'first' });
  }
  if (renames.size === 0) return;
  const [missing, found] = [[...renames.keys()], [...renames.values()]];
  failWithFix(problem('fieldRenamed', { source: input.name, table, missing, unread: found }), {
    label: problem('fixReadRenamed', { name: missing.join(', '), renamed: found.join(', ') }),
    changes,
    or: {
      label: problem('fixLeaveEmpty', { missing }),
      changes: gone.map((column) => ({ at: ['tables', index, 'columns', column, 'missing'], value: 'null' })),
    },
  });
}

/** One name has all the words of the other: `price` and `unitPrice`. */
function areAlike(one: string, other: string): boolean {
  const wordsOf = (name: string) =>
    name
      .split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u)
      .map(bareName)
      .filter(Boolean);
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}

const placesAlong = (structure: Structure, steps: Steps) =>
  steps.flatMap((_, at) => reach(structure, steps.slice(0, at + 1)));
