import { SvelteSet } from 'svelte/reactivity';
import { wordError } from '../strings';
import type { Action } from './action';
import type { Tone } from './Notice.svelte';

interface Toast {
  message: string;
  tone?: Tone;
  action?: Action;
}

const SHOWN_MS = 6000;

export const toasts = new SvelteSet<Toast>();

/** Shows a short message in a corner. A `danger` one stays until it is dismissed. */
export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  const shown = { message, ...options };
  for (const other of toasts) if (other.message === message) toasts.delete(other);
  toasts.add(shown);
  if (options.tone !== 'danger') setTimeout(() => toasts.delete(shown), SHOWN_MS);
}

export function toastError(error: unknown): void {
  toast(wordError(error), { tone: 'danger' });
}
