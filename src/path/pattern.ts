/** An I-Regexp (RFC 9485) as a RegExp, or undefined if it is not valid, in which case it matches nothing. */
export function patternOf(source: string, whole: boolean): RegExp | undefined {
  // The dialects differ in what a dot matches, and in whether `\-` may stand outside brackets.
  const translated = source.replace(/\[(?:\\.|[^\]\\])*\]|\\.|\./gsu, (token) =>
    token === '.' ? '[^\\n\\r]' : token === '\\-' ? '-' : token,
  );
  try {
    const pattern = new RegExp(translated, 'u');
    return whole ? new RegExp(`^(?:${translated})$`, 'u') : pattern;
  } catch {
    return undefined;
  }
}
