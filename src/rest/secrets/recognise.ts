const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));

// These patterns read a name as words in lower case: `X-Api-Key` and `apiKey` end in "api key".
const CREDENTIAL = anyOf(
  /(token|secret|password|passwd|passphrase|credentials?|signature|authori[sz]ation|cookies?)( ?(v?\d+|value))?$/,
  /(api|app|access|secret|private|auth|license|subscription|consumer|client) ?key( id)?$/,
  /\b(j|php)?sess(ion)?( ?(id|key))?$/,
  /\b(pwd|pass|auth|authentication|jwt|bearer|csrf|xsrf|sig|sign|hmac|otp|ak|sk|appcode)$|密码|密钥|令牌/,
);
/** Of those, the names that hardly ever stand for data. `token`, `key` and `session` also name coins, tickets and terms. */
const SURE_CREDENTIAL = anyOf(
  /(secret|password|passwd|passphrase|\bpwd|\bjwt|\bbearer|\bappcode|(j|php)sess(ion)?id)( ?(v?\d+|value))?$|密码|密钥|令牌/,
  /(api|access|secret|private|auth|subscription) ?key( id)?$/,
  /\b(access|auth|oauth|api|refresh|id|private|session|security|[cx]srf) ?token$/,
);
const CREDENTIAL_IF_OPAQUE = /key$|^(code|sid|ticket|app ?id|client id)$/;
const HARMLESS = anyOf(
  /(page|paging|pagination|next|continuation|skip|sync|delta|scroll) ?token$/,
  /(sort|order|group|search|project|issue|partition|row|primary|cache|filter|query|start|next|last) ?key$/,
);
const HARMLESS_HEADER = /^(accept|content type)|(id|version|tenant|org|organi[sz]ation|account|project|workspace)$/;

const HOLDS_CREDENTIAL = /(?:(?:access|auth|["?&])_?token|secret|password|api_?key)\\?"?\s*[:=]\s*\\?"?[\w-]{6}/i;
const JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8}/;
const ISSUED_KEY =
  /\b(?:[sr]k[_-](?:live|test|proj)[_-]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza|bot\d+:)[\w-]{8}/;

/**
 * Whether the query entry or body field at `path` holds a credential. A miss leaks it with the recipe. A false hit has
 * its cost too, since a secret is masked wherever a reply repeats it: so ids and search words are left alone.
 */
export function isCredential(path: string[], value: string): boolean {
  if (/^(|true|false|null)$/.test(value)) return false;
  // Such as JSON, a URL or a GraphQL query with a token inside it.
  if (isKnownToken(value) || HOLDS_CREDENTIAL.test(value)) return true;
  const words = wordsOf(path.at(-1) ?? '');
  if (HARMLESS.test(words)) return false;
  if (words === 'key' && path.length === 1) return /^[!-~]+$/.test(value);
  return CREDENTIAL.test(words) || (CREDENTIAL_IF_OPAQUE.test(words) && isOpaque(value));
}

/** A header is rarely data, so any that is called a key, or looks like one, counts. */
export function isCredentialHeader(name: string, value: string): boolean {
  const words = wordsOf(name);
  const mayBeKey =
    (words.endsWith('key') && !HARMLESS.test(words)) || (isOpaque(value) && !HARMLESS_HEADER.test(words));
  return mayBeKey || isCredential([name], value);
}

/** Whether a value that passed for a credential may as well be data, as in `?token=USDT`. */
export function isGuess(name: string, value: string): boolean {
  return !SURE_CREDENTIAL.test(wordsOf(name)) && !isKnownToken(value) && !HOLDS_CREDENTIAL.test(value);
}

/** Whether a header is for credentials and nothing else. */
export function isCredentialOnly(header: string): boolean {
  return /^(authorization|cookie)$/i.test(header);
}

/** A JWT, or a key with its issuer's prefix. */
export function isKnownToken(value: string): boolean {
  return JWT.test(value) || ISSUED_KEY.test(value);
}

/** A long run of letters and digits, as keys are. */
export function isOpaque(value: string): boolean {
  return /^[\w+/=.~-]{20,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

/** Whether a value is too unlike a word, a code or an Ethereum address to be loaded as data without asking. */
export function mayBeKey(value: string): boolean {
  const isJumbled = (run: string) => run.length >= 16 || (/\d/.test(run) && /[a-z]/i.test(run));
  return !/^0x[\da-f]{40}$/i.test(value) && (isOpaque(value) || (value.match(/[a-z\d]{8,}/gi) ?? []).some(isJumbled));
}

function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/[^\p{L}\d]+/gu, ' ');
  return spaced.trim().toLowerCase();
}
