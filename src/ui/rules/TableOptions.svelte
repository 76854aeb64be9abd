<script lang="ts">
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { withOptions } from '../../recipe/edit/change';
  import { changeWrite, isKey } from '../../recipe/edit/columns';
  import { rowsOf } from '../../recipe/edit/steps';
  import { enclosingTables, removeTable, setParent } from '../../recipe/edit/tables';
  import { writeModeOf } from '../../recipe/links';
  import type { TableRule, WriteRule } from '../../recipe/schema';
  import { useProject } from '../context';
  import Button from '../controls/Button.svelte';
  import Checkbox from '../controls/Checkbox.svelte';
  import Field from '../controls/Field.svelte';
  import { labelled } from '../controls/labelled';
  import Select from '../controls/Select.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { t } from '../strings/build';
  import ConditionsForm from './ConditionsForm.svelte';
  import { editTable } from './editing';
  import PathInput from './PathInput.svelte';

  const project = useProject();
  const { work, view, preview, mistakes } = project;

  let { table }: { table: TableRule } = $props();

  const mode = $derived(table.parent === undefined ? writeModeOf(work.recipe, table) : undefined);
  const rows = $derived(rowsOf(table) ?? []);
  const enclosing = $derived(enclosingTables(work.recipe, rows).map(({ name }) => name));
  const parents = $derived([...new Set(['', ...enclosing, table.parent ?? ''])]);
  const changing = $derived((table.columns ?? []).map(({ name }) => name).filter((name) => !isKey(table, name)));

  // The field must not go while its text is being replaced.
  let isHeaderEdited = $state(false);
  const hasArrayRows = $derived(
    isHeaderEdited || table.header !== undefined || table.columns?.some(({ path = '' }) => /^@\[\d/.test(path)),
  );

  const mistake = (...option: string[]) => mistakes.at('tables', view.tableIndex, ...option);
  const change = (options: Partial<TableRule>, field?: string) =>
    editTable(project, (edited) => withOptions(edited, options), field);
  const write = (options: Partial<WriteRule>, field?: string) =>
    editTable(project, (edited) => changeWrite(edited, options), field);

  function setHeader(text: string) {
    isHeaderEdited = true;
    change({ header: text === 'true' || text === 'false' ? text === 'true' : text || undefined }, 'header');
  }
</script>

{#if mode === 'upsert'}
  <Field label={t.tables.newest} error={mistake('write', 'newest')}>
    <Select
      value={table.write?.newest ?? ''}
      options={[...new Set(['', ...changing, table.write?.newest ?? ''])].map((value) => ({
        value,
        label: value || t.tables.lastWins,
      }))}
      onchange={(newest) => write({ newest: newest || undefined })}
    />
  </Field>
  <ConditionsForm
    label={t.tables.delete}
    test={table.write?.delete}
    {rows}
    passed={preview.table?.deleteCount}
    tested={preview.table?.passedCount}
    mistake={mistake('write', 'delete')}
    onchange={(test) => write({ delete: test }, 'delete')}
  />
  <Checkbox
    label={t.rules.updates}
    checked={table.write?.updates !== false}
    onchange={(on) => write({ updates: on ? undefined : false })}
  />
  <hr />
{/if}
{#if table.query === undefined}
  <div class="fields">
    <Field label={t.rules.parent} hint={t.rules.parentHint}>
      <Select
        value={table.parent ?? ''}
        options={parents.map((value) => ({ value, label: value || t.rules.noParent }))}
        onchange={(parent) => work.editRecipe((recipe) => setParent(recipe, view.tableIndex, parent || undefined))}
      />
    </Field>
    <Field label={t.tables.recurse} hint={t.tables.recurseHint} error={mistake('recurse')}>
      <PathInput
        purpose="rows"
        placeholder="@.children[*]"
        opensOnFocus
        {rows}
        value={table.recurse ?? ''}
        onchange={(path) => change({ recurse: path || undefined }, 'recurse')}
      />
    </Field>
    <Field label={t.rules.combine}>
      <Select
        value={table.combine ?? 'cross'}
        options={labelled(['cross', 'zip'], t.rules.combines)}
        onchange={(combine) => change({ combine: combine === 'zip' ? combine : undefined })}
      />
    </Field>
    {#if hasArrayRows}
      <Field label={t.tables.header} hint={t.tables.headerHint} error={mistake('header')}>
        <TextInput mono placeholder="$.columns[*]" bind:value={() => String(table.header ?? ''), setHeader} />
      </Field>
    {/if}
    <Field label={t.tables.files} error={mistake('files')}>
      <TextInput
        mono
        placeholder="**/*.json"
        bind:value={() => table.files ?? '', (glob) => change({ files: glob || undefined }, 'files')}
      />
    </Field>
  </div>
{/if}
{#if mode === 'replace'}
  <Checkbox label={t.rules.force} checked={table.write?.force} onchange={(on) => write({ force: on || undefined })} />
{/if}
<div>
  <Button
    variant="danger"
    icon={Trash2}
    once
    onclick={() => work.editRecipe((recipe) => removeTable(recipe, view.tableIndex))}
  >
    {t.rules.removeTable}
  </Button>
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    gap: 12px;
  }

  hr {
    margin: 0 -12px;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
