import { toastError } from '../controls/toast.svelte';

/** Click handlers for actions whose code is loaded when one is first wanted. They report what goes wrong. */
function lazily<Actions>(load: () => Promise<Actions>) {
  return (act: (actions: Actions) => unknown) => () => load().then(act).catch(toastError);
}

export const projectAction = lazily(() => import('./project-actions'));
export const recipeAction = lazily(() => import('./recipe-actions'));
