import { barX, barY, dot, lineY, plot, ruleX, ruleY, type PlotOptions } from '@observablehq/plot';
import type { Cell } from '../../../database/explore/cells';
import type { Chart, ChartData } from '../../../database/explore/chart';
import { clamp, textWidth } from '../../controls/measure';
import { axisKind, timeOf } from './axes';

interface Drawing {
  kind: Chart['kind'];
  marks: ChartData['marks'];
  labels: { x: string; y: string; chart: string };
  width: number;
  height: number;
}

const COLOUR = 'var(--accent-solid)';
const LABEL_LENGTH = 28;
const BAR_HEIGHT = { least: 18, most: 36 };
const MARGINS = { marginTop: 32, marginRight: 40, marginBottom: 48, marginLeft: 64 };
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });

export function draw(drawing: Drawing): Element {
  const { kind, marks, labels, width, height } = drawing;
  const isRanking = kind === 'bar' && axisKind(marks.map(({ x }) => x)) === 'category';
  const options = isRanking ? ranking(drawing) : series(drawing);
  const figure = plot({
    width,
    height,
    ...MARGINS,
    style: { fontFamily: 'var(--font)', fontSize: '11px' },
    ...options,
  });
  // Plot labels its groups without giving them a role. To a screen reader the chart is one picture.
  for (const group of figure.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  figure.setAttribute('role', 'img');
  figure.setAttribute('aria-label', labels.chart);
  return figure;
}

/** Bars lie down, so that their names can be read. They go by rank, as two values may have one label. */
function ranking({ marks, labels, width, height }: Drawing): PlotOptions {
  const names = marks.map(({ x }) => labelOf(x));
  const margins = MARGINS.marginTop + MARGINS.marginBottom;
  return {
    height: clamp(height, margins + marks.length * BAR_HEIGHT.least, margins + marks.length * BAR_HEIGHT.most),
    marginLeft: Math.min(width / 2, Math.max(...names.map(textWidth))),
    x: { ...valueAxis(labels.y), axis: 'top', labelOffset: 34 },
    y: { type: 'band', label: null, tickSize: 0, tickFormat: (rank: number) => names[rank] },
    marginTop: MARGINS.marginBottom,
    marginBottom: MARGINS.marginTop,
    marks: [barX(marks, { x: 'y', y: (_, rank) => rank, fill: COLOUR, ...tips(labels) }), ruleX([0])],
  };
}

function series({ kind, marks, labels, width }: Drawing): PlotOptions {
  const axis = axisKind(marks.map(({ x }) => x));
  const place = { number: Number, time: (x: Cell) => new Date(timeOf(x as string)), category: textOf }[axis];
  const points = marks.map((mark) => ({ ...mark, at: place(mark.x) }));
  if (axis !== 'category') points.sort((one, other) => Number(one.at) - Number(other.at));
  const channels = { x: kind === 'bar' ? ({ x }: { x: Cell }) => textOf(x) : 'at', y: 'y', ...tips(labels) };
  const shapes = {
    bar: () => [barY(points, { ...channels, fill: COLOUR }), ruleY([0])],
    line: () => [lineY(points, { ...channels, stroke: COLOUR, marker: points.length < 60 ? 'circle' : undefined })],
    scatter: () => [dot(points, { ...channels, fill: COLOUR, fillOpacity: 0.55, r: 2.75 })],
  };
  const names = [...new Set(points.map(({ x }) => textOf(x)))];
  const every = Math.ceil((names.length * Math.max(...names.map(labelOf).map(textWidth))) / width);
  const named = {
    type: kind === 'bar' ? 'band' : 'point',
    domain: names,
    tickFormat: labelOf,
    ticks: names.filter((_, at) => at % every === 0),
  } as const;
  const measured =
    axis === 'time' ? { tickFormat: timeTick, tickSpacing: 150 } : { tickFormat: numberTick, tickSpacing: 110 };
  return {
    x: {
      label: labels.x,
      labelArrow: 'none',
      labelAnchor: 'center',
      ...(kind === 'bar' || axis === 'category' ? named : measured),
    },
    y: valueAxis(labels.y),
    marks: shapes[kind](),
  };
}

/** Years are numbers too, and take no separator. */
function numberTick(value: number): string {
  return Math.abs(value) < 1e4 ? String(value) : compact.format(value);
}

/** In digits, which read the same in both languages, and without the zeros at the end. */
function timeTick(time: Date): string {
  return time
    .toISOString()
    .replace(/((T00:00)?:00)?\.000Z$|Z$/, '')
    .replace('T', '\n');
}

function valueAxis(label: string) {
  return {
    label,
    labelArrow: 'none',
    grid: true,
    nice: true,
    tickFormat: (value: number) => compact.format(value),
  } as const;
}

function tips(labels: Drawing['labels']) {
  const title = ({ x, y }: Drawing['marks'][number]) =>
    `${labels.x}: ${textOf(x)}\n${labels.y}: ${Number(y.toPrecision(15))}`;
  return { title, tip: { fill: 'var(--bg-raised)', stroke: 'var(--border-strong)' } };
}

function labelOf(cell: Cell): string {
  const characters = [...textOf(cell).replace(/\s+/g, ' ')];
  return characters.length > LABEL_LENGTH ? `${characters.slice(0, LABEL_LENGTH - 1).join('')}…` : characters.join('');
}

function textOf(cell: Cell): string {
  if (cell === null) return 'NULL';
  return typeof cell === 'object' ? `${cell.start}…` : String(cell) || '""';
}
