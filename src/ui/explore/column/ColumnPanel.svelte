<script lang="ts">
  import { untrack } from 'svelte';
  import type { Filter } from '../../../database/explore/listing';
  import type { ProfileProgress } from '../../../database/explore/profile';
  import { problemOf } from '../../../problem/problem';
  import type { Value } from '../../../rows/batch';
  import Button from '../../controls/Button.svelte';
  import { formatShare } from '../../controls/format';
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

  /** The profile of more rows than this would hold up a person who came only to filter. */
  const UNASKED_ROWS = 200_000;

  const { name, hint } = $derived(browser.columns[column]);
  const profile = $derived(rows.profiles.get(column));
  const words = $derived(t.explore.profile);
  let error = $state.raw<unknown>();
  let progress = $state.raw<ProfileProgress>();
  /** Undefined until the person has asked for the profile or stopped it. */
  let isAsked = $state<boolean>();
  const isWanted = $derived(isAsked ?? (!rows.isPartial && rows.opened.count <= UNASKED_ROWS));

  $effect(() => {
    progress = undefined;
    if (!isWanted) return;
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = (next: ProfileProgress) => signal.aborted || (progress = next);
    void rows;
    untrack(() => rows.profile(column, { signal, onProgress })).catch((thrown) => signal.aborted || fail(thrown));
    return () => controller.abort();
  });

  /** Rows that are out of date are listed again, which starts the profile again. */
  function fail(thrown: unknown) {
    if (problemOf(thrown).code === 'listingExpired') browser.fail(thrown);
    else [isAsked, error] = [false, thrown];
  }

  let refusal = $state.raw<unknown>();

  function filter(chosen: Filter) {
    browser.addFilter(chosen).then(onclose, (thrown) => (refusal = thrown));
  }

  const pick = (value: Value) => filter({ column, test: 'is', value });

  const isMeasured = $derived(
    ['decimal', 'date', 'timestamp'].includes(hint.declared) ||
      rows.sample.some((row) => typeof row[column] === 'number' || typeof row[column] === 'bigint'),
  );
</script>

<Popover role="dialog" aria-label={t.explore.profile.open(name)} {anchor} {onclose}>
  <div class="panel">
    <h3>{name}</h3>
    <FilterForm {column} firstTest={isMeasured ? '=' : 'contains'} onfilter={filter} />
    {#if refusal}<p class="mistake" role="alert">{wordError(refusal)}</p>{/if}
    {#if profile}
      <Profile {profile} {hint} onpick={pick} />
    {:else if isWanted}
      {const first = $derived(progress?.ofFirstRows)}
      <div class="progress">
        <span class="muted">{words.working} {progress && formatShare(progress.share)}</span>
        {#if progress}<Button small onclick={() => (isAsked = false)}>{t.explore.stop}</Button>{/if}
        <div class="bar"><ProgressBar label={words.working} value={progress?.share} /></div>
      </div>
      {#if first}
        <section aria-label={words.ofFirst(first.rows)}>
          <h4>{words.ofFirst(first.rows)}</h4>
          <Profile profile={first} {hint} onpick={pick} />
        </section>
      {/if}
    {:else}
      {#if error}<p role="alert">{wordError(error)}</p>{/if}
      <Button onclick={() => ([isAsked, error] = [true, undefined])}>
        {rows.isPartial ? words.askForAll : words.ask(rows.opened.count)}
      </Button>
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

  .progress {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 6px;
    align-items: center;
    font-variant-numeric: tabular-nums;
  }

  .bar {
    grid-column: 1 / -1;
  }

  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    padding: 8px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
  }

  h4 {
    margin: 0;
    font-size: var(--size-small);
  }

  h3 {
    overflow-wrap: anywhere;
  }
</style>
