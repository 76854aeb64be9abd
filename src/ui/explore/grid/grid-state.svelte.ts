import type { Area, Cell } from '../../../database/explore/cells';
import type { TypedColumn } from '../../../database/explore/hints';
import { shownValue } from '../../../database/explore/spelling';
import { formatNumber } from '../../controls/format';
import { clamp, textWidth } from '../../controls/measure';
import { edgesOf, fittedWidth, HEADER_HEIGHT, LEAST_WIDTH, MOST_SCROLL, ROW_HEIGHT } from './layout';

/** The header is row -1. */
export interface Spot {
  row: number;
  column: number;
}

/** A grid's geometry, scroll position and selection. `top` is in the pixels that all its rows would take. */
export class GridState {
  count = $state(0);
  widths = $state.raw<number[]>([]);
  size = $state.raw({ width: 0, height: 0 });
  cursor = $state.raw<Spot>({ row: 0, column: 0 });
  wantsFocus = $state(false);
  /** Whether the mouse went down on a cell, and is still down. */
  isDragging = false;
  #hasSeenRows = false;
  #selectsAll = false;
  #anchor = $state.raw<Spot>({ row: 0, column: 0 });
  #scroll = $state.raw({ top: 0, left: 0 });

  readonly edges = $derived(edgesOf(this.widths));
  /** The width of the row numbers. */
  readonly gutter = $derived(textWidth(formatNumber(Math.max(this.count, 10))));
  readonly #bodyHeight = $derived(Math.max(0, this.size.height - HEADER_HEIGHT));
  readonly #mostTop = $derived(Math.max(0, this.count * ROW_HEIGHT - this.#bodyHeight));
  readonly top = $derived(clamp(this.#scroll.top, 0, this.#mostTop));
  readonly left = $derived(this.#scroll.left);
  /** How many pixels of rows one pixel of scroll passes. */
  readonly scale = $derived(Math.max(1, this.#mostTop / MOST_SCROLL));
  readonly scrollRange = $derived(this.#mostTop / this.scale);
  readonly pageRows = $derived(Math.max(1, Math.floor(this.#bodyHeight / ROW_HEIGHT)));

  readonly visible: Area = $derived.by(() => {
    const row = Math.floor(this.top / ROW_HEIGHT);
    const columnAt = (x: number) => this.edges.findLastIndex((edge) => edge <= x);
    // A column to spare on each side: sideways the browser scrolls ahead of the script.
    const column = Math.max(0, columnAt(this.left) - 1);
    const end = Math.min(this.widths.length, columnAt(this.left + this.size.width) + 2);
    return { row, rows: Math.min(this.pageRows + 2, this.count - row), column, columns: end - column };
  });

  readonly selection: Area | undefined = $derived.by(() => {
    const [cursor, anchor] = [this.cursor, this.#anchor];
    if (cursor.row < 0) return undefined;
    const [row, column] = [Math.min(cursor.row, anchor.row), Math.min(cursor.column, anchor.column)];
    return {
      row,
      column,
      rows: Math.abs(cursor.row - anchor.row) + 1,
      columns: Math.abs(cursor.column - anchor.column) + 1,
    };
  });

  /** Takes up new rows. Widths come from the first rows seen, so that columns stay put through sorts and filters. */
  fit(columns: TypedColumn[], sample: Cell[][], count: number): void {
    const wasEmpty = this.count === 0;
    this.count = count;
    if (!this.#hasSeenRows) {
      this.#hasSeenRows = count > 0;
      this.widths = columns.map(({ name, hint }, column) =>
        fittedWidth(
          name,
          sample.map((row) => shownValue(row[column], hint)),
        ),
      );
    }
    this.select(wasEmpty ? { ...this.cursor, row: 0 } : this.cursor);
  }

  /** Takes up rows that come after those it has. If all were selected, so are these. */
  grow(count: number): void {
    this.count = count;
    if (this.#selectsAll) this.selectAll();
  }

  toTop(): void {
    this.scrollTo(0, this.left);
    this.select({ ...this.cursor, row: Math.min(0, this.cursor.row) });
  }

  scrollTo(top: number, left: number): void {
    this.#scroll = { top: clamp(top, 0, this.#mostTop), left: Math.max(0, left) };
  }

  resize(column: number, width: number): void {
    this.widths = this.widths.with(column, Math.max(LEAST_WIDTH, Math.round(width)));
  }

  select({ row, column }: Spot, extend = false): void {
    const extending = extend && this.#anchor.row >= 0;
    this.cursor = {
      row: clamp(row, extending ? 0 : -1, this.count - 1),
      column: clamp(column, 0, this.widths.length - 1),
    };
    if (!extending) this.#anchor = this.cursor;
    this.#selectsAll = false;
  }

  selectAll(): void {
    this.select({ row: Infinity, column: Infinity });
    this.select({ row: 0, column: 0 }, true);
    this.#selectsAll = true;
  }

  /** When a panel or a smaller window takes some of the grid's room, the cursor stays in view. */
  setSize(width: number, height: number): void {
    const keepsCursor = (width < this.size.width || height < this.size.height) && contains(this.visible, this.cursor);
    const isFirst = this.size.width === 0;
    this.size = { width, height };
    if (keepsCursor || isFirst) this.revealCursor();
  }

  revealCursor(): void {
    if (this.size.width === 0) return;
    const { row, column } = this.cursor;
    const top = row < 0 ? this.top : clamp(this.top, (row + 1) * ROW_HEIGHT - this.#bodyHeight, row * ROW_HEIGHT);
    const leastLeft = this.edges[column + 1] + this.gutter - this.size.width;
    this.scrollTo(top, Math.min(this.edges[column], Math.max(this.left, leastLeft)));
  }

  isSelected(row: number, column: number): boolean {
    return this.selection !== undefined && contains(this.selection, { row, column });
  }

  /** Asks the grid to take the focus, now or when it is next shown. */
  focus(): void {
    this.wantsFocus = true;
  }
}

export function contains(area: Area, { row, column }: Spot): boolean {
  return row >= area.row && row < area.row + area.rows && column >= area.column && column < area.column + area.columns;
}
