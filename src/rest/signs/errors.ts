import { ARRAY, FALSE, isNumber, isString, NULL, OBJECT, TRUE } from '../../json/tape';
import { jsonOf } from '../../json/text';
import type { Envelope, ReplyMember } from './envelope';
import { anyOf } from './names';

const CODES = 'code errcode errorcode errno retcode resultcode returncode statuscode ret status'.split(' ');
const FLAGS = ['success', 'ok', 'issuccess', 'succeeded'];
const MESSAGES = ['msg', 'message', 'errmsg', 'errormsg', 'errormessage', 'retmsg'];
const ERROR = anyOf('errors? errorresponse errormessages? errordescription exception fault');
const GOOD_CODE = /^(0+|200|20000|ok|success(ful)?)$/i;

/** The test that this reply passes and an error in the same envelope would not. */
export function successTest(envelope: Envelope, isGraphql: boolean): string | undefined {
  const { json, list } = envelope;
  const outer = outerMembers(envelope);
  // The `status` of a record is data, and the next one may have another.
  if (!json || (named(outer, ['id']).length > 0 && !list?.length)) return undefined;
  const [flag] = named(outer, FLAGS).filter(({ kind }) => kind === TRUE);
  // An envelope's own number for success, such as 1 or 1000, is taken from a reply that has records.
  const hasOwnCode = Boolean(list?.length) && named(outer, MESSAGES).length > 0;
  const code = codesOf(outer).find(({ text }) => GOOD_CODE.test(text) || (hasOwnCode && /^\d+$/.test(text)));
  if (code) return `${code.place} == ${jsonOf(json.tape, code.node)}`;
  if (flag) return `${flag.place} == true`;

  const errors = named(outer, ['errors']).find(({ kind }) => kind === ARRAY || kind === NULL);
  const data = isGraphql || errors ? outer.find(({ key }) => key === 'data' || key === list?.key) : undefined;
  return data && `${data.place} && !${errors?.place ?? '$.errors'}[*]`;
}

/** Whether a reply sent with a good status is an error all the same. */
export function isError(envelope: Envelope): boolean {
  const { json, list, members } = envelope;
  const outer = outerMembers(envelope);
  const isFilled = ({ node, kind, text }: ReplyMember) =>
    kind >= OBJECT ? json?.tape.first(node) !== 0 : !/^(|null|false|0|ok|none|success)$/i.test(text);
  if (named(outer, ['id']).length > 0 && named(outer, ['jsonrpc']).length === 0) return false;
  if (named(outer, FLAGS).some(({ kind }) => kind === FALSE)) return true;
  if (named(outer, ['errors']).some((errors) => errors.kind === ARRAY && isFilled(errors))) return true;
  if (list?.length && !list.keys.some((key) => /error/i.test(String(key)))) return false;

  // Some envelopes have one member, such as `Response`, around everything.
  const near = outer.length === 1 ? members.filter(({ keys }) => keys.length <= 2) : outer;
  if (near.some((member) => ERROR.test(member.key) && isFilled(member))) return true;
  if (outer.some((member) => member.kind === OBJECT && isFilled(member))) return false;
  const codes = codesOf(outer).filter(({ key, text }) => key !== 'status' || /\d|^(error|fail)/i.test(text));
  const messages = named(outer, MESSAGES);
  const isGood = [...codes, ...messages].some(({ text }) => GOOD_CODE.test(text) || text.endsWith('成功'));
  return messages.length > 0 && codes.length > 0 && !isGood;
}

function outerMembers({ members }: Envelope): ReplyMember[] {
  return members.filter(({ keys }) => keys.length === 1);
}

function codesOf(members: ReplyMember[]): ReplyMember[] {
  return named(members, CODES).filter(({ kind }) => isNumber(kind) || isString(kind));
}

/** In the order of the names. */
function named(members: ReplyMember[], names: string[]): ReplyMember[] {
  return names.flatMap((name) => members.filter(({ key }) => key === name));
}
