import { findMistakes } from '../../recipe/validate';
import { work } from '../state/work.svelte';
import { word } from '../strings';

const mistakes = $derived(findMistakes(work.recipe).filter(({ at }) => at[0] === 'source'));

/** What is wrong with an option of the source, such as `paging.start`, or with anything inside it. */
export function mistakeAt(option: string): string | undefined {
  const mistake = mistakes.find(({ at }) => `${at.slice(1).join('.')}.`.startsWith(`${option}.`));
  return mistake && word(mistake.problem);
}
