import type { Caused } from './general';
import { relayAdvice, type RelayAdvice } from './http';

/** A request, with its secrets masked. `page` counts through the whole fetch, from 1. */
export interface Where {
  page: number;
  method: string;
  url: string;
}

type At = { where: Where };
type Shown = At & { reply: string };
type Place = { place: string };
type Row = At & { row: number };
type Name = { name: string };
type Short = { found: number; total: number };

const page = ({ page, method, url }: Where) => `Page ${page} (${method} ${url})`;
const quoted = (reply: string) => (reply ? ` The reply: ${reply}` : '');

export const en = {
  noSource: () => 'There is nothing to read. Give an input, or give the recipe a REST source.',
  itemsRequired: () => 'Paging needs to know where a page’s list is. Set “items” to its path, like $.content.',
  pagingUnused: ({ name }: Name) =>
    `Paging sets \${${name}}, but the request does not use it. Put it in the URL, the query, a header or the body.`,
  replyInWhile: () => '“while” cannot read :reply. Set a variable from it in “next”, and test that variable.',
  blobAsVariable: ({ name }: Name) => `“${name}” is a BLOB, which cannot be a variable. Use hex() or CAST it to text.`,
  eachFailed: ({ reason }: { reason: string }) => `“each” must be one SELECT that SQLite can run: ${reason}`,
  eachReadsReplaced: ({ table }: { table: string }) =>
    `“each” reads “${table}”, which this recipe replaces, so the rows that it builds on would be lost. Append or upsert instead.`,
  eachTooManyRows: ({ limit }: { limit: number }) =>
    `“each” gives more than ${limit.toLocaleString('en')} rows, which is the limit. Narrow the query.`,
  eachHasNoRows: () => '“each” gave no rows, so nothing was requested.',
  loopFailed: ({ option }: { option: string } & Caused, cause: string) => `The loop’s “${option}” failed. ${cause}`,
  nothingRequested: (_: Caused, cause: string) => `Nothing was requested. ${cause}`,
  linkHidden: ({ header, ...advice }: { header: string } & RelayAdvice) =>
    `No ${header} header can be seen, so there may be more pages: a browser hides it unless the server exposes it (CORS). If this is the only page, set the paging to “none”. Otherwise use the relay. ${relayAdvice.en(advice)}`,

  badStatus: ({ where, status, reply }: Shown & { status: number }) =>
    `${page(where)} failed with status ${status}.${status === 401 || status === 403 ? ' Check the credentials.' : ''}${quoted(reply)}`,
  skippedStatus: ({ where, status }: At & { status: number }) => `${page(where)} was skipped: status ${status}.`,
  unreadableReply: ({ where, at, reply }: Shown & Caused & { at?: { line: number; column: number } }, cause: string) =>
    `${page(where)}${at ? `, line ${at.line}, column ${at.column}` : ''}: ${cause}${quoted(reply)}`,
  notJson: () => 'This is not valid JSON.',
  pageTooLarge: ({ megabytes }: { megabytes: number }) =>
    `A reply that paging or “success” reads can be ${megabytes} MB at most. Ask for smaller pages.`,
  notASuccess: ({ where, test, reply }: Shown & { test: string }) =>
    `${page(where)} did not pass the success test ${test}.${quoted(reply)}`,
  noList: ({ where, path, reply }: Shown & { path: string }) =>
    `${page(where)} has no list at ${path}, so it may be an error. If it is not, correct “items” or set “itemsOptional”.${quoted(reply)}`,
  mayBeAnError: ({ where, path, reply }: Shown & { path: string }) =>
    `${page(where)} has no list at ${path}, so it may be an error. Set a “success” test to tell errors from empty replies.${quoted(reply)}`,
  notALink: ({ place, found }: { place: string; found: string }) =>
    `The next link at ${place} is not a URL: ${found}. Correct “next”, or use cursor paging.`,

  reachedTotal: () => 'The stated total was reached.',
  lastPageEmpty: () =>
    'The last of the stated pages was empty. If the API counts from 0, its first page is lacking: set “start” to 0.',
  emptyPage: () => 'The page was empty.',
  noNextCursor: () => 'There is no next cursor.',
  noNextLink: () => 'There is no next link.',
  noMore: () => 'The reply says that there are no more pages.',
  whileFalse: () => 'The loop’s “while” is false.',
  reachedMaxPages: ({ pages }: { pages: number }) => `“maxPages” (${pages}) was reached; there may be more.`,
  repeatedRequest: () => 'The next request would repeat one that was already made.',
  repeatedPage: () => 'The page repeated the records of the one before, and was not loaded.',
  fetchStopped: () => 'The fetch was stopped here.',
  pastLastPage: ({ status }: { status: number }) => `Status ${status} came after the last page.`,
  linkTakenAsItIs: () =>
    'The next link had dropped parameters of the request, but does not work with them. It is followed as it is.',
  endedWithoutList: () => 'The reply has no list, though the one before it said that there was more.',
  shortOfTotal: ({ found, total }: Short) => `Only ${found} of the stated ${total} records came.`,
  signLink: ({ place }: Place) => `${place} links to a next page.`,
  signCursor: ({ place }: Place) => `${place} gives a cursor for a next page.`,
  signTotal: ({ place, found, total }: Place & Short) => `${place} counts ${total} records, and ${found} came.`,
  signLowerBound: ({ place, total }: Place & { total: number }) =>
    `${place} says that there are at least ${total} records: the server stopped counting there.`,
  signPages: ({ place, found, total }: Place & Short) => `${place} counts ${total} pages, and ${found} came.`,
  signEarlier: ({ place }: Place) => `${place} says that there is a page before the first one fetched.`,
  signInnerList: ({ place }: Place) => `${place} says that a list inside the reply was cut.`,
  signHint: ({ place }: Place) => `${place} suggests that there is more.`,
  signSecondPage: ({ parameter }: { parameter?: string }) =>
    `A request for a second page${parameter ? `, by “${parameter}”,` : ''} brought other records.`,
  likelyMore: ({ where }: Row & Caused, cause: string) =>
    `${page(where)} is probably not all of the data. ${cause} Give the source its paging, or set the paging to “none” if one request is what you want.`,
  moreNotFetched: ({ where }: Row & Caused, cause: string) =>
    `${page(where)} is not all of the data. ${cause} Give the source its paging, or set the paging to “none” if one request is what you want.`,
  mayBeMore: ({ where, count }: Row & { count: number }) =>
    `${page(where)} has ${count} records, which looks like a full page, so there may be more. Give the source its paging, or set the paging to “none” if one request is what you want.`,
  innerListCut: ({ where, place }: At & Place) =>
    `${page(where)} is not all of the data: ${place} says that a list inside it was cut, and paging cannot fetch the rest. Ask for more of that list, or fetch it by a recipe with “each”. To load what came, set “allowPartial”, or with no paging, set the paging to “none”.`,
  errorForList: ({ where, path, reply }: Shown & { path: string }) =>
    `${page(where)} has an error in place of the list at ${path}. If it is no error, set a “success” test that it passes.${quoted(reply)}`,
  looksLikeError: ({ where, reply }: Shown) =>
    `${page(where)} looks like an error. Set a “success” test to tell errors from data.${quoted(reply)}`,
  guessInReply: ({ where, name }: At & Name) =>
    `${page(where)} repeats the value of “${name}”, which may be a key or may be data. If it is a key, take it off “guessedSecrets”, and it is loaded as ***. If it is data, add it to “notSecret”.`,
  maskGuess: () => 'It is a secret: load it as ***',
  loadGuess: () => 'It is data: load it as it came',
  fetchAllPages: () => 'Use the paging that was found',
  loadOneRequest: () => 'Load just this request',
  loadWhatCame: () => 'Load anyway',
  startAtZero: () => 'Start at 0',
  takeAsEmpty: () => 'Take it for an empty page',
  pagingEnded: ({ where }: At & Caused, cause: string) => `${page(where)} ended the paging. ${cause}`,

  shortOfPages: ({ found, total }: Short) => `Only ${found} of the stated ${total} pages were fetched.`,
  shortOfItems: ({ found, total }: Short) =>
    `Only ${found} of the stated ${total} records came. Check “start”: a wrong one loses a page.`,
  stillHadMore: ({ path }: { path: string }) => `${path} says that there is more.`,
  tooManyPages: ({ limit }: { limit: number }) =>
    `Paging had not ended after ${limit.toLocaleString('en')} pages. Set “maxPages” to go further.`,
  secondRepeatsFirst: () =>
    'The second page repeated the first: the server may know its paging parameter by another name.',
  incompleteFetch: ({ where }: At & Caused, cause: string) =>
    `${page(where)} ended the paging, but the fetch is incomplete. ${cause} Correct the paging, or set “allowPartial” to load what came.`,
  partialFetch: ({ where }: At & Caused, cause: string) => `${page(where)}: the fetch is incomplete. ${cause}`,
  onlyKeptPages: ({ pages }: { pages: number }) => `The fetch is incomplete: it has nothing after page ${pages}.`,
  upsertInstead: ({ table, key }: { table: string; key: string }) => `Upsert “${table}” by “${key}”`,
  appendInstead: ({ table }: { table: string }) => `Append to “${table}”`,
  nothingFetched: () => 'No pages are kept for these requests. Fetch them again.',
};

const pageZh = ({ page, method, url }: Where) => `第 ${page} 页（${method} ${url}）`;
const quotedZh = (reply: string) => (reply ? `响应内容：${reply}` : '');

export const zh: typeof en = {
  noSource: () => '没有可读取的内容。请提供输入，或为解析方案配置 REST 数据源。',
  itemsRequired: () => '分页需要知道每页的列表在哪里。请把“items”设为其路径，例如 $.content。',
  pagingUnused: ({ name }) => `分页会设置 \${${name}}，但请求没有用到它。请把它写进 URL、查询参数、请求头或请求体。`,
  replyInWhile: () => '“while”不能读取 :reply。请在“next”中把它存入变量，再判断该变量。',
  blobAsVariable: ({ name }) => `“${name}”是 BLOB，不能用作变量。请用 hex() 或 CAST 转为文本。`,
  eachFailed: ({ reason }) => `“each”必须是一条 SQLite 能执行的 SELECT 语句：${reason}`,
  eachReadsReplaced: ({ table }) => `“each”读取的表“${table}”会被本方案覆盖，已有的行将丢失。请改用追加或插入/更新。`,
  eachTooManyRows: ({ limit }) => `“each”的结果超过 ${limit} 行的上限，请缩小查询范围。`,
  eachHasNoRows: () => '“each”没有返回任何行，因此未发送请求。',
  loopFailed: ({ option }, cause) => `循环的“${option}”执行失败。${cause}`,
  nothingRequested: (_, cause) => `未发送任何请求。${cause}`,
  linkHidden: ({ header, ...advice }) =>
    `看不到 ${header} 响应头，可能还有更多页：除非服务器公开它，浏览器会将其隐藏（CORS）。若只有这一页，请把分页设为“none”；否则请使用中继。${relayAdvice.zh(advice)}`,

  badStatus: ({ where, status, reply }) =>
    `${pageZh(where)}失败，状态码 ${status}。${status === 401 || status === 403 ? '请检查凭据。' : ''}${quotedZh(reply)}`,
  skippedStatus: ({ where, status }) => `${pageZh(where)}已跳过：状态码 ${status}。`,
  unreadableReply: ({ where, at, reply }, cause) =>
    `${pageZh(where)}${at ? `第 ${at.line} 行第 ${at.column} 列` : ''}：${cause}${quotedZh(reply)}`,
  notJson: () => '这不是有效的 JSON。',
  pageTooLarge: ({ megabytes }) => `供分页或“success”读取的响应最大为 ${megabytes} MB。请减小每页条数。`,
  notASuccess: ({ where, test, reply }) => `${pageZh(where)}不满足成功条件 ${test}。${quotedZh(reply)}`,
  noList: ({ where, path, reply }) =>
    `${pageZh(where)}在 ${path} 处没有列表，可能是错误响应。若不是，请更正“items”或设置“itemsOptional”。${quotedZh(reply)}`,
  mayBeAnError: ({ where, path, reply }) =>
    `${pageZh(where)}在 ${path} 处没有列表，可能是错误响应。请设置“success”条件，以区分错误和空响应。${quotedZh(reply)}`,
  notALink: ({ place, found }) => `${place} 处的下一页链接不是 URL：${found}。请更正“next”，或改用游标分页。`,

  reachedTotal: () => '已达到声明的总数。',
  lastPageEmpty: () => '所声明的最后一页是空的。若此 API 从 0 开始计页，则漏掉了第一页，请把“start”设为 0。',
  emptyPage: () => '该页为空。',
  noNextCursor: () => '没有下一个游标。',
  noNextLink: () => '没有下一页链接。',
  noMore: () => '响应表明没有更多页。',
  whileFalse: () => '循环条件“while”不成立。',
  reachedMaxPages: ({ pages }) => `已达到“maxPages”（${pages}），可能还有更多页。`,
  repeatedRequest: () => '下一个请求与已发送的请求相同。',
  repeatedPage: () => '该页的记录与上一页相同，未加载。',
  fetchStopped: () => '获取在此停止。',
  pastLastPage: ({ status }) => `最后一页之后返回了状态码 ${status}。`,
  linkTakenAsItIs: () => '下一页链接丢掉了请求的参数，但补上后无法使用，因此按原样跟随。',
  endedWithoutList: () => '该响应没有列表，而上一个响应表明还有更多数据。',
  shortOfTotal: ({ found, total }) => `声明共 ${total} 条记录，只收到 ${found} 条。`,
  signLink: ({ place }) => `${place} 带有下一页链接。`,
  signCursor: ({ place }) => `${place} 给出了下一页的游标。`,
  signTotal: ({ place, found, total }) => `${place} 表明共 ${total} 条记录，只收到 ${found} 条。`,
  signLowerBound: ({ place, total }) => `${place} 表明至少有 ${total} 条记录：服务器只数到这里。`,
  signPages: ({ place, found, total }) => `${place} 表明共 ${total} 页，只获取了 ${found} 页。`,
  signEarlier: ({ place }) => `${place} 表明在获取的第一页之前还有一页。`,
  signInnerList: ({ place }) => `${place} 表明响应内部的某个列表被截断了。`,
  signHint: ({ place }) => `${place} 暗示还有更多数据。`,
  signSecondPage: ({ parameter }) => `请求第二页${parameter ? `（参数“${parameter}”）` : ''}得到了其他记录。`,
  likelyMore: ({ where }, cause) =>
    `${pageZh(where)}很可能不是全部数据。${cause}请为数据源设置分页；若只需要这一次请求，请把分页设为“none”。`,
  moreNotFetched: ({ where }, cause) =>
    `${pageZh(where)}不是全部数据。${cause}请为数据源设置分页；若只需要这一次请求，请把分页设为“none”。`,
  mayBeMore: ({ where, count }) =>
    `${pageZh(where)}有 ${count} 条记录，像是满页，可能还有更多。请为数据源设置分页；若只需要这一次请求，请把分页设为“none”。`,
  innerListCut: ({ where, place }) =>
    `${pageZh(where)}不是全部数据：${place} 表明其内部的某个列表被截断，分页无法获取其余部分。请加大该列表的条数，或用带“each”的方案单独获取。要加载已获取的部分，请设置“allowPartial”；没有分页时，请把分页设为“none”。`,
  errorForList: ({ where, path, reply }) =>
    `${pageZh(where)}在 ${path} 处没有列表，返回的是错误。若它不是错误，请设置一个它能满足的“success”条件。${quotedZh(reply)}`,
  looksLikeError: ({ where, reply }) =>
    `${pageZh(where)}像是错误响应。请设置“success”条件，以区分错误和数据。${quotedZh(reply)}`,
  guessInReply: ({ where, name }) =>
    `${pageZh(where)}中出现了“${name}”的值，它可能是密钥，也可能是数据。若是密钥，请把它从“guessedSecrets”中移除，它会加载为 ***；若是数据，请把它加入“notSecret”。`,
  maskGuess: () => '是密钥：加载为 ***',
  loadGuess: () => '是数据：按原样加载',
  fetchAllPages: () => '使用找到的分页',
  loadOneRequest: () => '只加载这一次请求',
  loadWhatCame: () => '仍然加载',
  startAtZero: () => '从 0 开始',
  takeAsEmpty: () => '视为空页',
  pagingEnded: ({ where }, cause) => `分页在${pageZh(where)}结束。${cause}`,

  shortOfPages: ({ found, total }) => `声明共 ${total} 页，只获取了 ${found} 页。`,
  shortOfItems: ({ found, total }) =>
    `声明共 ${total} 条记录，只收到 ${found} 条。请检查“start”：起始值有误会漏掉一页。`,
  stillHadMore: ({ path }) => `${path} 表明还有更多数据。`,
  tooManyPages: ({ limit }) => `获取 ${limit} 页后分页仍未结束。如需继续，请设置“maxPages”。`,
  secondRepeatsFirst: () => '第二页与第一页相同：服务器的分页参数可能是别的名称。',
  incompleteFetch: ({ where }, cause) =>
    `分页在${pageZh(where)}结束，但数据不完整。${cause}请更正分页设置，或设置“allowPartial”以加载已获取的部分。`,
  partialFetch: ({ where }, cause) => `${pageZh(where)}：数据不完整。${cause}`,
  onlyKeptPages: ({ pages }) => `数据不完整：第 ${pages} 页之后的内容尚未获取。`,
  upsertInstead: ({ table, key }) => `按“${key}”插入/更新“${table}”`,
  appendInstead: ({ table }) => `追加到“${table}”`,
  nothingFetched: () => '没有为这些请求保留任何页，请重新获取。',
};
