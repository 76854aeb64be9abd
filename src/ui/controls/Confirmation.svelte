<script lang="ts" module>
  export interface Question {
    title: string;
    message: string;
    /** The label of the button that says yes: a verb. */
    action: string;
    danger?: boolean;
  }
</script>

<script lang="ts">
  import { t } from '../strings';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';

  let { title, message, action, danger, answer }: Question & { answer(yes: boolean): void } = $props();
</script>

<Dialog {title} onclose={() => answer(false)}>
  <p>{message}</p>
  {#snippet footer()}
    <Button onclick={() => answer(false)}>{t.shell.cancel}</Button>
    <Button variant={danger ? 'danger' : 'primary'} onclick={() => answer(true)}>{action}</Button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
