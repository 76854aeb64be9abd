import { problemOf } from '../../problem/problem';
import type { Source } from '../../recipe/source-schema';
import type { Credentials } from './credentials';
import type { Reply } from './exchange';
import { fillText } from './fill';
import type { Network } from './host';
import { basicAuthorization, TokenKeeper } from './oauth';
import { buildRequest, headerValue, withHeader, type HttpRequest, type RequestStep } from './request';
import { Transport, type SendOptions } from './transport';
import type { Values } from '../values';

/** Makes a source's requests, and signs them. */
export class Client {
  readonly transport: Transport;
  readonly #source: Source;
  readonly #values: Values;
  readonly #credentials: Credentials;
  readonly #tokens: TokenKeeper | undefined;

  /** Given another client in place of a network, it shares that one's pace and OAuth token. */
  constructor(source: Source, values: Values, credentials: Credentials, over: Network | Client) {
    this.#source = source;
    this.#values = values;
    this.#credentials = credentials;
    if (over instanceof Client) {
      this.transport = over.transport;
      this.#tokens = over.#tokens;
    } else {
      this.transport = new Transport(source, credentials.masker, over);
      if (source.auth?.kind === 'oauth2')
        this.#tokens = new TokenKeeper(source.auth, values, credentials, this.transport);
    }
  }

  /** A client for a variant of the source, such as one with other paging. */
  with(source: Source): Client {
    return new Client(source, this.#values, this.#credentials, this);
  }

  requestFor(step: RequestStep): HttpRequest {
    return buildRequest(this.#source, step, this.#credentials);
  }

  async send(step: RequestStep, options: SendOptions): Promise<Reply> {
    const request = this.requestFor(step);
    const sendWith = (authorization?: string) =>
      this.transport.send(
        authorization ? withHeader(request, 'authorization', headerValue('Authorization', authorization)) : request,
        options,
      );
    return this.transport.pace.inTurn(async () => {
      if (request.withheld) return sendWith();
      if (!this.#tokens) return sendWith(this.#authorization(step.values));
      const token = await this.#tokens.get(options);
      // In a browser, a 401 that has no CORS headers shows only as silence.
      const reply = await sendWith(`Bearer ${token}`).catch((error) => {
        if (problemOf(error).code !== 'repliesStopped') throw error;
      });
      return reply && reply.status !== 401 ? reply : sendWith(`Bearer ${await this.#tokens.get(options, token)}`);
    });
  }

  #authorization(values: Values): string | undefined {
    const { auth } = this.#source;
    const fill = (template = '') => fillText(template, this.#credentials.lookup(values));
    if (auth?.kind === 'bearer') return `Bearer ${fill(auth.token).trim()}`;
    if (auth?.kind !== 'basic') return undefined;
    return basicAuthorization(fill(auth.username), fill(auth.password), this.#credentials.masker);
  }
}
