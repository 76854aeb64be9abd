import { fail, ProblemError } from '../../problem/problem';
import type { Source } from '../../recipe/source-schema';
import { hasSecret, isSecret, namesIn, SECRET_PREFIX } from '../../recipe/template';
import { fillUrl, type Lookup } from './fill';
import type { Masker } from './masker';
import type { Values } from '../values';

/** A fetch's secrets, and the origins that they may go to. */
export class Credentials {
  readonly masker: Masker;
  readonly #secrets: Map<string, string>;
  readonly #origins: Set<string>;

  /** `written` is the variables that the recipe itself holds. */
  constructor(source: Source, written: Values, secrets: Record<string, string>, masker: Masker) {
    this.masker = masker;
    this.#secrets = new Map(Object.entries(secrets).map(([name, value]) => [name, String(value ?? '')]));
    for (const name of namesIn(source).secrets) this.#secret(name);
    for (const name of namesIn(withoutAccountName(source)).secrets) {
      const isData = source.notSecret?.includes(name) ?? false;
      if (source.guessedSecrets?.includes(name)) masker.learnGuess(name, this.#secret(name), isData);
      else masker.learn(this.#secret(name));
    }
    const urls = [
      source.url,
      ...(source.origins ?? []),
      ...(source.auth?.kind === 'oauth2' ? [source.auth.tokenUrl] : []),
    ];
    this.#origins = new Set(urls.flatMap((url) => this.#spelledOrigin(url, written) ?? []));
  }

  mayGoTo(origin: string): boolean {
    return this.#origins.has(origin);
  }

  lookup(values: Values): Lookup {
    return (name) => {
      if (isSecret(name)) return this.#secret(name.slice(SECRET_PREFIX.length));
      const value = values.get(name);
      return value === undefined ? fail('unknownRequestVariable', { name }) : value;
    };
  }

  #secret(name: string): string {
    return this.#secrets.get(name) || fail('missingSecret', { name });
  }

  /** The template's origin, unless it takes a variable that the recipe does not hold. */
  #spelledOrigin(template: string, written: Values): string | undefined {
    const [start] = /^(?:[^/?#]*\/\/)?[^/?#]*/.exec(template) as string[];
    try {
      const url = fillUrl(start, this.lookup(written));
      return URL.canParse(url) ? new URL(url).origin : undefined;
    } catch (error) {
      if (error instanceof ProblemError) return undefined;
      throw error;
    }
  }
}

/** The name beside a password is no key, and often is data: masking it would spoil every record by that user. */
function withoutAccountName(source: Source): Source {
  const { auth } = source;
  if (auth?.kind === 'oauth2') return { ...source, auth: { ...auth, clientId: '' } };
  const hasPassword = auth?.kind === 'basic' && hasSecret(auth.password ?? '');
  return hasPassword ? { ...source, auth: { ...auth, username: '' } } : source;
}
