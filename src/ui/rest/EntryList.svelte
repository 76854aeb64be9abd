<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import TextInput from '../controls/TextInput.svelte';
  import { t } from '../strings';

  type Entry = [name: string, value: string];

  interface Props {
    label: string;
    entries: Entry[];
    onchange(entries: Entry[]): void;
    error?: string;
  }

  let { label, entries, onchange, error }: Props = $props();

  // A row with no name yet, or a name that is taken, is in no recipe: it lives here while the rest agrees.
  let draft = $state.raw<Entry[]>([]);
  const rows = $derived(spell(usable(draft)) === spell(entries) ? draft : entries);
  const shown = $derived<Entry[]>([...rows, ['', '']]);

  function usable(rows: Entry[]): Entry[] {
    return rows.filter(([name], index) => name !== '' && !isRepeat(rows, index));
  }

  function isRepeat(rows: Entry[], index: number): boolean {
    return rows[index][0] !== '' && rows.findIndex(([name]) => name === rows[index][0]) < index;
  }

  function spell(rows: Entry[]): string {
    return JSON.stringify(Object.fromEntries(rows));
  }

  function replace(index: number, ...entry: Entry[]) {
    draft = rows.toSpliced(index, 1, ...entry);
    onchange(usable(draft));
  }
</script>

<fieldset>
  <legend>{label}</legend>
  {#each shown as [name, value], index (index)}
    <TextInput
      mono
      aria-label={t.rest.entries.nameOf(index + 1)}
      placeholder={t.rest.entries.name}
      invalid={isRepeat(shown, index)}
      bind:value={() => name, (text) => replace(index, [text, value])}
    />
    <TextInput
      mono
      aria-label={t.rest.entries.valueOf(name || index + 1)}
      placeholder={t.rest.entries.value}
      bind:value={() => value, (text) => replace(index, [name, text])}
    />
    {#if index < rows.length}
      <IconButton small icon={X} label={t.rest.entries.remove(name || index + 1)} onclick={() => replace(index)} />
    {/if}
    {#if isRepeat(shown, index)}<p class="mistake" role="alert">{t.rest.entries.repeated}</p>{/if}
  {/each}
  {#if error}<p class="mistake" role="alert">{error}</p>{/if}
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 24px;
    gap: 4px;
    align-items: center;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    padding: 0 0 4px;
    color: var(--text-muted);
    font-size: var(--size-small);
    font-weight: 500;
  }

  p {
    grid-column: 1 / -1;
  }
</style>
