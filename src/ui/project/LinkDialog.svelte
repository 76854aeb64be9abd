<script lang="ts">
  import Button from '../controls/Button.svelte';
  import { copyText } from '../controls/clipboard';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { t } from '../strings';

  let { link, onclose }: { link: string; onclose(): void } = $props();

  async function copy() {
    if (await copyText(link, t.project.linkCopied)) onclose();
  }
</script>

<Dialog title={t.project.linkTitle} {onclose}>
  <Field label={t.project.link} hint={t.project.linkHint}>
    <TextInput mono readonly value={link} onfocus={(event) => event.currentTarget.select()} />
  </Field>
  {#snippet footer()}
    <!-- A page served over plain HTTP has no clipboard. -->
    <Button variant="primary" disabled={!navigator.clipboard} onclick={copy}>
      {t.project.copyLink}
    </Button>
  {/snippet}
</Dialog>
