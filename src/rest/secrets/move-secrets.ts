import type { Auth, Source } from '../../recipe/source-schema';
import { literal, templateNames } from '../../recipe/template';
import { bodyFields, formFields, percentDecoded, type Field } from '../fields/parse';
import { isCredential, isCredentialHeader, isCredentialOnly, isGuess, isKnownToken, isOpaque } from './recognise';
import { SecretKeeper } from './secret-keeper';

type Entries = NonNullable<Source['query']>;

/**
 * The source with each credential that is written out in it turned into a `${secret.name}`, and their values. Those
 * that may as well be data are listed in `guessedSecrets`.
 */
export function moveSecrets(given: Source): { source: Source; secrets: Record<string, string> } {
  const keeper = new SecretKeeper(given);
  const { guessedSecrets, ...source } = inSource(given, keeper);
  return {
    source: keeper.guessed.size > 0 ? { ...source, guessedSecrets: [...keeper.guessed] } : source,
    secrets: Object.fromEntries(keeper.secrets),
  };
}

/** The names of the fields out of which `moveSecrets` would take this value. */
export function fieldsHolding(source: Source, value: string): string[] {
  const keeper = new SecretKeeper(source);
  inSource(source, keeper);
  return keeper.offered.filter(([, offered]) => offered.includes(value)).map(([field]) => field);
}

function inSource(given: Source, keeper: SecretKeeper): Source {
  const source = withoutUserInfo(given);
  const { url, query, headers, body, auth } = source;
  if (auth) source.auth = inAuth(auth, keeper);
  source.url = inUrl(url, keeper);
  if (headers) source.headers = mapEntries(headers, (name, value) => inHeader(name, value, keeper));
  if (query) source.query = inEntries(query, keeper);
  if (body) source.body = inFields(body, bodyFields(body), keeper);
  return source;
}

function inEntries(entries: Entries, keeper: SecretKeeper): Entries {
  return mapEntries(entries, (name, value) => (isCredential([name], value) ? keeper.offer(name, value) : value));
}

/** `fetch` refuses `https://name:password@host`, which means basic auth. */
export function withoutUserInfo(source: Source): Source {
  const [whole, scheme, username, password] = /^(\w+:\/\/)([^/?#:]*)(?::([^/?#]*))?@/.exec(source.url) ?? [];
  if (!whole) return { ...source };
  const auth: Auth = {
    kind: 'basic',
    username: urlDecoded(username),
    ...(password && { password: urlDecoded(password) }),
  };
  return { auth, ...source, url: scheme + source.url.slice(whole.length) };
}

/** A `${` that only decoding brings out is no variable. */
function urlDecoded(template: string): string {
  return template.includes('${') ? template : literal(percentDecoded(template) ?? template);
}

function inAuth(auth: Auth, keeper: SecretKeeper): Auth {
  switch (auth.kind) {
    case 'bearer':
      return { ...auth, token: keeper.keep('token', auth.token) };
    case 'apiKey':
      return { ...auth, value: keeper.keep('key', auth.value) };
    case 'oauth2':
      return {
        ...auth,
        tokenUrl: inUrl(auth.tokenUrl, keeper),
        clientSecret: keeper.keep('secret', auth.clientSecret),
        ...(auth.params && { params: inEntries(auth.params, keeper) }),
      };
    case 'basic': {
      // Many APIs take the key as the user's name, with no password or a stand-in for one.
      const { username, password = '' } = auth;
      const hasPassword = username === '' || !/^x?$/i.test(password);
      const nameIsKey = !hasPassword || isOpaque(username) || isKnownToken(username);
      return {
        ...auth,
        ...(nameIsKey && { username: keeper.keep('username', username) }),
        ...(hasPassword && password && { password: keeper.keep('password', password) }),
      };
    }
  }
}

function inUrl(url: string, keeper: SecretKeeper): string {
  const [address] = url.split('?', 1);
  const search = url.slice(address.length + 1);
  const path = address.replace(/(?<=[^/]\/)[^/]+/g, (part) =>
    isKnownToken(part) ? keeper.keep('token', urlDecoded(part)) : part,
  );
  return address === url ? path : `${path}?${inFields(search, formFields(search), keeper)}`;
}

function inHeader(name: string, value: string, keeper: SecretKeeper): string {
  const [, scheme, credential] = /^((?:Basic|Bearer|Token|ApiKey|Key) )(.+)$/i.exec(value) ?? [];
  if (scheme) return scheme + keeper.keep(name, credential);
  if (isCredentialOnly(name)) return keeper.keep(name, value);
  if (name.toLowerCase() === 'referer') return inUrl(value, keeper);
  // In a header, unlike in a query, a `token` is no coin.
  return isCredentialHeader(name, value)
    ? keeper.offer(name, value, isGuess(name, value) && !/token$/i.test(name))
    : value;
}

function inFields(text: string, fields: Field[], keeper: SecretKeeper): string {
  let [template, from] = ['', 0];
  for (const { path, value, start, end } of fields) {
    const name = path.at(-1) ?? '';
    const written = text.slice(start, end);
    if (!isCredential(path, value) || templateNames(written).length) continue;
    const meant = written.includes('$${') ? value.replaceAll('$${', '${') : value;
    const kept = keeper.offer(name, literal(meant));
    if (kept === literal(meant)) continue;
    template += text.slice(from, start) + kept;
    from = end;
  }
  return template + text.slice(from);
}

export function mapEntries(entries: Entries, change: (name: string, value: string) => string) {
  return Object.fromEntries(
    Object.entries(entries).map(([name, value]) => {
      const changed = change(name, String(value));
      return [name, changed === String(value) ? value : changed];
    }),
  );
}
