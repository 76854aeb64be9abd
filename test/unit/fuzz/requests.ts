import assert from 'node:assert/strict';
import { parseJson } from '../../../src/json/parse';
import { namesIn } from '../../../src/recipe/template';
import { findMistakes } from '../../../src/recipe/validate';
import { importCurl } from '../../../src/rest/curl/import';
import { isCommand } from '../../../src/rest/curl/recognise';
import { requestFields } from '../../../src/rest/fields/request-fields';
import { linkTo } from '../../../src/rest/http/link-header';
import { candidatesFor } from '../../../src/rest/propose/candidates';
import { moveSecrets } from '../../../src/rest/secrets/move-secrets';
import { findCutList } from '../../../src/rest/signs/cut-lists';
import { Envelope } from '../../../src/rest/signs/envelope';
import { hintOfMore } from '../../../src/rest/signs/hints';
import { signOfMore, tallyOf } from '../../../src/rest/signs/signs';
import type { Parser } from '../../support/mutation';

const sourceMistakes = (source) =>
  findMistakes({ version: 1, source, tables: [] })
    .filter(({ at }) => at[0] === 'source')
    .map(({ at, problem }) => `${problem.code} at ${at.slice(0, 2)}`);

const importing: Omit<Parser, 'seeds'> = {
  parse: (text) => importCurl(text),
  check(imported, text) {
    if (!imported || !isCommand(text)) return;
    const { source, secrets } = imported;
    assert.deepEqual(sourceMistakes(source), [], `the source is invalid: ${sourceMistakes(source)}`);
    assert.deepEqual(namesIn(source).variables, [], 'text became a variable');
    assert.deepEqual(namesIn(source).secrets.sort(), Object.keys(secrets).sort(), 'a secret has no value or no use');
    assert.deepEqual(moveSecrets(source).secrets, {}, 'a credential is left in the source');
  },
};

const RECORDS =
  '[{"id":1,"t":9},{"id":2,"t":8},{"id":3,"t":7},{"id":4,"t":6},{"id":5,"t":5,"l":{"items":[{}],"cursor":null}}]';
const REQUEST = { url: 'https://api.test/r', query: { limit: 5 } };

export const REQUEST_PARSERS: Record<string, Parser> = {
  'a curl command': {
    ...importing,
    seeds: [
      `curl 'https://api.test/v1/orders?page=2&token=abc123' \\\n  -H 'Authorization: Bearer ghp_12345678' \\\n  -b 'a=1; b=2' --compressed`,
      `curl -sX POST "https://ada:pw@api.test/q" -H "X-Key: $KEY" --data-raw $'{"a":"it\\'s \\u00e9\\xe4\\xb8\\xad","password":"p"}' | jq .`,
      `curl ^"https://api.test/a?b=1^&c=^%^20^" ^\n  -H ^"accept: */*^" ^\n  --data-raw ^"^{^\\^"a^\\^":1^}^"`,
      `export T=1\n$ curl -G api.test/x[1-3] --data-urlencode 'q=a b' --url-query n=1 -u ada:pw -m 2.5 -d a=1`,
      `Try this: curl --json '{"query":"{ a }"}' --url https://api.test/graphql -F f=@a.txt and see.`,
    ],
    words:
      '-I -T -e -A -g -L -k --next --oauth2-bearer --form -- ${a} %24%7Ba%7D %ff __proto__ Cookie: Referer: {{t}} \\U0010ffff \\c \\777 HEAD',
  },
  'a call of fetch': {
    ...importing,
    seeds: [
      `fetch("https://api.test/a?key=k1", {\n  "headers": {"accept": "*/*", "authorization": "Bearer a.b"},\n  "referrer": "https://api.test/",\n  "body": "{\\"a\\":\\")\\"}",\n  "method": "POST",\n  "credentials": "include"\n});`,
      `const reply = await fetch("https://api.test/a");`,
    ],
    words: 'null "" "cookie" "__proto__" "GET" "${a}" \\n \\u0000 \\ud800 "token=1&a=%ff"',
  },
  'a Link header': {
    seeds: [
      '<https://api.test/?page=2>; rel="next", <https://api.test/?page=9>; rel=last',
      `</a,b>; title="x, <y>; rel=\\"next"; rel=up, </?c=1>; REL='prev next'; results="true"`,
    ],
    parse: (text) => ({ found: linkTo('next', text) }),
    check({ found }, text) {
      assert.ok(found === undefined || (text.includes(found) && /next/i.test(text)), 'a link was made up');
      assert.equal(linkTo('next', `</first>; rel="next", ${text}`), '/first', 'a later fault hid a link');
      if (found === undefined && !text.includes('"')) {
        assert.equal(linkTo('next', `${text}, </last>; rel=next`), '/last', 'an earlier fault hid a link');
      }
    },
  },
  'a reply’s signs of more': {
    seeds: [
      `{"r":${RECORDS},"total":57,"links":[{"rel":"next","href":"/r?page=2"}],"meta":{"page":1,"has_more":true}}`,
      `{"data":{"r":${RECORDS},"cursor":{"t":5,"id":5},"next_rate":1714000000,"maxCount":57,"showing":"1-5 of 9"}}`,
    ],
    words:
      '"next" "pageInfo" "next_page_params" "offset" "last_id" "sort" "${a}" "" null [] {} "http://[" "nextPageToken"',
    parse(text) {
      const json = parseJson(text);
      const evidence = { envelope: new Envelope(json), fields: requestFields(REQUEST, {}), url: REQUEST.url };
      const tally = tallyOf(evidence, REQUEST.url);
      return [signOfMore(tally), hintOfMore(tally), findCutList(json), candidatesFor({ ...evidence, source: REQUEST })];
    },
  },
};
