import type { Recipe } from './schema';
import { parseTemplate } from './template';

/** The origins that a recipe's requests, and so its secrets, go to. One that takes an unknown variable stays as written. */
export function originsOf({ source, variables = {} }: Recipe): string[] {
  if (!source) return [];
  const { url, auth, origins = [] } = source;
  const known = new Map(Object.entries(variables));
  const all = [url, auth?.kind === 'oauth2' ? auth.tokenUrl : '', ...origins].map((template) => {
    const parts = parseTemplate(template ?? '');
    const filled = parts.map((part) =>
      typeof part === 'string' ? part : (known.get(part.name) ?? `\${${part.name}}`),
    );
    return URL.parse(filled.join(''))?.origin ?? filled.join('').split('/', 1)[0];
  });
  return [...new Set(all)].filter((origin) => origin !== '' && origin !== 'null');
}
