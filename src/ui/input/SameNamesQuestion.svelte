<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { t } from '../strings';

  let { names, answer }: { names: string[]; answer(chosen?: 'replace' | 'keep'): void } = $props();
  const words = $derived(t.shell.sameNames);
</script>

<Dialog title={words.title(names.length)} onclose={() => answer()}>
  <p>{words.question(names)}</p>
  {#snippet footer()}
    <Button onclick={() => answer()}>{t.shell.cancel}</Button>
    <Button onclick={() => answer('keep')}>{words.keep}</Button>
    <Button variant="primary" onclick={() => answer('replace')}>{words.replace}</Button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
