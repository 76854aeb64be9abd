import { mistakes } from '../rules/mistakes.svelte';

/** What is wrong with an option of the source, such as `paging.start`, or with anything inside it. */
export function mistakeAt(option: string): string | undefined {
  return mistakes.at('source', ...option.split('.'));
}
