<script lang="ts">
  import { untrack } from 'svelte';
  import { useProject } from '../context';
  import Notice from '../controls/Notice.svelte';
  import { toastError } from '../controls/toast.svelte';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import { createLatest } from '../../task/pacing';
  import { t, word } from '../strings/build';
  import { RecipeDraft } from './recipe-draft.svelte';

  const draft = useProject().part(RecipeDraft);

  let editor = $state<CodeEditor>();

  const { text, typed, faults } = $derived(draft);
  const whenFree = createLatest();

  $effect(() => {
    // Typed text checks itself. This finds the faults of a recipe that was changed elsewhere.
    void text;
    if (typed === undefined) whenFree(() => untrack(() => draft.apply()).catch(toastError));
  });
</script>

<CodeEditor
  bind:this={editor}
  language="json"
  label={t.rules.json}
  value={text}
  diagnostics={faults.map(({ problem, ...span }) => ({ ...span, message: word(problem) }))}
  onchange={(changed) => draft.type(changed)}
/>
{#if faults.length > 0}
  <Notice
    flush
    tone="danger"
    actions={[
      { label: t.rules.showFault, onclick: () => editor?.reveal(faults[0]) },
      ...(typed === undefined ? [] : [{ label: t.rules.discardDraft, onclick: () => draft.discard() }]),
    ]}
  >
    {word(faults[0].problem)}
    {#if typed !== undefined}{t.rules.notApplied}{/if}
  </Notice>
{/if}
