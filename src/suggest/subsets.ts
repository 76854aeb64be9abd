/** The parts of an input that some tables read and others do not: the files of one glob, or the records of one type. */
import type { Input } from '../json/input';
import { formatPath } from '../path/format';
import { globMatcher } from '../path/glob';
import { parsePath } from '../path/parse';
import { ProblemError } from '../problem/problem';
import { ancestorsOf } from '../recipe/links';
import { rowsSteps } from '../recipe/rows-path';
import type { Recipe, TableRule } from '../recipe/schema';
import { globsFor } from './file-shapes';
import { changeAt, withLists } from './lists';
import { variantName, variantTest } from './plan/split';
import { selectionOf } from './seen';
import { combine, type Structure, type Subset } from './structure';
import type { Profile, Split } from './suggestion';
import { readVariants } from './variants';

/** The structure of each such part. Types take another reading of the files that have them. */
export async function subsetsOf(
  profile: Profile,
  recipe: Recipe,
  inputs: () => AsyncIterable<Input>,
  signal?: AbortSignal,
): Promise<Subset[]> {
  const subsets: Subset[] = [];
  const { lists, tables } = recipe;
  const filesOf = (table: TableRule) => selectionOf(recipe, table).files;
  for (const files of new Set(tables.map(filesOf))) {
    const matches = matcherOf(files);
    const shapes = (profile.shapes ?? [profile]).filter(({ names }) => names.some(matches));
    if (shapes.length === 0) continue;
    const whole = withLists(combine(shapes.map(({ structure }) => structure)), lists);

    const tested = tables.filter((table) => filesOf(table) === files && fieldTestedBy(table));
    const [first] = tested.filter((table) => !ancestorsOf(recipe, table).some(fieldTestedBy));
    const by = first && fieldTestedBy(first);
    // One table that tests a field is a filter. Several, or a guard against other values, are a split.
    if (!by || (recipe.unmatched !== 'dirty' && tested.filter((table) => fieldTestedBy(table) === by).length < 2)) {
      if (files !== undefined) subsets.push({ files, structure: whole });
      continue;
    }
    const rows = formatPath({ root: '$', steps: rowsSteps(first) });
    const names = new Set(profile.names.filter(matches));
    const variants = await readVariants(inputs(), { records: rows, by, lists, names }, signal).catch((error) => {
      // Records that cannot be told apart are still compared as a whole.
      if (error instanceof ProblemError) return [];
      throw error;
    });
    subsets.push(...typesIn(whole, { records: rows, by, variants }, files));
  }
  return recipe.unmatched === 'dirty' ? [...subsets, ...untakenShapes(profile, tables.map(filesOf))] : subsets;
}

/** The input as it would be with the records of just one type, for each type. */
export function typesIn(whole: Structure, { records: rows, by, variants }: Split, files?: string): Subset[] {
  return variants.map(({ value, structure }) => ({
    files,
    type: { name: variantName(by, value), rows, where: variantTest(by, value) },
    structure: changeAt(whole, parsePath(rows).steps, () => structure),
  }));
}

/** The shapes of file that no table reads. */
function untakenShapes({ shapes = [] }: Profile, globs: (string | undefined)[]): Subset[] {
  const takers = globs.map(matcherOf);
  const ownGlobs = globsFor(shapes);
  return shapes.flatMap(({ structure, names }, index) =>
    takers.some((takes) => names.some(takes)) ? [] : { files: ownGlobs[index], names, structure },
  );
}

const matcherOf = (glob?: string) => (glob !== undefined && globMatcher(glob)) || (() => true);

const fieldTestedBy = ({ where = '' }: TableRule) => /^(@[^=!&|<>]+) == /.exec(where)?.[1];
