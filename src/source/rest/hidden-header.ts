import { problem, type Problem } from '../../problem/problem';
import type { Paging } from '../../recipe/source-schema';
import { exposesNothing, mayHide } from './cors';
import { nextHeaderOf } from './paging/chained';
import type { Ending } from './paging/course';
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

  see({ page }: Seen): void {
    this.#wasSeen ||= this.#header !== undefined && page.reply.headers.has(this.#header);
  }

  /** `isLikely`: pages are known to be lacking, or else the server exposes no header and its last page looks full. */
  suspicion(
    { page: { reply }, count }: Seen,
    { reason, lack }: Ending,
  ): { problem: Problem; isLikely: boolean } | undefined {
    const header = this.#header;
    if (!header || this.#wasSeen || !mayHide(reply, header)) return undefined;
    if (!lack && (count === 0 || reason.code === 'noMore')) return undefined;
    const { origin, searchParams } = new URL(reply.url);
    const looksFull =
      count % 5 === 0 || [...searchParams].some(([name, value]) => isSize(name) && Number(value) === count);
    return {
      problem: problem('linkHidden', { header, command: this.#transport.commandFor(origin) }),
      isLikely: lack !== undefined || (looksFull && exposesNothing(reply)),
    };
  }
}

function isSize(name: string): boolean {
  return /size|limit|per|count|max|top/i.test(name);
}
