import { mount, unmount, type Component } from 'svelte';
import Confirmation, { type Question } from './Confirmation.svelte';

/** Shows a dialog until it calls its `answer`, and resolves to that. */
export function ask<Props extends object, Answer>(
  Dialog: Component<Props & { answer(given: Answer): void }>,
  props: Props,
): Promise<Answer> {
  return new Promise((resolve) => {
    const answer = (given: Answer) => {
      void unmount(dialog);
      resolve(given);
    };
    const dialog = mount(Dialog, { target: document.body, props: { ...props, answer } });
  });
}

/** Asks in a dialog, and resolves to whether the person agreed. */
export const confirm = (question: Question): Promise<boolean> => ask(Confirmation, question);
