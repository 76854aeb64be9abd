import { mount, unmount } from 'svelte';
import Confirmation, { type Question } from './Confirmation.svelte';

/** Asks in a dialog, and resolves to whether the person agreed. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      void unmount(dialog);
      resolve(yes);
    };
    const dialog = mount(Confirmation, { target: document.body, props: { ...question, answer } });
  });
}
