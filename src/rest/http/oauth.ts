import { parseJson } from '../../json/parse';
import { isString } from '../../json/tape';
import { textOf } from '../../json/text';
import { fail, ProblemError } from '../../problem/problem';
import type { Auth } from '../../recipe/source-schema';
import { createQueue } from '../../task/pacing';
import { FORM_TYPE } from '../fields/parse';
import { excerptOf } from './body';
import type { Credentials } from './credentials';
import { base64, escapeUrl, fillText, fillUrl } from './fill';
import type { Masker } from './masker';
import { parseUrl, type HttpRequest } from './request';
import { emptyStats, type SendOptions, type Transport } from './transport';
import type { Values } from '../values';

type OAuth = Extract<Auth, { kind: 'oauth2' }>;

/** A token is renewed when this much of its life is over. */
const RENEW_AT = 0.9;

/** Gets access tokens by the client credentials grant (RFC 6749, section 4.4). */
export class TokenKeeper {
  readonly #auth: OAuth;
  readonly #values: Values;
  readonly #credentials: Credentials;
  readonly #transport: Transport;
  readonly #queue = createQueue();
  #token: { text: string; renewAt: number } | undefined;

  constructor(auth: OAuth, values: Values, credentials: Credentials, transport: Transport) {
    this.#auth = auth;
    this.#values = values;
    this.#credentials = credentials;
    this.#transport = transport;
  }

  /** A live token other than the one that the server `refused`. Requests under way together share one renewal. */
  get(options: SendOptions, refused?: string): Promise<string> {
    return this.#queue(async () => {
      if (!this.#token || this.#token.text === refused || Date.now() >= this.#token.renewAt) {
        this.#token = await this.#fetchToken({ ...options, stats: emptyStats() });
      }
      return this.#token.text;
    });
  }

  async #fetchToken(options: SendOptions) {
    const { masker } = this.#credentials;
    const askedAt = Date.now();
    const [inBody, inHeader] = this.#requests();
    let reply = await this.#transport.send(inBody, options);
    if (reply.status === 400 || reply.status === 401) {
      // A server takes the client's secret in one place or the other, and does not say which.
      reply = await this.#transport.send(inHeader, options).catch(() => reply);
    }
    const { token, seconds } = readGrant(await reply.body.text());
    if (!token) {
      fail('noToken', { url: masker.mask(inBody.url), status: reply.status, reply: await excerptOf(reply, masker) });
    }
    masker.learn(token);
    return { text: token, renewAt: askedAt + (seconds || Infinity) * 1000 * RENEW_AT };
  }

  #requests(): HttpRequest[] {
    const { masker } = this.#credentials;
    const lookup = this.#credentials.lookup(this.#values);
    const url = parseUrl(fillUrl(this.#auth.tokenUrl, lookup), masker.mask);
    if (!this.#credentials.mayGoTo(url.origin)) fail('secretForOtherOrigin', { origin: masker.mask(url.origin) });
    const { clientId, clientSecret, scope, params } = this.#auth;
    const fill = (template: unknown) => escapeUrl(fillText(String(template), lookup));
    const [id, secret] = [clientId, clientSecret].map(fill);
    const fields = Object.entries({ grant_type: 'client_credentials', ...(scope && { scope }), ...params });
    const grant = fields.map(([name, value]) => `${escapeUrl(name)}=${fill(value)}`).join('&');
    const post = (body: string, ...headers: [string, string][]): HttpRequest => ({
      method: 'POST',
      url: url.href,
      headers: [['accept', 'application/json'], ['content-type', FORM_TYPE], ...headers],
      body,
      followsNoRedirect: true,
      withheld: false,
    });
    return [
      post(`${grant}&client_id=${id}&client_secret=${secret}`),
      post(grant, ['authorization', basicAuthorization(id, secret, masker)]),
    ];
  }
}

export function basicAuthorization(username: string, password: string, masker: Masker): string {
  const encoded = base64(`${username}:${password}`);
  masker.learn(encoded);
  return `Basic ${encoded}`;
}

function readGrant(json: string): { token?: string; seconds?: number } {
  try {
    const { tape, root } = parseJson(json);
    const [token, life] = [tape.member(root, 'access_token'), tape.member(root, 'expires_in')];
    return isString(tape.kind(token))
      ? { token: textOf(tape, token), seconds: life && Number(textOf(tape, life)) }
      : {};
  } catch (error) {
    if (error instanceof ProblemError) return {};
    throw error;
  }
}
