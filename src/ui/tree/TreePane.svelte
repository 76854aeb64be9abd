<script lang="ts">
  import ListTree from '@lucide/svelte/icons/list-tree';
  import { stepsOf } from '../../recipe/edit/steps';
  import type { FoundValue } from '../../suggest/find-value';
  import { withLists } from '../../suggest/lists';
  import type { Structure } from '../../suggest/structure';
  import { useProject } from '../context';
  import EmptyState from '../controls/EmptyState.svelte';
  import { labelled } from '../controls/labelled';
  import Tabs from '../controls/Tabs.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { toastError } from '../controls/toast.svelte';
  import { createLatest } from '../../task/pacing';
  import { t } from '../strings';
  import RecordTree from './RecordTree.svelte';
  import Tree from './Tree.svelte';
  import { search } from './visible';

  const { work, sample, survey, callSample } = useProject();

  let showing = $state<'structure' | 'record'>('structure');
  let typed = $state('');
  let found = $state.raw<{ text: string; values: FoundValue[] }>();
  let tree = $state<{ focus(): void }>();

  const query = $derived(typed.trim());
  const lists = $derived(work.recipe.lists);
  const structure = $derived(survey.structure && withValidLists(survey.structure));
  const whenFree = createLatest();

  $effect(() => {
    const request = { inputs: sample.inputs, text: query };
    if (query === '' || showing !== 'structure') return;
    whenFree(() =>
      callSample('findValue', request).then((values) => void (found = { text: request.text, values }), toastError),
    );
  });

  /** A path that is half typed is passed over. */
  function withValidLists(structure: Structure): Structure {
    return withLists(
      structure,
      lists?.filter((path) => stepsOf(path)),
    );
  }

  function enterTree(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
    event.preventDefault();
    tree?.focus();
  }
</script>

{#if survey.latest && structure}
  <div class="pane-bar">
    <TextInput
      type="search"
      aria-label={t.tree.search}
      placeholder={t.shell.search}
      bind:value={typed}
      onkeydown={enterTree}
    />
    <Tabs
      variant="pill"
      label={t.tree.views.label}
      bind:value={showing}
      tabs={labelled(['structure', 'record'], t.tree.views)}
    />
  </div>
  {#if showing === 'record'}
    <RecordTree bind:this={tree} records={survey.latest.suggestion.records} {query} />
  {:else}
    {const hits = $derived(query ? search(structure, query, found?.text === query ? found.values : []) : undefined)}
    <Tree bind:this={tree} {structure} steps={[]} merged {hits} />
  {/if}
{:else if survey.fault}
  <EmptyState icon={ListTree} title={t.tree.unreadable} hint={t.tree.unreadableHint} />
{:else if survey.isReading}
  <EmptyState title={t.tree.readingInput} />
{:else}
  <EmptyState icon={ListTree} title={t.tree.noSample} hint={t.tree.noSampleHint} />
{/if}

<style>
  .pane-bar {
    gap: 8px;
    padding: 0 12px;
  }

  .pane-bar :global(input) {
    flex: 1;
  }
</style>
