export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** SQLite takes a misspelt name in double quotes for a string, but never one in backquotes. */
export function backquoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** A stored table's name. A temporary table of the same name would hide a bare one. */
export function inMain(table: string): string {
  return `main.${quoteName(table)}`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** The name that a token stands for, in any of the quotes that SQLite takes for one. */
export function unquoteName(token: string): string {
  const [quote] = token;
  if (quote === '[') return token.slice(1, -1);
  return quote === '"' || quote === '`' ? token.slice(1, -1).replaceAll(quote + quote, quote) : token;
}
