import { problem, type Problem } from '../../problem/problem';
import type { Paging } from '../../recipe/source-schema';
import { exposesNothing, mayHide } from './cors';
import { nextHeaderOf } from './paging/chained';
import type { Seen } from './paging/pager';
import type { Transport } from './transport';

/** Tells "there is no next page" from "the browser hides the header that names it", as far as a page can. */
export class HiddenHeaderWatch {
  readonly #header: string | undefined;
  readonly #transport: Transport;
  #wasSeen = false;

  constructor(paging: Paging | undefined, transport: Transport) {
    this.#header = paging && nextHeaderOf(paging);
    this.#transport = transport;
  }

  /** `isLikely`: the server exposes no header at all, and the page is as long as a full one would be. */
  check({ page: { reply }, count }: Seen): { problem: Problem; isLikely: boolean } | undefined {
    const header = this.#header;
    if (!header || count === 0) return undefined;
    this.#wasSeen ||= !mayHide(reply, header);
    if (this.#wasSeen) return undefined;
    const { origin, searchParams } = new URL(reply.url);
    const looksFull =
      count % 5 === 0 || [...searchParams].some(([name, value]) => isSize(name) && Number(value) === count);
    return {
      problem: problem('linkHidden', { header, command: this.#transport.commandFor(origin) }),
      isLikely: looksFull && exposesNothing(reply),
    };
  }
}

function isSize(name: string): boolean {
  return /size|limit|per|count|max|top/i.test(name);
}
