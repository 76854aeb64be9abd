import { problem, type Fix, type Problem } from '../../problem/problem';
import { ancestorsOf, topOf } from '../links';
import { foldName } from '../names';
import type { Recipe, TableRule } from '../schema';

export function setAsideOnce(): Fix {
  return { label: problem('fixSetAside'), changes: [{ at: ['maxDirty'], value: null }], once: true };
}

/** The change to the recipe that would let a run go on where writing stopped it, if there is one. */
export function fixFor({ code, details }: Problem, recipe: Recipe): Fix | undefined {
  if (code === 'tooManyDirty') {
    // A fix for the dirty row's own cause keeps the row, so it comes first.
    const { fix } = details.cause as Problem;
    return fix ?? setAsideOnce();
  }
  const isAboutKey = code === 'keyNotStored' || code === 'keyRespelt' || code === 'keyMadeOtherwise';
  const wouldEmpty = code === 'wouldEmptyTable' || code === 'onlyEmptyRows';
  if (!isAboutKey && !wouldEmpty && code !== 'notOurTable' && code !== 'othersTable') return;
  const table = recipe.tables.find(({ name }) => foldName(name) === foldName(details.table)) as TableRule;
  const descendants = recipe.tables.filter((other) => ancestorsOf(recipe, other).includes(table));
  const about = { table: table.name };
  const setWrite = (rule: TableRule, write: TableRule['write']) => ({
    at: ['tables', recipe.tables.indexOf(rule), 'write'],
    value: write,
  });

  if (isAboutKey) {
    const replacing = [table, ...descendants].filter(({ write }) => write);
    const changes = replacing.map((rule) => setWrite(rule, rule.write?.force ? { force: true } : undefined));
    const replace = { label: problem('fixReplaceInstead', about), changes, once: true };
    if (code !== 'keyMadeOtherwise') return replace;
    const withStoredKeys = (value: 'keep' | 'remake') => ({
      label: problem(value === 'keep' ? 'fixKeepKeys' : 'fixRemakeKeys'),
      changes: [{ at: ['tables', recipe.tables.indexOf(table), 'write', 'storedKeys'], value }],
      once: true,
    });
    const others = { ...replace, or: withStoredKeys('keep') };
    return details.canRemake ? { ...withStoredKeys('remake'), or: others } : others;
  }
  const forced = setWrite(table, { ...table.write, force: true });
  if (wouldEmpty) return { label: problem('fixEmpty', about), changes: [forced], once: true };
  // Linked tables inherit `force`. Another recipe's go with their parent, but one made by hand is asked about by itself.
  const spared =
    code === 'notOurTable' ? descendants.map((rule) => setWrite(rule, { force: false, ...rule.write })) : [];
  const top = topOf(recipe, table);
  const append = { label: problem('fixAppend'), changes: [setWrite(top, { ...top.write, mode: 'append' })] };
  return { label: problem('fixReplace', about), changes: [forced, ...spared], once: true, or: append };
}
