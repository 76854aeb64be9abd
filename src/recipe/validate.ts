import { config, type core } from 'zod/mini';
import { problem, ProblemError, type Mistake, type Problem } from '../problem/problem';
import { checkSource } from './check-source';
import { checkPath, checkTables } from './check-tables';
import { recipeSchema, type Recipe } from './schema';

// Without this, zod would probe for `eval`, which the page's Content-Security-Policy reports.
config({ jitless: true });

/** The recipe, if it is valid. Throws a ProblemError about its first mistake. */
export function validRecipe(given: unknown): Recipe {
  const [mistake] = findMistakes(given);
  if (mistake) throw new ProblemError(problem('badRecipe', { option: optionName(mistake.at), cause: mistake.problem }));
  return given as Recipe;
}

export function findMistakes(given: unknown): Mistake[] {
  const parsed = recipeSchema.safeParse(given, { reportInput: true });
  if (!parsed.success) return parsed.error.issues.flatMap(mistakesOf);
  const recipe = given as Recipe;
  return [
    ...(['embedded', 'lists'] as const).flatMap((option) =>
      (recipe[option] ?? []).flatMap((path, index) => checkPath(path, [option, index], '$')),
    ),
    ...checkEncoding(recipe),
    ...checkTables(recipe),
    ...checkSource(recipe),
  ];
}

/** `tables[0].columns[2].path` */
export function optionName(at: Mistake['at']): string {
  return at.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

function checkEncoding({ encoding }: Recipe): Mistake[] {
  try {
    new TextDecoder(encoding);
    return [];
  } catch {
    return [{ at: ['encoding'], problem: problem('recipeEncoding', { encoding: String(encoding) }) }];
  }
}

function mistakesOf(issue: core.$ZodIssue): Mistake[] {
  const at = issue.path as Mistake['at'];
  if (issue.code !== 'unrecognized_keys') return [{ at, problem: problemOfIssue(issue) }];
  return issue.keys.map((option) => ({ at: [...at, option], problem: problem('unknownOption', { option }) }));
}

function problemOfIssue(issue: core.$ZodIssue): Problem {
  const option = String(issue.path.at(-1) ?? 'recipe');
  if (issue.input === undefined) return problem('optionRequired', { option });
  if (issue.code === 'too_small' && issue.origin !== 'number') return problem('optionEmpty', { option });
  const found =
    typeof issue.input === 'object' && issue.input ? (Array.isArray(issue.input) ? '[…]' : '{…}') : String(issue.input);
  return problem('optionValue', { option, found: found.slice(0, 60), allowed: allowedBy(issue).join(', ') });
}

function allowedBy(issue: core.$ZodIssue): string[] {
  if (issue.code === 'invalid_value') return issue.values.map((value) => JSON.stringify(value));
  if (issue.code === 'invalid_type') return [issue.expected === 'record' ? 'object' : issue.expected];
  if (issue.code === 'too_small') return [`${issue.inclusive ? '≥' : '>'} ${issue.minimum}`];
  if (issue.code === 'too_big') return [`≤ ${issue.maximum}`];
  if (issue.code !== 'invalid_union') return [];
  const { options } = issue as { options?: unknown[] };
  return (
    options?.map((option) => JSON.stringify(option)) ?? [
      ...new Set(issue.errors.flatMap(([first]) => allowedBy(first))),
    ]
  );
}
