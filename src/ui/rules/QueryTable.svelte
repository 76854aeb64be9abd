<script lang="ts">
  import { onMount } from 'svelte';
  import type { QueryPreview } from '../../database/write/query-table';
  import { problemOf } from '../../problem/problem';
  import { linkColumns } from '../../recipe/links';
  import { createLatest } from '../../task/pacing';
  import { useProject } from '../context';
  import Notice from '../controls/Notice.svelte';
  import Split from '../controls/Split.svelte';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import PreviewGrid from '../results/PreviewGrid.svelte';
  import { t, word } from '../strings/build';
  import { editTable } from './editing';

  const project = useProject();
  const { work, view, preview, mistakes, runs } = project;

  /** A query may read every stored row, so it is tried only when the typing pauses. */
  const PAUSE_MS = 300;
  const SLOW_MS = 1500;

  let result = $state.raw<QueryPreview>();
  let isSlow = $state(false);
  let changes = $state(0);
  let working: AbortController | undefined;
  const whenFree = createLatest();

  const [name, query] = $derived([view.table?.name ?? '', view.table?.query ?? '']);
  const mistake = $derived(mistakes.at('tables', view.tableIndex, 'query'));
  const tables = $derived(
    work.recipe.tables.flatMap((table) => {
      if (table === view.table) return [];
      const { columns = table.columns ?? [] } = preview.value?.tables.find((each) => each.name === table.name) ?? {};
      const links = linkColumns(work.recipe, table).map((link) => ({ name: link, type: '' }));
      return { name: table.name, columns: [...links, ...columns.map(({ name, type = '' }) => ({ name, type }))] };
    }),
  );
  // The editor is set up anew, closing its completions, whenever it is given another list.
  const tablesText = $derived(JSON.stringify(tables));
  const completed = $derived(JSON.parse(tablesText));

  /** To stop a query restarts the database's worker, so a quick one is left to end. */
  const stopIfSlow = () => isSlow && working?.abort();

  onMount(() => {
    const stopListening = project.onDatabaseChange((isAsBefore) => isAsBefore || changes++);
    return () => {
      stopListening();
      // Nothing on screen could stop it later.
      setTimeout(() => working?.abort(), SLOW_MS);
    };
  });

  $effect(() => {
    const request = { recipe: work.recipe, table: name };
    void changes;
    const timer = setTimeout(() => (stopIfSlow(), whenFree(() => attempt(request))), result ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });

  // A run waits for the database, which a slow query would keep from it.
  $effect(() => void (runs.current && stopIfSlow()));

  async function attempt(request: { recipe: unknown; table: string }) {
    const { signal } = (working = new AbortController());
    const timer = setTimeout(() => (isSlow = true), SLOW_MS);
    result = await project
      .callStoppable('previewQuery', request, { signal })
      .catch((error) => ({ columns: [], rows: [], notLoaded: [], problem: problemOf(error) }));
    clearTimeout(timer);
    isSlow = false;
  }
</script>

<Split name="query" label={t.shell.resize.rules} direction="column" initial={0.36}>
  {#snippet first()}
    <div class="editor">
      <CodeEditor
        language="sql"
        label={t.tables.query}
        value={query}
        tables={completed}
        onchange={(typed) => editTable(project, (table) => ({ ...table, query: typed }), 'query')}
      />
    </div>
  {/snippet}
  {#snippet second()}
    {#if isSlow}
      <Notice flush actions={[{ label: t.tables.stop, onclick: stopIfSlow }]}>{t.tables.querySlow}</Notice>
    {:else if result?.problem?.code === 'cancelled'}
      <Notice flush>{t.tables.stopped}</Notice>
    {:else if mistake || result?.problem}
      <Notice flush tone="danger">{mistake ?? (result?.problem && word(result.problem, work.recipe))}</Notice>
    {:else if result?.notLoaded.length}
      <Notice flush>{t.tables.notLoaded(result.notLoaded)}</Notice>
    {/if}
    {#if result && !result.problem && !isSlow}
      <PreviewGrid
        readonly
        table={{
          name,
          columns: result.columns.map((column) => ({ name: column, dynamic: false, matches: 0, isEmpty: false })),
          rows: result.rows.map((row) => ({ cells: row.map((value) => ({ kind: 'value', value })) })),
        }}
      />
    {/if}
  {/snippet}
</Split>
<p class="muted">{t.tables.queryStands}</p>

<style>
  .editor {
    display: flex;
    flex: 1;
    min-height: 120px;
  }

  p {
    padding: 7px 12px;
    border-top: 1px solid var(--border);
    font-size: var(--size-small);
  }
</style>
