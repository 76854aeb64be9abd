<script lang="ts" module>
  export interface Question {
    title: string;
    message: string;
    /** The label of the button that says yes: a verb. */
    action: string;
    /** The label of a second way to go on. */
    other?: string;
    danger?: boolean;
  }

  export type Choice = 'action' | 'other' | undefined;
</script>

<script lang="ts">
  import { t } from '../strings';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';

  let { title, message, action, other, danger, answer }: Question & { answer(chosen: Choice): void } = $props();
</script>

<Dialog {title} onclose={() => answer(undefined)}>
  <p>{message}</p>
  {#snippet footer()}
    <Button onclick={() => answer(undefined)}>{t.shell.cancel}</Button>
    {#if other}<Button onclick={() => answer('other')}>{other}</Button>{/if}
    <Button variant={danger ? 'danger' : 'primary'} onclick={() => answer('action')}>{action}</Button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
