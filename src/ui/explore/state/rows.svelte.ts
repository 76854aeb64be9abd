import { SvelteMap } from 'svelte/reactivity';
import type { Area, Cell } from '../../../database/explore/cells';
import type { Listing, OpenListing } from '../../../database/explore/listing';
import type { ColumnProfile, ProfileProgress } from '../../../database/explore/profile';
import { ProjectPart } from '../../../project/part';
import type { Project } from '../../../project/project.svelte';
import type { Control } from '../../../task/control';
import { createLatest } from '../../../task/pacing';
import { Activity } from './activity.svelte';

const TILE = { rows: 64, columns: 32 };
const KEPT_TILES = 48;
const HEAVY_BYTES = 4000;

/** The rows of one open listing, of which the page holds only the tiles near those on show. */
export class Rows extends ProjectPart {
  readonly listing: Listing;
  opened: OpenListing;
  /** The first few rows, across all columns. */
  sample: Cell[][];
  /** Goes up whenever a position may have come to hold another row. */
  revision = $state(0);
  /** The finished profiles, by column. */
  readonly profiles = new SvelteMap<number, ColumnProfile>();
  readonly #tiles = new SvelteMap<string, Cell[][]>();
  readonly #latest = createLatest();
  #wanted?: Area;

  constructor(project: Project, listing: Listing, opened: OpenListing, sample: Cell[][]) {
    super(project);
    this.listing = listing;
    this.opened = $state.raw(opened);
    this.sample = $state.raw(sample);
  }

  /** Whether a search or a sort has more rows to come. */
  get isPartial(): boolean {
    return this.opened.progress !== undefined;
  }

  get isProvisional(): boolean {
    return this.opened.progress?.isProvisional ?? false;
  }

  /** Takes up what the search or the sort has found since. */
  update(opened: OpenListing, sample: Cell[][]): void {
    if (this.isProvisional) {
      this.#tiles.clear();
      this.revision++;
    }
    [this.opened, this.sample] = [opened, sample];
  }

  /** The way to call for these rows: one that can be stopped, if reading them may run a slow query. */
  get call(): Project['callDatabase'] {
    return this.opened.seeks ? this.project.callDatabase : this.project.part(Activity).call;
  }

  /** Undefined until it has been read. */
  cell(row: number, column: number): Cell | undefined {
    if (row < this.sample.length) return this.sample[row]?.[column];
    return this.#tiles.get(tileKey(row, column))?.[row % TILE.rows]?.[column % TILE.columns];
  }

  /** Reads what `area` lacks, cells first and then profiles. A later area takes its place. */
  show(area: Area, onError: (error: unknown) => void): void {
    // An effect that calls this runs again as more rows are found.
    void this.opened;
    this.#wanted = area;
    this.#latest(async () => {
      try {
        await Promise.resolve();
        for (const tile of tilesOver(area)) if (this.#wanted === area) await this.#readTile(tile);
        for (let column = area.column; column < area.column + area.columns; column++) {
          if (this.#wanted === area && this.#isQuickToProfile(column)) await this.profile(column);
        }
      } catch (error) {
        onError(error);
      }
    });
  }

  /** Adds the column's profile to `profiles`. After an abort, the next call goes on from where this one was. */
  async profile(column: number, { signal, onProgress }: Control<ProfileProgress> = {}): Promise<void> {
    while (!this.profiles.has(column) && !signal?.aborted) {
      const soFar = await this.call('profileColumn', { id: this.opened.id, column });
      if ('whole' in soFar) this.profiles.set(column, soFar.whole);
      else onProgress?.(soFar);
    }
  }

  #isQuickToProfile(column: number): boolean {
    const isHeavy = (cell: Cell) => typeof cell === 'object' && cell !== null && cell.bytes > HEAVY_BYTES;
    return this.opened.isSmall && !this.sample.some((row) => isHeavy(row[column]));
  }

  async #readTile(tile: Area): Promise<void> {
    const key = tileKey(tile.row, tile.column);
    const end = Math.min(tile.row + tile.rows, this.opened.count);
    // A tile that was read during a search may lack the rows found since.
    if (end <= this.sample.length || end - tile.row <= (this.#tiles.get(key)?.length ?? 0)) return;
    this.#tiles.set(key, await this.call('readCells', { id: this.opened.id, ...tile }));
    for (const old of [...this.#tiles.keys()].slice(0, -KEPT_TILES)) this.#tiles.delete(old);
  }
}

function tileKey(row: number, column: number): string {
  return `${Math.floor(row / TILE.rows)} ${Math.floor(column / TILE.columns)}`;
}

function* tilesOver(area: Area): Generator<Area> {
  const [top, left] = [area.row - (area.row % TILE.rows), area.column - (area.column % TILE.columns)];
  // One tile further down than is seen, where most scrolling goes.
  for (let row = top; row < area.row + area.rows + TILE.rows; row += TILE.rows) {
    for (let column = left; column < area.column + area.columns; column += TILE.columns) yield { row, column, ...TILE };
  }
}
