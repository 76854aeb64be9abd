/** What a person can say of a value that was taken for a secret: that it is none, or that it surely is one. */

import type { Source } from '../../recipe/source-schema';
import { literal, namesIn, SECRET_PREFIX } from '../../recipe/template';
import { looksLikeJson } from '../fields/parse';
import { escapeJson, escapeUrl, escapeXml } from '../http/fill';
import { fieldsHolding, mapEntries } from './move-secrets';
import { isCredentialOnly, isKnownToken } from './recognise';

/** Whether `notASecret` applies. What is in `auth`, `Authorization` or `Cookie`, or is shaped like a token, stays a secret. */
export function mayNotBeSecret({ auth, headers = {} }: Source, name: string, value: string): boolean {
  const signing = Object.fromEntries(Object.entries(headers).filter(([header]) => isCredentialOnly(header)));
  return !namesIn({ url: '', auth, headers: signing }).secrets.includes(name) && !isKnownToken(value);
}

/** The source with a secret's value written out, and its field in `notSecret`, so that saving leaves it there. */
export function notASecret(given: Source, name: string, value: string): Source {
  if (!mayNotBeSecret(given, name, value)) return given;
  const put = (template: string, escape = (text: string) => text) =>
    template.replace(/\$\$\{|\$\{([^${}]+)\}/g, (use, used?: string) =>
      used?.trim() === SECRET_PREFIX + name ? literal(escape(value)) : use,
    );
  const { url, query, headers, body } = given;
  const source = confirmSecret({ ...given, url: put(url, escapeUrl) }, name);
  if (query) source.query = mapEntries(query, (_, template) => put(template));
  if (headers) source.headers = mapEntries(headers, (_, template) => put(template));
  if (body) source.body = put(body, escapeIn(body));
  const notSecret = [...new Set([...(given.notSecret ?? []), ...fieldsHolding(source, value)])];
  return notSecret.length > 0 ? { ...source, notSecret } : source;
}

/** The source with this secret no longer a guess, so that a reply which repeats it is masked. */
export function confirmSecret({ guessedSecrets = [], ...source }: Source, name: string): Source {
  const others = guessedSecrets.filter((other) => other !== name);
  return others.length > 0 ? { ...source, guessedSecrets: others } : source;
}

function escapeIn(body: string): ((text: string) => string) | undefined {
  if (looksLikeJson(body)) return escapeJson;
  if (body.startsWith('--')) return undefined;
  return /^\s*</.test(body) ? escapeXml : escapeUrl;
}
