import { mount, unmount, type Component } from 'svelte';
import Confirmation, { type Choice, type Question } from './Confirmation.svelte';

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

export const choose = (question: Question): Promise<Choice> => ask(Confirmation, question);

/** Asks in a dialog, and resolves to whether the person agreed. */
export const confirm = async (question: Question): Promise<boolean> => (await choose(question)) === 'action';
