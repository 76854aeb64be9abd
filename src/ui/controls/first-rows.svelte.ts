import { SvelteMap } from 'svelte/reactivity';
import { ProjectPart } from '../../project/part';
import { painted } from './painted';

type List = 'files' | 'tree' | 'preview' | 'rules' | 'previewUnderRules';

const AT_FIRST = 3;
const MORE_EACH_FRAME = 4;
const SCREENFUL = 30;

/** The first screenful of a list is slow to make, as its code is cold, so it is drawn over a few frames. */
export class FirstRows extends ProjectPart {
  readonly #most = new SvelteMap<List, number>();

  /** As many of the rows as may be drawn by now. */
  of<Row>(list: List, rows: Row[]): Row[] {
    const most = this.#most.get(list) ?? AT_FIRST;
    return most < rows.length ? rows.slice(0, most) : rows;
  }

  /** Call this when the list has come on screen. A list that is not virtual gives its `length`. */
  async grow(list: List, length = SCREENFUL): Promise<void> {
    for (let most = 0; most < length;) {
      await painted();
      most = (this.#most.get(list) ?? AT_FIRST) + MORE_EACH_FRAME;
      this.#most.set(list, most < length ? most : Infinity);
    }
  }

  showAll(list: List): void {
    this.#most.set(list, Infinity);
  }
}
