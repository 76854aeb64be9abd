export interface Token {
  kind: 'punctuation' | 'comment' | 'value';
  text: string;
  start: number;
  end: number;
}

const VALUES = [
  // A string runs over lines only if its next quote clearly closes it. Otherwise it ends with its line, so that one
  // missing quote does not turn all the rest inside out.
  /"[^"\\]*(?:\\[^][^"\\]*)*"(?=\s*[,}\]])/,
  /"[^"\\\r\n]*(?:\\[^\r\n][^"\\\r\n]*)*"?/,
  /'[^'\\\r\n]*(?:\\[^\r\n][^'\\\r\n]*)*'?/,
  /“[^”"\r\n]*[”"]?/,
  /^\)\]\}'/,
  /[^\s{}[\]:,"]+/,
  /[^ \t\r\n]/,
];

const TOKEN = new RegExp(
  [/([{}[\]:,])/, /(\/\/.*|\/\*[^]*?(?:\*\/|$))/, ...VALUES].map(({ source }) => source).join('|'),
  'g',
);

/** Cuts almost-JSON into tokens, leniently. */
export function* tokensOf(text: string): Generator<Token> {
  for (const { 0: token, 1: punctuation, 2: comment, index } of text.matchAll(TOKEN)) {
    const kind = punctuation ? 'punctuation' : comment ? 'comment' : 'value';
    yield { kind, text: token, start: index, end: index + token.length };
  }
}

/** Replaces each string and bare word. `next` is the first character after it that is not white space. */
export function replaceValues(text: string, replace: (value: string, next: string) => string): string {
  return text.replace(TOKEN, (token: string, punctuation?: string, comment?: string, index = 0) => {
    if (punctuation || comment) return token;
    let after = index + token.length;
    while (text.charCodeAt(after) <= 0x20) after++;
    return replace(token, text.charAt(after));
  });
}
