<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import { CHART_KINDS, MEASURES, PERIODS, type Chart, type ChartData } from '../../../database/explore/chart';
  import { createLatest } from '../../../task/pacing';
  import { useProject } from '../../context';
  import Button from '../../controls/Button.svelte';
  import EmptyState from '../../controls/EmptyState.svelte';
  import Field from '../../controls/Field.svelte';
  import { download } from '../../controls/files';
  import { labelled } from '../../controls/labelled';
  import Menu from '../../controls/Menu.svelte';
  import Select from '../../controls/Select.svelte';
  import Tabs from '../../controls/Tabs.svelte';
  import { toastError } from '../../controls/toast.svelte';
  import { t, wordError } from '../../strings';
  import { Activity, wasStopped } from '../state/activity.svelte';
  import type { Browser } from '../state/browser.svelte';
  import type { Rows } from '../state/rows.svelte';
  import { draw } from './draw';
  import { firstChart } from './first-chart';
  import { PICTURE_FORMATS, pictureOf } from './picture';

  let { browser, rows, name }: { browser: Browser; rows: Rows; name: string } = $props();

  /** In a list of columns, the choice of none. */
  const NONE = -1;

  const activity = useProject().part(Activity);
  const words = $derived(t.explore.chart);
  const names = $derived(browser.columns.map((column) => column.name));
  const columns = $derived(names.map((label, value) => ({ value, label })));
  const chart = $derived(browser.chart ?? firstChart(browser.columns, rows.sample));
  const latest = createLatest();
  let shown = $state.raw<{ chart: Chart; data: ChartData }>();
  let error = $state.raw<unknown>();
  let box = $state<DOMRectReadOnly>();

  const drawing = $derived(shown && shown.data.total > 0 && !error ? drawingOf(shown.chart, shown.data) : undefined);
  const downloads = $derived(
    PICTURE_FORMATS.map((format) => ({
      label: format.toUpperCase(),
      onclick: () =>
        drawing && pictureOf(drawing, format).then((blob) => download(blob, `${name}.${format}`), toastError),
    })),
  );

  $effect(() => {
    if (rows.isPartial) return;
    const request = { listing: rows.listing, chart };
    latest(async () => {
      await Promise.resolve();
      // A Stop opens the rows again, which must not start the chart again.
      if (error && wasStopped(error)) return;
      try {
        shown = { chart: request.chart, data: await activity.call('chartData', request) };
        error = undefined;
      } catch (thrown) {
        error = thrown;
      }
    });
  });

  function choose(change: Partial<Chart>) {
    error = undefined;
    browser.showChart({ ...chart, ...change });
  }

  function drawingOf({ kind, x, y, measure, series }: Chart, data: ChartData) {
    const value =
      y === undefined ? words.count : kind === 'scatter' ? names[y] : words.of(words.measures[measure], names[y]);
    const along =
      data.period && data.period !== 'exact' && data.period !== names[x]
        ? words.per(names[x], words.periods[data.period])
        : names[x];
    const labels = { x: along, y: value, chart: words.describe(words.kinds[kind], value, along) };
    const hints = { x: browser.columns[x].hint, series: browser.columns[series ?? NONE]?.hint };
    return { kind, data, labels, hints };
  }

  function paint(holder: HTMLElement) {
    if (!drawing || !box?.width) return;
    holder.replaceChildren(draw({ ...drawing, width: Math.floor(box.width), height: Math.floor(box.height) }));
  }
</script>

<div class="chart">
  <div class="choices">
    <Tabs
      variant="pill"
      label={words.kind}
      value={chart.kind}
      tabs={labelled(CHART_KINDS, words.kinds)}
      onchange={(kind) => choose({ kind })}
    />
    <Field inline label={chart.kind === 'bar' && shown?.data.axis !== 'time' ? words.category : 'X'}>
      <Select value={chart.x} options={columns} onchange={(x) => choose({ x, period: undefined })} />
    </Field>
    {#if shown?.data.period && (chart.kind !== 'scatter' || chart.y === undefined)}
      <Select
        aria-label={words.period}
        value={chart.period ?? shown.data.period}
        options={labelled(PERIODS, words.periods)}
        onchange={(period) => choose({ period })}
      />
    {/if}
    <Field inline label={chart.kind === 'bar' ? words.value : 'Y'}>
      <Select
        value={chart.y ?? NONE}
        options={[{ value: NONE, label: words.count }, ...columns]}
        onchange={(y) => choose({ y: y === NONE ? undefined : y })}
      />
    </Field>
    {#if chart.kind !== 'scatter' && chart.y !== undefined}
      <Select
        aria-label={words.measure}
        value={chart.measure}
        options={labelled(MEASURES, words.measures)}
        onchange={(measure) => choose({ measure })}
      />
    {/if}
    <Field inline label={words.series}>
      <Select
        value={chart.series ?? NONE}
        options={[{ value: NONE, label: words.noSeries }, ...columns]}
        onchange={(series) => choose({ series: series === NONE ? undefined : series })}
      />
    </Field>
    <span class="download">
      <Menu iconOnly icon={ImageDown} label={words.download} items={downloads} disabled={!drawing} />
    </span>
  </div>
  <p class="muted" role="status">
    {#if drawing}
      {const { kind, data } = $derived(drawing)}
      {#if data.total > data.shown}
        {(kind === 'bar' && data.axis !== 'time' ? words.largest : words.spaced)(data.shown, data.total)}
      {/if}
      {#if data.undrawnRows > 0}{words.undrawn(data.undrawnRows)}{/if}
      {#if data.hasMoreSeries}{words.someSeries(data.series.length)}{/if}
    {/if}
  </p>
  {#if error}
    <EmptyState title={wordError(error)}><Button onclick={() => choose({})}>{t.explore.tryAgain}</Button></EmptyState>
  {:else if shown?.data.total === 0}
    <EmptyState title={words.empty} hint={words.emptyHint} />
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div
      class="plot"
      role="group"
      aria-label={t.explore.modes.chart}
      tabindex="0"
      bind:contentRect={box}
      {@attach paint}
    ></div>
  {/if}
</div>

<style>
  .chart {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    overflow-y: auto;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 10px;
    align-items: center;
    padding: 8px 12px;

    .download {
      margin-left: auto;
    }

    :global(select) {
      max-width: 160px;
    }
  }

  p {
    padding: 0 12px;
    font-size: var(--size-small);
  }

  .plot {
    flex: 1 1 0;
    min-height: 240px;
    padding: 0 12px 8px;
    overflow: hidden auto;
    color: var(--text-muted);
    scrollbar-gutter: stable;

    :global(svg) {
      --plot-background: var(--bg);
    }
  }
</style>
