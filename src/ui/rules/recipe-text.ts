import { parseJson } from '../../json/parse';
import { problemOf, type Mistake, type Problem } from '../../problem/problem';
import type { Project } from '../../project/project.svelte';
import type { Recipe } from '../../recipe/schema';
import type { Span } from '../editor/options';
import { optionSpans } from './option-span';

export interface Fault extends Span {
  problem: Problem;
}

/** A recipe as a person would lay it out: each column or dynamic rule on one line. */
export function recipeText(recipe: Recipe): string {
  return JSON.stringify(recipe, null, 2).replace(
    /^ {8}\{\n[^]*?\n {8}\}/gm,
    (rule) => `        ${rule.trim().replace(/\n */g, ' ')}`,
  );
}

/** The recipe in a text, if it is valid, or else all that is wrong with it. */
export async function readRecipe(project: Project, text: string): Promise<{ recipe?: Recipe; faults: Fault[] }> {
  const { callSample } = project;
  try {
    parseJson(text);
  } catch (error) {
    const problem = problemOf(error);
    const from = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, problem.place?.offset)).length;
    return { faults: [{ problem, from, to: from + 1 }] };
  }
  const recipe: unknown = JSON.parse(text);
  const mistakes: Mistake[] = await callSample('findMistakes', recipe);
  if (mistakes.length === 0) return { recipe: recipe as Recipe, faults: [] };
  const spans = optionSpans(
    text,
    mistakes.map(({ at }) => at),
  );
  return { faults: mistakes.map(({ problem }, index) => ({ problem, ...spans[index] })) };
}
