<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { t } from '../strings';

  interface Props {
    title: string;
    name: string;
    onrename(name: string): void;
    onclose(): void;
  }

  let { title, name, onrename, onclose }: Props = $props();
  const form = $props.id();
  let typed = $state(untrack(() => name));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    onrename(typed.trim());
    onclose();
  }
</script>

<Dialog {title} {onclose} width={380}>
  <form id={form} {onsubmit}>
    <Field label={t.project.name}>
      <TextInput bind:value={typed} maxlength={100} onfocus={(event) => event.currentTarget.select()} />
    </Field>
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>{t.shell.cancel}</Button>
    <Button variant="primary" type="submit" {form} disabled={!typed.trim()}>{t.project.rename}</Button>
  {/snippet}
</Dialog>
