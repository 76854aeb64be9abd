<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import type { Snippet } from 'svelte';
  import { isNarrowed, wholeTableOf } from '../../database/explore/listing';
  import { useProject } from '../context';
  import { formatShare } from '../controls/format';
  import IconButton from '../controls/IconButton.svelte';
  import { labelled } from '../controls/labelled';
  import Lazy from '../controls/Lazy.svelte';
  import Notice from '../controls/Notice.svelte';
  import Tabs from '../controls/Tabs.svelte';
  import type { Subject } from '../export/choices';
  import { Exporter } from '../export/exporter.svelte';
  import { t, word } from '../strings';
  import Bar from './Bar.svelte';
  import Busy from './Busy.svelte';
  import CellPanel from './CellPanel.svelte';
  import FilterChips from './FilterChips.svelte';
  import Grid from './grid/Grid.svelte';
  import SearchBox from './SearchBox.svelte';
  import { Activity } from './state/activity.svelte';
  import type { Browser } from './state/browser.svelte';
  import { Catalog } from './state/catalog.svelte';
  import type { Route } from './state/navigation.svelte';

  const project = useProject();
  const activity = project.part(Activity);
  const catalog = project.part(Catalog);

  interface Props {
    /** The same one for the pane's whole life. */
    browser: Browser;
    title: string;
    /** What an export or a picture of the rows is called. */
    name?: string;
    note?: string;
    routes?: Route[];
    /** Buttons for either end of the bar. */
    before?: Snippet;
    after?: Snippet;
  }

  let { browser, title, name = title, note, routes = [], before, after }: Props = $props();

  const { rows, problem } = $derived(browser);
  const retry = $derived([{ label: t.explore.tryAgain, onclick: () => browser.choose({}) }]);
  const resume = $derived([{ label: t.explore.resume, onclick: () => browser.pause(false) }]);
  const progress = $derived(problem ? undefined : rows?.opened.progress);
  const isSorting = $derived(rows?.listing.sort !== undefined && !(isNarrowed(rows.listing) && rows.isProvisional));
  const size = $derived.by(() => {
    if (!rows || problem) return '';
    if (progress && !isSorting) return t.explore.rowsSoFar(progress.found);
    if (progress?.isProvisional) return t.explore.notSortedYet;
    if (progress) return t.explore.sortedSoFar(rows.opened.count, progress.found);
    return [t.explore.rowCount(rows.opened.count), note].filter(Boolean).join(' · ');
  });
  const loadChart = () => import('./chart/ChartPane.svelte');

  /** A whole table is exported by name, which keeps its keys. Anything else is exported as it is listed. */
  const subject: Subject = $derived.by(() => {
    const { listing } = browser;
    const table = catalog.table(wholeTableOf(listing));
    const isHeld = listing.source.kind === 'result' && rows?.opened.seeks;
    return table?.kind === 'table' ? { table: table.name } : { listing, name, isHeld };
  });

  $effect(() => {
    const exporter = project.part(Exporter);
    exporter.onScreen = subject;
    return () => (exporter.onScreen = undefined);
  });

  $effect(() => {
    void [browser.listing, catalog.overview, browser.isPaused];
    return browser.open();
  });
</script>

<Bar>
  {@render before?.()}
  <h2 class="truncate" {title}>{title}</h2>
  <span class="size muted truncate" role="status" aria-busy={progress && !browser.isPaused}>{size}</span>
  {#snippet end()}
    <SearchBox {browser} />
    <Tabs
      variant="pill"
      label={t.explore.modes.label}
      value={browser.mode}
      onchange={(mode) => browser.showAs(mode)}
      tabs={labelled(['rows', 'chart'], t.explore.modes)}
    />
    <IconButton
      small
      icon={PanelRight}
      label={t.explore.cell.title}
      aria-pressed={browser.showsCell}
      disabled={browser.mode !== 'rows'}
      onclick={() => browser.showCell(!browser.showsCell)}
    />
    <IconButton
      small
      icon={Download}
      label={t.explore.exportRows}
      onclick={() => project.part(Exporter).open(subject)}
    />
    {@render after?.()}
  {/snippet}
</Bar>
<FilterChips {browser} />
{#if progress && browser.isPaused}
  <Notice flush tone="warning" actions={resume}>{t.explore.stoppedAt(formatShare(progress.share))}</Notice>
{:else if progress && !activity.isBusy}
  <Busy
    label={isSorting ? t.explore.sorting : t.explore.searching}
    share={progress.share}
    onstop={() => browser.pause(true)}
  />
{/if}
<div class="body">
  {#if problem}
    {const isStop = $derived(problem.code === 'cancelled')}
    <div class="problem">
      <Notice flush tone={isStop ? 'info' : 'danger'} actions={retry}>
        {isStop ? t.explore.stopped : word(problem)}
      </Notice>
    </div>
  {:else if rows && browser.mode === 'chart'}
    <Lazy load={loadChart} props={{ browser, rows, name }} />
  {:else if rows}
    <Grid {browser} {rows} {routes} label={title} />
    {#if browser.showsCell}<CellPanel {browser} {rows} {routes} />{/if}
  {/if}
</div>

<style>
  .size {
    flex-shrink: 0;
    font-variant-numeric: tabular-nums;
  }

  .body {
    display: flex;
    flex: 1;
    min-height: 0;

    @media (width < 760px) {
      min-height: 220px;
      flex-direction: column;
    }
  }

  .problem {
    flex: 1;
  }
</style>
