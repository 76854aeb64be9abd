<script lang="ts">
  import { unbundled } from '../../input/bundle';
  import { formatNamed } from '../../input/kinds';
  import { withChanges } from '../../recipe/edit/fix';
  import { isUntouched } from '../../run/suggested-rules';
  import { useProject } from '../context';
  import Checkbox from '../controls/Checkbox.svelte';
  import Field from '../controls/Field.svelte';
  import { labelled } from '../controls/labelled';
  import NumberInput from '../controls/NumberInput.svelte';
  import Popover from '../controls/Popover.svelte';
  import Select from '../controls/Select.svelte';
  import { t } from '../strings';

  let { anchor, onclose }: { anchor: HTMLElement; onclose(): void } = $props();
  const { work, sample, suggestion } = useProject();

  const words = $derived(t.shell.reading);
  const { format, csv, repair, unwrap } = $derived(work.recipe);

  /** A problem may have kept a table from being read, so the files' names count too. */
  const hasTable = $derived(
    format
      ? format === 'csv'
      : csv !== undefined ||
          sample.inputs.some((input) => input.format === 'csv') ||
          (work.input.tab === 'files' && unbundled(work.input.files).some(({ name }) => formatNamed(name) === 'csv')),
  );

  const separators = $derived(withOwn(csv?.separator, Object.entries(words.separators)));
  const quote = $derived(csv?.quote === false ? 'none' : typeof csv?.quote === 'string' ? csv.quote : '"');
  const quotes = $derived(withOwn(quote, Object.entries(words.quotes)));

  /** The usual choices, and any other that the recipe was given as text. */
  function withOwn(own: string | undefined, usual: [string, string][]) {
    const options = usual.map(([value, label]) => ({ value, label }));
    return own === undefined || usual.some(([value]) => value === own)
      ? options
      : [...options, { value: own, label: own }];
  }

  function set(at: string[], value: unknown) {
    work.editRecipe((recipe) => withChanges(recipe, [{ at, value }]), at.join('.'));
  }

  /** An option that a suggestion set would be set again if it were merely removed. */
  function choose(option: 'format' | 'unwrap', value: string) {
    const { job } = work;
    if (value || !isUntouched(job) || !job.suggested?.read?.[option]) return set([option], value || undefined);
    void suggestion.switchDecision(option, false);
  }
</script>

<Popover placement="bottom-end" role="dialog" aria-label={words.title} {anchor} {onclose}>
  <div class="options">
    <Field label={words.format}>
      <Select
        value={format ?? ''}
        options={[{ value: '', label: words.byName }, ...labelled(['json', 'lines', 'csv', 'log'], words.formats)]}
        onchange={(chosen) => choose('format', chosen)}
      />
    </Field>
    {#if hasTable}
      <div class="pairs">
        <Field label={words.separator}>
          <Select
            value={csv?.separator ?? ''}
            options={separators}
            onchange={(chosen) => set(['csv', 'separator'], chosen || undefined)}
          />
        </Field>
        <Field label={words.quote}>
          <Select
            value={quote}
            options={quotes}
            onchange={(chosen) => set(['csv', 'quote'], chosen !== 'none' && chosen)}
          />
        </Field>
        <Field label={words.skip}>
          <NumberInput placeholder="0" bind:value={() => csv?.skip, (rows) => set(['csv', 'skip'], rows)} />
        </Field>
        <Field label={words.skipLast}>
          <NumberInput placeholder="0" bind:value={() => csv?.skipLast, (rows) => set(['csv', 'skipLast'], rows)} />
        </Field>
        {#each ['units', 'totals'] as const as row (row)}
          <Field label={words[row]}>
            <Select
              value={String(csv?.[row] ?? '')}
              options={Object.entries(words.extraRows).map(([value, label]) => ({ value, label }))}
              onchange={(chosen) => set(['csv', row], chosen ? chosen === 'true' : undefined)}
            />
          </Field>
        {/each}
      </div>
      <Checkbox label={words.header} checked={csv?.header !== false} onchange={(on) => set(['csv', 'header'], on)} />
    {/if}
    {#if format !== 'csv'}
      <Field label={words.unwrap} hint={words.unwrapHint}>
        <Select
          value={unwrap ?? ''}
          options={[
            { value: '', label: words.none },
            ...labelled(['mongodb', 'dynamodb', 'firestore', 'otlp'], words.systems),
          ]}
          onchange={(chosen) => choose('unwrap', chosen)}
        />
      </Field>
    {/if}
    {#if format !== 'csv' && format !== 'log'}
      <Checkbox label={words.repair} checked={repair} onchange={(on) => set(['repair'], on || undefined)} />
    {/if}
  </div>
</Popover>

<style>
  .options {
    display: grid;
    gap: 12px;
    width: min(300px, 100vw - 32px);
    padding: 12px;
  }

  .pairs {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px 10px;
  }
</style>
