import { fail, problem, type Problem } from '../../problem/problem';
import type { Recipe } from '../../recipe/schema';
import type { Source } from '../../recipe/source-schema';
import { templateNames } from '../../recipe/template';
import type { BrowserLimits } from '../http/host';
import { adviseRelay, isRelayed, obstacleIn } from '../http/relay-protocol';
import { moveSecrets, withoutUserInfo } from '../secrets/move-secrets';
import { isPlaceholder } from '../secrets/secret-keeper';
import { readFetchCall } from './fetch-call';
import { mergeRequest, type Merged } from './merge';
import { readOptions } from './options';
import {
  CURL_START,
  FETCH_START,
  findCommand,
  isCommand,
  isOtherCommand,
  looksLikeRequest,
  MOST_COMMAND_CHARACTERS,
} from './recognise';
import { curlRequestOf, type CurlRequest } from './request';
import { toSource } from './to-source';
import { splitWords } from './words';

export interface ImportOptions {
  /** The recipe being worked on. If its source makes the same request, that is brought up to date, not replaced. */
  present?: Pick<Recipe, 'source' | 'variables'>;
  /** Given where a browser will send the request, for notes on what needs the relay. */
  browser?: Pick<BrowserLimits, 'launcher'>;
}

export interface Imported {
  source: Source;
  /** The credentials that were taken out of the request. One that the command left to be filled in is empty. */
  secrets: Record<string, string>;
  /** What was left out, and what needs the relay. */
  notes: Problem[];
  /** The source is the present one, with its paging and other options. */
  isMerged: boolean;
}

/** Headers that a browser sets itself, or that belong to the one request that was copied: its cache and its trace. */
const BROWSER_HEADER =
  /^(sec-.*|proxy-.*|access-control-request-.*|if-(none-match|modified-since)|accept-(charset|encoding)|alt-used|baggage|cache-control|connection|content-length|date|dnt|expect|host|authority|keep-alive|origin|postman-token|pragma|priority|referrer-policy|sentry-trace|te|trace(parent|state)|trailer|transfer-encoding|upgrade(-insecure-requests)?|user-agent|via|x-client-data)$/;

/** Turns a pasted curl command, call of `fetch` or URL into a source. Other text may surround a command. */
export function importCurl(text: string, { present, browser }: ImportOptions = {}): Imported {
  if (text.length > MOST_COMMAND_CHARACTERS) fail('curlTooLong', { limit: MOST_COMMAND_CHARACTERS });
  if (isOtherCommand(text)) fail('notCurl');
  const command = looksLikeRequest(text) ? text : (findCommand(text)?.command ?? fail('notCurl'));
  // In a command a `${name}` is text to send, but in a URL by itself it was written as a variable.
  const isTemplate = !isCommand(command) && templateNames(command).length > 0;
  if (isTemplate) return { ...moveSecrets({ url: command.trim() }), notes: [], isMerged: false };

  const { options, notes, expansions = [] } = readCommand(command);
  const request = curlRequestOf(options);
  const dropped = dropBrowserHeaders(request);
  const fresh = withoutUserInfo(toSource(request));
  const merged = present && mergeRequest(present, fresh);
  const { source, secrets } = moveSecrets(merged?.source ?? fresh);
  for (const [name, value] of Object.entries(merged?.secrets ?? {})) secrets[name] = isPlaceholder(value) ? '' : value;

  const written = JSON.stringify(source);
  const unfilled = [...new Set(expansions)].filter((name) => written.includes(name));
  notes.unshift(...mergeNotes(merged), ...(browser ? relayNotes(request, browser) : []), ...request.notes);
  if (unfilled.length) notes.push(problem('curlShellVariables', { names: unfilled }));
  if (dropped.length) notes.push(problem('curlHeadersDropped', { names: dropped }));
  const distinct = new Map(notes.map((note) => [JSON.stringify(note), note]));
  return { source, secrets, notes: [...distinct.values()], isMerged: merged !== undefined };
}

function readCommand(command: string): ReturnType<typeof readFetchCall> & { expansions?: string[] } {
  if (FETCH_START.test(command)) return readFetchCall(command);
  if (!CURL_START.test(command)) return { options: readOptions(['--globoff', command.trim()]), notes: [] };
  const { words, expansions, rest } = splitWords(command.replace(CURL_START, ''));
  return { options: readOptions(words), expansions, notes: /\bcurl\b/.test(rest) ? [problem('curlSeveral')] : [] };
}

function mergeNotes(merged: Merged | undefined): Problem[] {
  return merged ? [problem('curlMerged', { changed: merged.changed, kept: merged.kept })] : [];
}

function dropBrowserHeaders({ headers }: CurlRequest): string[] {
  const dropped = [...headers].filter(([key]) => BROWSER_HEADER.test(key));
  for (const [key] of dropped) headers.delete(key);
  return dropped.map(([, { name }]) => name);
}

function relayNotes(
  { url, method, headers, body }: CurlRequest,
  { launcher }: Pick<BrowserLimits, 'launcher'>,
): Problem[] {
  const obstacle = obstacleIn({ method, body, headers: [...headers].map(([key, { value }]) => [key, value]) });
  if (!obstacle || isRelayed(url.origin, launcher)) return [];
  return [problem('needsRelay', { obstacle, ...adviseRelay(url.origin, launcher) })];
}
