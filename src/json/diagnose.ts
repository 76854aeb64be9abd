import { problem, type Problem } from '../problem/problem';
import { decodeText } from './byte-writer';
import { MAX_DEPTH } from './scan';
import { COMMA, isLineBreak, isSpace, type Expected } from './tokens';

/** Ways in which people's files are almost JSON, by how the text at the fault starts. */
const LOOKALIKES: [RegExp, (found: string) => Problem][] = [
  [/^'/, () => problem('singleQuotes')],
  [/^[“”‘’„]/, () => problem('curlyQuotes')],
  [/^(\/[/*]|#)/, () => problem('comment')],
  [/^```/, () => problem('codeFence')],
  [/^</, () => problem('html')],
  [
    /^(-?(NaN|nan|Infinity|inf)|True|False|None|NULL|TRUE|FALSE|undefined)\b/,
    (word) => problem('notAJsonWord', { word }),
  ],
  [/^\ufeff/, () => problem('strayByteOrderMark')],
  // eslint-disable-next-line no-control-regex -- These are the signatures of gzip and zip.
  [/^(\x1f\ufffd|PK\x03\x04)/, () => problem('compressed')],
  [/^[^]?\0/, () => problem('nulByte')],
  [/^\ufffd/, () => problem('notUtf8')],
  [/^[^\S \t\r\n]|^\u200b/, (found) => problem('oddSpace', { code: codePointOf(found) })],
];

/** Names the cause of a scanner's fault at `at`, in bytes that end at `limit`. */
export function diagnose(bytes: Uint8Array, at: number, limit: number, expected: Expected): Problem {
  if (expected === 'shallower') return problem('tooDeep', { limit: MAX_DEPTH });
  const ahead = decodeText(bytes, Math.min(at, limit), Math.min(at + 24, limit));
  const isCutWord =
    expected === 'value' && at + 5 > limit && ['true', 'false', 'null'].some((word) => word.startsWith(ahead));
  if (at >= limit || isCutWord) return problem('endsEarly');
  if (expected === 'utf8') return problem('notUtf8');
  if (expected === 'escape') return problem('badEscape');
  if (expected === 'character') {
    if (bytes[at] === 0) return problem('nulByte');
    return isLineBreak(bytes[at])
      ? problem('unclosedString')
      : problem('controlCharacter', { code: codePointOf(ahead) });
  }

  for (const [pattern, toProblem] of LOOKALIKES) {
    const found = pattern.exec(ahead)?.[0];
    if (found !== undefined) return toProblem(found);
  }
  if (expected === 'digit') return problem('badNumber');
  let before = at - 1;
  while (before > 0 && isSpace(bytes[before])) before--;
  if (bytes[before] === COMMA && /^[\]}]/.test(ahead)) return problem('trailingComma');
  if (expected === 'key' && /^[\p{L}\p{N}_$]/u.test(ahead)) return problem('unquotedKey');
  if (expected === 'documentEnd' && ahead[0] === ',') return problem('commaBetweenDocuments');
  if (/^(member|element)End$/.test(expected) && /^["{[\d-]/.test(ahead)) return problem('missingComma');
  const found = /^(?:[\p{L}\p{N}_]+|.)/su.exec(ahead)?.[0] ?? '';
  return problem('unexpectedText', { expected, found: /^\p{C}/u.test(found) ? codePointOf(found) : found });
}

function codePointOf(text: string): string {
  return `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
