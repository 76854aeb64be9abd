import * as Plot from '@observablehq/plot';
import type { Cell } from '../../../database/explore/cells';
import type { Chart, ChartData } from '../../../database/explore/chart';
import type { Hint } from '../../../database/explore/hints';
import { shownValue } from '../../../database/explore/spelling';
import { clamp, textWidth } from '../../controls/measure';
import { numberLabels, numberTicks, timeLabel } from './ticks';

export interface Drawing {
  kind: Chart['kind'];
  data: ChartData;
  labels: { x: string; y: string; chart: string };
  hints: { x: Hint; series?: Hint };
  width: number;
  height: number;
}

/** A mark as Plot takes it. `place` counts the places along x, and `name` is x in words. */
type Point = ChartData['marks'][number] & { place: number; name: string; colour: string; title: string };

/** They can be told apart on both a light and a dark ground. */
const COLOURS = ['#5a6fe0', '#e59a1c', '#2fa37c', '#e5604f', '#a463f2', '#3fb1d6', '#e07ab0', '#9c7b54'];
const LABEL_LENGTH = 28;
const BAR_HEIGHT = { least: 18, most: 36 };
const LEGEND_LINE = 18;
const TIP = { title: 'title', tip: { fill: 'var(--bg-raised)', stroke: 'var(--border-strong)' } };

export function draw(drawing: Drawing): SVGSVGElement {
  const { kind, data, labels, width, height } = drawing;
  const isRanking = kind === 'bar' && data.axis === 'category';
  // An upright axis has its label in the top line.
  const key = legend(drawing, isRanking ? 0 : LEGEND_LINE);
  const options = (isRanking ? ranking : alongX)(drawing, pointsOf(drawing), key.height);
  const figure = Plot.plot({
    width,
    height,
    marginRight: 40,
    style: { fontSize: '11px' },
    color: { type: 'identity' },
    ...options,
    marks: [options.marks, key.mark],
  }) as SVGSVGElement;
  // Plot labels its groups without giving them a role. To a screen reader the chart is one picture.
  for (const group of figure.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  figure.setAttribute('role', 'img');
  figure.setAttribute('aria-label', labels.chart);
  return figure;
}

function pointsOf({ data: { axis, marks, series }, labels, hints }: Drawing): Point[] {
  const ordered = axis === 'category' ? marks : marks.toSorted((one, other) => Number(one.x) - Number(other.x));
  const timeName = axis === 'time' ? timeLabel(marks.map(({ x }) => new Date(x as number))) : undefined;
  // Two values may be written alike, as 7 and '7' are, so a place goes by the value.
  const places = new Map<string, number>();
  return ordered.map((mark) => {
    const name = timeName?.(new Date(mark.x as number)) ?? textOf(mark.x, hints.x);
    const key = typeof mark.x + name;
    if (!places.has(key)) places.set(key, places.size);
    const lines = [`${labels.x}: ${name}`, `${labels.y}: ${Number(mark.y.toPrecision(15))}`];
    if (hints.series) lines.unshift(textOf(series[mark.series], hints.series));
    return { ...mark, name, place: places.get(key) as number, colour: COLOURS[mark.series], title: lines.join('\n') };
  });
}

/** Bars lie down, so that their names can be read. */
function ranking({ labels, width, height }: Drawing, points: Point[], legendHeight: number): Plot.PlotOptions {
  const names = namesOf(points);
  const [marginTop, marginBottom] = [48 + legendHeight, 12];
  const marginLeft = Math.min(width / 2, Math.max(...names.map(textWidth)));
  const heightAt = (barHeight: number) => marginTop + marginBottom + names.length * barHeight;
  return {
    height: clamp(height, heightAt(BAR_HEIGHT.least), heightAt(BAR_HEIGHT.most)),
    marginTop,
    marginBottom,
    marginLeft,
    x: {
      ...numberAxis(barEnds(points), (width - marginLeft) / 90),
      label: labels.y,
      grid: true,
      axis: 'top',
      labelOffset: 34,
    },
    y: { type: 'band', label: null, tickSize: 0, tickFormat: (place: number) => cut(names[place], marginLeft) },
    marks: [Plot.barX(points, { x: 'y', y: 'place', fill: 'colour', ...TIP }), Plot.ruleX([0])],
  };
}

function alongX(drawing: Drawing, points: Point[], legendHeight: number): Plot.PlotOptions {
  const { kind, data, labels, height } = drawing;
  const y = numberAxis(kind === 'bar' ? barEnds(points) : points.map(({ y }) => y), height / 70);
  const isByPlace = data.axis === 'category' || (kind === 'bar' && (data.axis === 'number' || data.period === 'exact'));
  const x = isByPlace
    ? 'place'
    : data.axis === 'time'
      ? (point: Point) => new Date(point.x as number)
      : (point: Point) => Number(point.x);
  const channels = { x, y: 'y', ...TIP };
  const interval = data.period === 'exact' ? undefined : data.period;
  const shapes = {
    bar: () => [
      isByPlace
        ? Plot.barY(points, { ...channels, fill: 'colour' })
        : Plot.rectY(points, { ...channels, fill: 'colour', interval }),
      Plot.ruleY([0]),
    ],
    line: () => [Plot.lineY(points, { ...channels, stroke: 'colour', marker: data.shown < 60 ? 'circle' : undefined })],
    scatter: () => [Plot.dot(points, { ...channels, fill: 'colour', fillOpacity: 0.55, r: 2.75 })],
  };
  return {
    marginTop: 32 + legendHeight,
    marginBottom: 48,
    marginLeft: Math.max(40, ...y.ticks.map((tick) => textWidth(y.tickFormat(tick)) - 8)),
    x: {
      ...xAxis(drawing, points, isByPlace),
      label: labels.x,
      labelArrow: 'none',
      labelAnchor: 'center',
      labelOffset: 42,
    },
    y: { ...y, label: labels.y, grid: true },
    marks: shapes[kind](),
  };
}

function xAxis({ kind, data, width }: Drawing, points: Point[], isByPlace: boolean): Plot.ScaleOptions {
  const names = namesOf(points);
  if (isByPlace) {
    const every = Math.ceil((names.length * Math.max(...names.map(textWidth))) / width);
    const ticks = names.map((_, place) => place).filter((place) => place % every === 0);
    return { type: kind === 'bar' ? 'band' : 'point', ticks, tickFormat: (place: number) => names[place] };
  }
  const values = points.map(({ x }) => Number(x));
  if (data.axis === 'number') return numberAxis(values, width / 130);
  // With no more ticks than periods, none falls inside a period.
  const ticks = Math.max(1, Math.min(Math.floor(width / 130), names.length - 1));
  const tickFormat = (time: Date, _: number, all: Date[]) => timeLabel(all)(time).replace(' ', '\n');
  return { type: 'utc', ticks, tickFormat: tickFormat as Plot.ScaleOptions['tickFormat'] };
}

function numberAxis(values: number[], count: number) {
  const ticks = numberTicks(values, count);
  const labels = numberLabels(ticks);
  const tickFormat = (tick: number) => labels[ticks.indexOf(tick)];
  return { ticks, tickFormat, domain: [ticks[0], ticks[ticks.length - 1]], labelArrow: 'none' } as const;
}

/** Where the bars end. The series of one place are stacked, those below zero apart from those above. */
function barEnds(points: Point[]): number[] {
  const ends = new Map<number, number>();
  for (const { place, y } of points) {
    const stack = y < 0 ? -1 - place : place;
    ends.set(stack, (ends.get(stack) ?? 0) + y);
  }
  return [0, ...ends.values()];
}

/** Plot's own legend is HTML beside the picture. This one is inside it, so a download has it too. */
function legend({ data, hints, width }: Drawing, offset: number): { height: number; mark: Plot.Markish } {
  const { series: hint } = hints;
  let [left, top] = [0, 0];
  const entries = (hint ? data.series : []).map((cell, index) => {
    const text = shortened(textOf(cell, hint as Hint), LABEL_LENGTH);
    if (left > 0 && left + textWidth(text) > width) [left, top] = [0, top + LEGEND_LINE];
    const entry = { text, left, top, colour: COLOURS[index] };
    left += textWidth(text);
    return entry;
  });
  function mark(): SVGElement {
    const group = svgElement('g', { 'text-anchor': 'start', transform: `translate(0 ${offset})` });
    for (const { text, left, top, colour } of entries) {
      const label = svgElement('text', { x: left + 16, y: top + 12 });
      label.textContent = text;
      group.append(svgElement('rect', { x: left + 2, y: top + 3, width: 10, height: 10, rx: 2, fill: colour }), label);
    }
    return group;
  }
  return entries.length > 0 ? { height: top + LEGEND_LINE, mark } : { height: 0, mark: undefined };
}

function svgElement(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  return element;
}

/** By place. */
function namesOf(points: Point[]): string[] {
  const names: string[] = [];
  for (const { place, name } of points) names[place] = shortened(name, LABEL_LENGTH);
  return names;
}

/** Shortens a name until it fits that many pixels. */
function cut(name: string, width: number): string {
  let length = name.length;
  while (length > 2 && textWidth(shortened(name, length)) > width) length--;
  return shortened(name, length);
}

function shortened(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

function textOf(cell: Cell, hint: Hint): string {
  if (cell === null) return 'NULL';
  return typeof cell === 'object' ? `${cell.start}…` : String(shownValue(cell, hint)) || '""';
}
