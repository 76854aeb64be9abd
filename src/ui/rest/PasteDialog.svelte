<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import TextArea from '../controls/TextArea.svelte';
  import { t } from '../strings';

  interface Props {
    words: { title: string; label: string; hint: string; action: string };
    onsubmit(text: string): void;
    onclose(): void;
  }

  let { words, onsubmit, onclose }: Props = $props();
  let text = $state('');

  function submit() {
    onsubmit(text);
    onclose();
  }
</script>

<Dialog title={words.title} width={620} {onclose}>
  <Field label={words.label} hint={words.hint}><TextArea rows={10} bind:value={text} /></Field>
  {#snippet footer()}
    <Button onclick={onclose}>{t.shell.cancel}</Button>
    <Button variant="primary" disabled={text.trim() === ''} onclick={submit}>{words.action}</Button>
  {/snippet}
</Dialog>
