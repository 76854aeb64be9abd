import { problem, type Problem } from '../problem/problem';
import type { Paging } from '../recipe/source-schema';
import { queryOf } from './fields/request-fields';
import { mayHide } from './http/cors';
import { nextHeaderOf } from './paging/chained';
import type { Ending } from './paging/paginator';
import type { Seen } from './paging/pager';
import type { Transport } from './http/transport';

const ALWAYS_SHOWN = /^(cache-control|content-(language|length|type)|expires|last-modified|pragma)$/;
const SIZE = /size|limit|per|count|max|top/i;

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

  /** `isLikely`: pages are known to be lacking, or the last one `looksCutShort`. */
  suspicion(
    { page: { reply }, count }: Seen,
    { reason, lack }: Ending,
  ): { problem: Problem; isLikely: boolean } | undefined {
    const header = this.#header;
    if (!header || this.#wasSeen || !mayHide(reply, header)) return undefined;
    if (!lack && (count === 0 || reason.code === 'noMore')) return undefined;
    const advice = this.#transport.relayAdvice(new URL(reply.url).origin);
    const isLikely = lack !== undefined || looksCutShort(reply, count);
    return advice && { problem: problem('linkHidden', { header, ...advice }), isLikely };
  }
}

/** Whether a reply of `count` records seems a full page, from a server that exposes no header at all. */
export function looksCutShort(reply: { url: string; headers: Iterable<[string, string]> }, count: number): boolean {
  const isSizeAsked = [...queryOf(reply.url)].some(([name, value]) => SIZE.test(name) && Number(value) === count);
  return (count % 5 === 0 || isSizeAsked) && [...reply.headers].every(([name]) => ALWAYS_SHOWN.test(name));
}
