import { fail } from '../../problem/problem';

/** An option by its long name. A word that is no option comes as `url`. */
export interface CurlOption {
  name: string;
  value: string;
}

const names = (list: string) => new Set(list.trim().split(/\s+/));

const LONG_NAMES = new Map(
  `A:user-agent b:cookie c:cookie-jar C:continue-at d:data D:dump-header e:referer E:cert f:fail F:form g:globoff
  G:get H:header i:include I:head J:remote-header-name k:insecure K:config L:location m:max-time n:netrc N:no-buffer
  o:output O:remote-name r:range s:silent S:show-error T:upload-file u:user U:proxy-user v:verbose w:write-out
  x:proxy X:request y:speed-time Y:speed-limit z:time-cond #:progress-bar 0:http1.0 4:ipv4 6:ipv6`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const TAKE_A_VALUE = names(`
  aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to continue-at cookie cookie-jar data
  data-ascii data-binary data-raw data-urlencode dump-header form form-string header interface json key key-type
  limit-rate max-filesize max-redirs max-time netrc-file noproxy oauth2-bearer output output-dir pass proto proxy
  proxy-header proxy-user range referer request request-target resolve retry retry-delay retry-max-time socks5
  socks5-hostname speed-limit speed-time stderr time-cond tls-max trace trace-ascii unix-socket upload-file url
  url-query user user-agent variable write-out`);

/** Options about curl's own output or connection: the request is the same without them. */
export const IMMATERIAL = names(`
  basic compressed connect-timeout cookie-jar dump-header fail fail-with-body http1.0 http1.1 http2 http3 include ipv4
  ipv6 limit-rate location max-redirs no-buffer no-progress-meter output output-dir progress-bar remote-header-name
  remote-name retry retry-delay retry-max-time show-error silent stderr trace trace-ascii verbose write-out`);

/** Reads curl's arguments: `--name value`, `--name=value`, `-X POST`, `-XPOST`, `-sSL`. */
export function readOptions(words: string[]): CurlOption[] {
  const options: CurlOption[] = [];
  const waiting = words.toReversed();
  const add = (name: string, attached?: string) => {
    const value = TAKE_A_VALUE.has(name) ? (attached ?? waiting.pop()) : '';
    options.push({ name, value: value ?? fail('curlNoValue', { option: `--${name}` }) });
  };

  for (let word = waiting.pop(); word !== undefined; word = waiting.pop()) {
    if (word.startsWith('--')) {
      const [name, attached] = splitOnce(word.slice(2), '=');
      if (name) add(name, attached);
    } else if (word.startsWith('-')) {
      for (let at = 1; at < word.length; at++) {
        const name = LONG_NAMES.get(word[at]) ?? word[at];
        add(name, word.slice(at + 1) || undefined);
        if (TAKE_A_VALUE.has(name)) break;
      }
    } else if (word) {
      add('url', word);
    }
  }
  return options;
}

export function splitOnce(text: string, separator: string): [before: string, after?: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + separator.length)];
}
