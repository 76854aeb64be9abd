<script lang="ts">
  import { onMount } from 'svelte';
  import type { Filter } from '../../../database/explore/filter';
  import Popover from '../../controls/Popover.svelte';
  import ProgressBar from '../../controls/ProgressBar.svelte';
  import { t, wordError } from '../../strings';
  import type { Browser } from '../state/browser.svelte';
  import type { Rows } from '../state/rows.svelte';
  import FilterForm from './FilterForm.svelte';
  import Profile from './Profile.svelte';

  interface Props {
    browser: Browser;
    rows: Rows;
    column: number;
    anchor: HTMLElement;
    onclose(): void;
  }

  let { browser, rows, column, anchor, onclose }: Props = $props();

  const { name } = $derived(browser.columns[column]);
  const profile = $derived(rows.profiles.get(column));
  let error = $state.raw<unknown>();

  // Once only: were it to follow `rows`, a Stop would start it again.
  onMount(() => void rows.profile(column).catch((thrown) => (error = thrown)));

  function filter(chosen: Filter) {
    browser.addFilter(chosen);
    onclose();
  }
</script>

<Popover role="dialog" aria-label={t.explore.profile.open(name)} {anchor} {onclose}>
  <div class="panel">
    <h3>{name}</h3>
    <FilterForm {column} onfilter={filter} />
    {#if profile}
      <Profile {profile} onpick={(value) => filter({ column, test: 'is', value })} />
    {:else if error}
      <p role="alert">{wordError(error)}</p>
    {:else}
      <ProgressBar label={t.explore.working} />
    {/if}
  </div>
</Popover>

<style>
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 320px);
    gap: 12px;
    padding: 8px;
  }

  h3 {
    overflow-wrap: anywhere;
  }
</style>
