import { t } from '../strings';
import { toast } from './toast.svelte';

/** Copies the text and says `done`, or else says that the browser refused. Resolves to whether it was copied. */
export async function copyText(text: string, done: string, tone: 'success' | 'warning' = 'success'): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done, { tone });
    return true;
  } catch {
    toast(t.shell.notCopied, { tone: 'danger' });
    return false;
  }
}
