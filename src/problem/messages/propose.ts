import type { Caused } from './general';
import { relayAdvice, type RelayAdvice } from './http';

type Refused = { status: number; excerpt: string };
type Tried = { paging: string; parameter?: string };

export const en = {
  firstReplyRefused: ({ status, excerpt }: Refused) =>
    `The first request got an error${status < 300 ? `, though its status is ${status}` : ` (status ${status})`}. Check the request and its secrets.${excerpt && ` The reply: ${excerpt}`}`,
  firstReplyIsPage: ({ status }: Refused) =>
    `The first request got a web page, not data (status ${status}). It may be a sign-in page: check the URL, and renew the token or cookie.`,
  firstPageUnknown: () =>
    'The replies do not show whether this API counts from 0 or from 1, and a wrong guess loses or doubles a page. Give the source a "paging" with its "start".',
  pagingUnknown: (_: Caused, cause: string) =>
    `There are more records, but no way to ask for them was found. ${cause} Set the source’s "paging" yourself, or to { "kind": "none" } if one request is what you want.`,
  pagingLikelyUnknown: (_: Caused, cause: string) =>
    `There are probably more records, but no way to ask for them was found. ${cause} Set the source’s "paging" yourself, or to { "kind": "none" } if one request is what you want.`,
  pagingLikelyHidden: ({ count, ...advice }: RelayAdvice & { count: number }) =>
    `The reply’s ${count} records look like a full page, and the browser hides any Link header that would name the next (CORS). If they are all there is, give the source "paging": { "kind": "none" }. Otherwise use the relay. ${relayAdvice.en(advice)}`,
  pagingMayBeHidden: (advice: RelayAdvice) =>
    `No paging was found, but the browser hides any Link header (CORS). If there should be more records, use the relay. ${relayAdvice.en(advice)}`,
  pagingWorks: ({ paging, parameter }: Tried) =>
    `Tried ${paging} paging${parameter ? ` by “${parameter}”` : ''}: it works.`,
  pagingFails: ({ paging, parameter }: Tried) =>
    `Tried ${paging} paging${parameter ? ` by “${parameter}”` : ''}: it brought no second page of other records.`,
};

export const zh: typeof en = {
  firstReplyRefused: ({ status, excerpt }) =>
    `第一个请求返回了错误（${status < 300 ? '尽管状态码是' : '状态码'} ${status}）。请检查请求和密钥。${excerpt && `响应内容：${excerpt}`}`,
  firstReplyIsPage: ({ status }) =>
    `第一个请求返回的是网页而不是数据（状态码 ${status}），可能是登录页。请检查 URL，并更新令牌或 Cookie。`,
  firstPageUnknown: () =>
    '从响应中看不出此 API 是从 0 还是从 1 开始计数，猜错会漏掉或重复一页。请为数据源设置 "paging" 及其 "start"。',
  pagingUnknown: (_, cause) =>
    `还有更多记录，但没有找到获取它们的方法。${cause}请自行设置数据源的 "paging"；若只需要这一次请求，请设为 { "kind": "none" }。`,
  pagingLikelyUnknown: (_, cause) =>
    `很可能还有更多记录，但没有找到获取它们的方法。${cause}请自行设置数据源的 "paging"；若只需要这一次请求，请设为 { "kind": "none" }。`,
  pagingLikelyHidden: ({ count, ...advice }) =>
    `响应中的 ${count} 条记录像是完整的一页，而浏览器会隐藏指向下一页的 Link 响应头（CORS）。如果这就是全部记录，请为数据源设置 "paging": { "kind": "none" }；否则请使用中继。${relayAdvice.zh(advice)}`,
  pagingMayBeHidden: (advice) =>
    `未发现分页，但浏览器会隐藏 Link 响应头（CORS）。如果应当还有更多记录，请使用中继。${relayAdvice.zh(advice)}`,
  pagingWorks: ({ paging, parameter }) => `已尝试 ${paging} 分页${parameter ? `（参数“${parameter}”）` : ''}：可用。`,
  pagingFails: ({ paging, parameter }) =>
    `已尝试 ${paging} 分页${parameter ? `（参数“${parameter}”）` : ''}：没有得到含其他记录的第二页。`,
};
