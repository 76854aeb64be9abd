import { blobOf, type Input } from '../../json/input';
import { decode, type DecodeOptions } from '../../input/decode';
import type { Reply } from './exchange';
import type { Masker } from './masker';

const EXCERPT_LENGTH = 500;
/** Far more than is shown, so that a secret is masked before the cut can split it. */
const EXCERPT_BYTES = 1 << 16;

/** A reply's body as an input, secrets and all. A body of only white space comes out empty. */
export async function decodeBody(
  reply: Reply,
  name: string,
  { encoding, format, csv, repair }: DecodeOptions,
  signal?: AbortSignal,
): Promise<Input> {
  const isBlank = reply.body.size < 64 && (await reply.body.text()).trim() === '';
  if (isBlank) return { name, bytes: new Blob(), format: 'json' };
  const file = new File([reply.body], `reply${extensionOf(reply)}`);
  return { ...(await decode(file, { encoding: charsetOf(reply) ?? encoding, format, csv, repair, signal })), name };
}

/** The start of a reply on one line, fit to show. */
export async function excerptOf(reply: Reply, masker: Masker): Promise<string> {
  const start = reply.body.slice(0, EXCERPT_BYTES);
  const { bytes } = await decode(start, { encoding: charsetOf(reply) }).catch(() => ({ bytes: start }));
  const text = masker
    .mask(await blobOf(bytes).text())
    .replace(/\s+/g, ' ')
    .trim();
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
}

function charsetOf({ headers }: Reply): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s"';,]+)/i.exec(headers.get('content-type') ?? '')?.[1];
}

/** `decode` tells a format by a file's name: this is the one that the content type gives, or else the URL. */
function extensionOf({ url, headers }: Reply): string {
  const [type] = (headers.get('content-type') ?? '').toLowerCase().split(';');
  if (/ndjson|jsonl|json-lines/.test(type)) return '.jsonl';
  if (type.includes('text/csv')) return '.csv';
  if (type.includes('tab-separated')) return '.tsv';
  const [, named = ''] = /(\.(?:jsonl|ndjson|csv|tsv))(?:\.gz)?$/i.exec(new URL(url).pathname) ?? [];
  return /json|html/.test(type) && /sv$/i.test(named) ? '.json' : named;
}
