<script lang="ts" module>
  import type { Recipe } from '../../recipe/schema';

  /** What has been typed over a recipe. It outlives the editor, so that a look at the form loses nothing. */
  let typed = $state.raw<{ over: Recipe; text: string }>();
</script>

<script lang="ts">
  import Notice from '../controls/Notice.svelte';
  import { toastError } from '../controls/toast.svelte';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import { createLatest } from '../state/latest';
  import { work } from '../state/work.svelte';
  import { t, word } from '../strings';
  import { readRecipe, recipeText, type Fault } from './recipe-text';

  let editor = $state<CodeEditor>();
  let faults = $state.raw<Fault[]>([]);

  const draft = $derived(typed?.over === work.recipe ? typed.text : undefined);
  const text = $derived(draft ?? recipeText(work.recipe));
  const whenFree = createLatest();

  $effect(() => {
    const read = text;
    whenFree(() => check(read).catch(toastError));
  });

  async function check(read: string) {
    const found = await readRecipe(read);
    if (read !== text) return;
    faults = found.faults;
    const { recipe } = found;
    if (!recipe || JSON.stringify(recipe) === JSON.stringify(work.recipe)) return;
    work.editRecipe(() => recipe, 'recipe-json');
    typed = { over: recipe, text: read };
  }
</script>

<CodeEditor
  bind:this={editor}
  language="json"
  label={t.rules.editors.json}
  value={text}
  diagnostics={faults.map(({ problem, ...span }) => ({ ...span, message: word(problem) }))}
  onchange={(changed) => (typed = { over: work.recipe, text: changed })}
/>
{#if faults.length > 0}
  <Notice
    flush
    tone="danger"
    actions={[
      { label: t.rules.showFault, onclick: () => editor?.reveal(faults[0]) },
      ...(draft === undefined ? [] : [{ label: t.rules.discardDraft, onclick: () => (typed = undefined) }]),
    ]}
  >
    {word(faults[0].problem)}
    {#if draft !== undefined}{t.rules.notApplied}{/if}
  </Notice>
{/if}
