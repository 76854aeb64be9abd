<script lang="ts">
  import { isNumberType, UNIX_FORMATS } from '../../recipe/check-column';
  import { takesOption } from '../../recipe/edit/columns';
  import { isAmongNumbers, showConstant } from '../../recipe/edit/constant';
  import { NUMBER_FORMATS } from '../../recipe/number-format';
  import type { ColumnRule } from '../../recipe/schema';
  import { useProject } from '../context';
  import Checkbox from '../controls/Checkbox.svelte';
  import Field from '../controls/Field.svelte';
  import { labelled } from '../controls/labelled';
  import NumberInput from '../controls/NumberInput.svelte';
  import Select from '../controls/Select.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { t } from '../strings/build';
  import ConstantInput from './ConstantInput.svelte';
  import { cellsOf, valuesIn } from './preview-values';

  const project = useProject();

  interface Props {
    column: ColumnRule;
    /** `field` names the box that is being typed in. */
    onchange(options: Partial<ColumnRule>, field?: string): void;
  }

  let { column, onchange }: Props = $props();
  const id = $props.id();

  const SOURCES = ['value', 'key', 'first', 'all', 'count', 'variable', 'formula'] as const;
  const OFFERED = {
    format: [...UNIX_FORMATS.keys(), 'dotnet', 'yyyy/MM/dd HH:mm:ss', 'yyyyMMdd', 'dd/MM/yyyy HH:mm', 'MM/dd/yyyy'],
    timezone: ['UTC', ...Intl.supportedValuesOf('timeZone')],
  };

  const constant = $derived(typeof column.missing === 'object' ? column.missing : undefined);

  const earlierStandIns: unknown[] = $state([]);
  const amongNumbers = $derived(isAmongNumbers(column, valuesIn(cellsOf(project, column.name)), earlierStandIns));
  const source = $derived(
    column.variable !== undefined ? 'variable' : column.path === undefined ? 'formula' : (column.take ?? 'value'),
  );

  function chooseSource(chosen: (typeof SOURCES)[number]) {
    const none = { variable: undefined, path: undefined, take: undefined };
    if (chosen === 'variable') onchange({ ...none, variable: 'source' });
    else if (chosen === 'formula') onchange({ ...none, formula: column.formula ?? 'NULL' });
    else onchange({ ...none, path: column.path ?? '@', take: chosen === 'value' ? undefined : chosen });
  }

  function typeStandIn(value: unknown = '') {
    earlierStandIns.push(constant?.value);
    onchange({ missing: { value } as ColumnRule['missing'] }, 'missing');
  }

  function typeDefault(value: unknown) {
    const scalar = typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
    onchange({ default: scalar as ColumnRule['default'] }, 'default');
  }
</script>

<div class="options">
  <Field label={t.rules.takes}>
    <Select value={source} options={labelled(SOURCES, t.tables.sources)} onchange={chooseSource} />
  </Field>
  {#each ['length', 'precision', 'scale'] as const as option (option)}
    {#if takesOption(column.type, option)}
      <Field label={t.rules.options[option]}>
        <NumberInput bind:value={() => column[option], (value) => onchange({ [option]: value }, option)} />
      </Field>
    {/if}
  {/each}
  {#each ['format', 'timezone'] as const as option (option)}
    {#if option === 'format' && isNumberType(column.type)}
      <Field label={t.rules.options.format}>
        <Select
          value={column.format ?? ''}
          options={['', ...NUMBER_FORMATS.keys()].map((value) => ({ value, label: value || t.tables.plainNumber }))}
          onchange={(format) => onchange({ format: format || undefined })}
        />
      </Field>
    {:else if takesOption(column.type, option)}
      <Field label={t.rules.options[option]}>
        <TextInput
          mono
          list="{id}-{option}"
          placeholder={option === 'format' ? 'ISO 8601' : undefined}
          bind:value={() => column[option] ?? '', (text) => onchange({ [option]: text || undefined }, option)}
        />
      </Field>
      <datalist id="{id}-{option}">
        {#each new Set(OFFERED[option]) as value (value)}<option {value}></option>{/each}
      </datalist>
    {/if}
  {/each}
  {#if constant}
    <Field label={t.rules.options.missing}>
      <ConstantInput
        placeholder={showConstant('')}
        value={constant.value === '' ? undefined : constant.value}
        {amongNumbers}
        onchange={typeStandIn}
      />
    </Field>
  {/if}
  <Field label={t.rules.options.default}>
    <ConstantInput value={column.default} {amongNumbers} onchange={typeDefault} />
  </Field>
  <Checkbox
    label={t.rules.options.update}
    checked={column.update !== false}
    onchange={(on) => onchange({ update: on ? undefined : false })}
  />
</div>

<style>
  .options {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 12px;
    align-items: flex-end;
    padding: 4px 12px 10px 51px;
  }

  .options > :global(.field) {
    width: 148px;
  }

  .options > :global(label) {
    min-height: var(--control-height);
  }
</style>
