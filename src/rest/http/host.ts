/** What the engine needs in order to send requests. `browser-host.ts` and `cli/http-host.ts` each give it. */
export interface HttpHost {
  /** Called once for each fetch. */
  connect(signal?: AbortSignal): Promise<Network>;
}

export interface Network {
  /** Sends a request once, and throws if no reply comes. A redirect is handed back, unless a browser follows it. */
  send(request: OutgoingRequest, signal: AbortSignal): Promise<IncomingReply>;
  /** Present where a browser's limits apply: CORS, headers that it will not send, and headers that it hides. */
  browser?: BrowserLimits;
}

export interface BrowserLimits {
  /** The page's own origin. */
  origin: string;
  launcher?: Launcher;
  /** Whether a `HEAD` request with no cookies gets an answer. Under `no-cors` the answer need not be readable. */
  answers(url: string, options: Pick<RequestInit, 'mode' | 'headers'>, signal: AbortSignal): Promise<boolean>;
}

/** The `rowsmith` command that serves the page. Requests for its `origins` go through its relay, free of those limits. */
export interface Launcher {
  port: number;
  origins: string[];
}

export interface OutgoingRequest {
  method: string;
  url: string;
  /** Names are in lower case. */
  headers: [string, string][];
  body?: string;
  /** It holds a secret that a browser would carry along a redirect. */
  followsNoRedirect?: boolean;
}

export type IncomingReply = Pick<Response, 'url' | 'status' | 'headers' | 'body' | 'type'>;
