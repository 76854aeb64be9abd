<script lang="ts">
  import TextArea from '../controls/TextArea.svelte';
  import { work } from '../state/work.svelte';
  import { t } from '../strings';
</script>

<TextArea
  aria-label={t.shell.paste.label}
  bind:value={() => work.input.text, (text) => work.editInput({ text }, 'text')}
/>
