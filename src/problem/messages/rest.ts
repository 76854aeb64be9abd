import type { Caused } from './general';

/** A request, with its secrets masked. `page` counts through the whole fetch, from 1. */
export interface Where {
  page: number;
  method: string;
  url: string;
}

type At = { where: Where };
type Shown = At & { reply: string };
type Tried = At & { attempts: number };
type Command = { command: string };
type Name = { name: string };
type Origin = { origin: string };
type Short = { found: number; total: number };

const page = ({ page, method, url }: Where) => `Page ${page} (${method} ${url})`;
const quoted = (reply: string) => (reply ? ` The reply: ${reply}` : '');
const tries = (attempts: number) => (attempts > 1 ? ` in ${attempts} attempts` : '');
const relay = (command: string) => `start the launcher with its relay, and use the page that it serves: ${command}`;

export const en = {
  noSource: () => 'There is nothing to read. Give an input, or give the recipe a REST source.',
  badUrl: ({ url }: { url: string }) => `“${url}” is not a URL. Write it in full, like https://example.com/api.`,
  passwordInUrl: () => 'The URL holds a user name or password. Use basic authentication with a secret instead.',
  badHeaderName: ({ name }: Name) => `“${name}” cannot be a header’s name. Use letters, digits and hyphens.`,
  notAnOrigin: ({ origin }: Origin) => `“${origin}” is not an origin. Write one like https://api.example.com.`,
  secretWrittenOut: ({ option }: { option: string }) =>
    `“${option}” must be a secret, so that it is never saved or shared. Write \${secret.name} here, and give the value when you run.`,
  itemsRequired: () => 'Paging needs to know where a page’s list is. Set “items” to its path, like $.content.',
  pagingUnused: ({ name }: Name) =>
    `Paging sets \${${name}}, but the request does not use it. Put it in the URL, the query, a header or the body.`,
  replyInWhile: () => '“while” cannot read :reply. Set a variable from it in “next”, and test that variable.',

  missingSecret: ({ name }: Name) => `The secret “${name}” has no value. Secrets are never saved: enter it again.`,
  unknownRequestVariable: ({ name }: Name) =>
    `The source uses the variable “${name}”, which nothing sets. Add it to the variables, select it in an “each” query, or correct its name.`,
  unfitForPath: ({ name }: Name) =>
    `The variable “${name}” is part of the URL’s path, but has no value or is just dots. Give it a value, or leave that row out of “each”.`,
  unfitForHeader: ({ name }: Name) => `The header “${name}” would hold a line break or control character. Remove it.`,
  blobAsVariable: ({ name }: Name) => `“${name}” is a BLOB, which cannot be a variable. Use hex() or CAST it to text.`,
  eachFailed: ({ reason }: { reason: string }) => `“each” must be one SELECT that SQLite can run: ${reason}`,
  eachReadsReplaced: ({ table }: { table: string }) =>
    `“each” reads “${table}”, which this recipe replaces, so the rows that it builds on would be lost. Append or upsert instead.`,
  eachTooManyRows: ({ limit }: { limit: number }) =>
    `“each” gives more than ${limit.toLocaleString('en')} rows, which is the limit. Narrow the query.`,
  eachHasNoRows: () => '“each” gave no rows, so nothing was requested.',
  loopFailed: ({ option }: { option: string } & Caused, cause: string) => `The loop’s “${option}” failed. ${cause}`,
  nothingRequested: (_: Caused, cause: string) => `Nothing was requested. ${cause}`,

  corsRefused: ({ where, command }: At & Command) =>
    `${page(where)}: the server is up, but does not let a web page read its replies (CORS). To get through, ${relay(command)}`,
  noReply: ({ where, attempts, command }: Tried & Command) =>
    `${page(where)} gave no readable reply${tries(attempts)}. Check the address and the connection. If they are right, the cause may be CORS: ${relay(command)}`,
  relayGotNoReply: ({ where, attempts, reason }: Tried & { reason: string }) =>
    `${page(where)} gave no reply through the relay${tries(attempts)} (${reason}). Check the address, and that the launcher is still running.`,
  timedOut: ({ where, attempts, timeoutMs }: Tried & { timeoutMs: number }) =>
    `${page(where)} timed out${tries(attempts)}: nothing came for ${timeoutMs} ms. Ask for smaller pages, or raise “timeoutMs”.`,
  needsRelay: ({ obstacle, command }: { obstacle: 'cookie' | 'body' } & Command) =>
    `A web page cannot send ${obstacle === 'cookie' ? 'a Cookie header' : 'a GET with a body'}. To send it, ${relay(command)}`,
  linkHidden: ({ header, command }: { header: string } & Command) =>
    `No ${header} header can be seen, so there may be more pages: a browser hides it unless the server exposes it (CORS). If this is the only page, turn paging off. Otherwise ${relay(command)}`,
  relayRedirect: ({ where, command }: At & Command) =>
    `${page(where)} redirects to an origin that the relay was not given. If you trust it, ${relay(command)}`,
  redirectWithSecret: ({ where }: At) =>
    `${page(where)} answered with a redirect, which was not followed because it could carry a secret away. Use the URL that it leads to.`,
  redirectLoop: ({ where }: At) => `${page(where)} redirects again and again. Check the URL and the sign-in.`,
  secretForOtherOrigin: ({ origin }: Origin) =>
    `A request would take a secret to ${origin}, which the recipe does not spell out. If you trust it, add it to “origins”.`,
  secretsWithheld: ({ origin }: Origin) =>
    `Requests to ${origin} went without credentials, as the recipe does not spell it out. If you trust it, add it to “origins”.`,
  secretInReply: () => 'A reply repeated one of the secrets. It was replaced by *** so that it is not stored.',
  noToken: ({ url, status, reply }: { url: string; status: number; reply: string }) =>
    `${url} gave no access token (status ${status}). Check the client id, secret and scope.${quoted(reply)}`,

  badStatus: ({ where, status, reply }: Shown & { status: number }) =>
    `${page(where)} failed with status ${status}.${status === 401 || status === 403 ? ' Check the credentials.' : ''}${quoted(reply)}`,
  longWait: ({ where, status, minutes }: At & { status: number; minutes: number }) =>
    `${page(where)} got status ${status}, and the server asks for a wait of ${minutes} minutes. Resume then.`,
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
  nextLinkIgnored: ({ where }: At) =>
    `${page(where)} links to a next page, which was not fetched. To load them all, set the paging to follow the next link.`,
  pagingEnded: ({ where }: At & Caused, cause: string) => `${page(where)} ended the paging. ${cause}`,

  shortOfPages: ({ found, total }: Short) => `Only ${found} of the stated ${total} pages were fetched.`,
  shortOfItems: ({ found, total }: Short) =>
    `Only ${found} of the stated ${total} records came. Check “start”: a wrong one loses a page.`,
  stillHadMore: ({ path }: { path: string }) => `${path} says that there are more pages.`,
  tooManyPages: ({ limit }: { limit: number }) =>
    `Paging had not ended after ${limit.toLocaleString('en')} pages. Set “maxPages” to go further.`,
  secondRepeatsFirst: () =>
    'The second page repeated the first: the server may know its paging parameter by another name.',
  incompleteFetch: ({ where }: At & Caused, cause: string) =>
    `${page(where)} ended the paging, but the fetch is incomplete. ${cause} Correct the paging, or set “allowPartial” to load what came.`,
  partialFetch: ({ where }: At & Caused, cause: string) =>
    `${page(where)} ended the paging, and the fetch is incomplete. ${cause}`,
  onlyKeptPages: ({ pages }: { pages: number }) => `The fetch is incomplete: it has nothing after page ${pages}.`,
  nothingFetched: () => 'No pages are kept for these requests. Fetch them again.',
};

const pageZh = ({ page, method, url }: Where) => `第 ${page} 页（${method} ${url}）`;
const quotedZh = (reply: string) => (reply ? `响应内容：${reply}` : '');
const triesZh = (attempts: number) => (attempts > 1 ? `尝试 ${attempts} 次后仍` : '');
const relayZh = (command: string) => `请用以下命令开启启动器的中继，并改用它提供的页面：${command}`;

export const zh: typeof en = {
  noSource: () => '没有可读取的内容。请提供输入，或为解析方案配置 REST 数据源。',
  badUrl: ({ url }) => `“${url}”不是 URL。请写完整，例如 https://example.com/api。`,
  passwordInUrl: () => 'URL 中含有用户名或密码。请改用 Basic 认证和密钥。',
  badHeaderName: ({ name }) => `“${name}”不能用作请求头名称。请使用字母、数字和连字符。`,
  notAnOrigin: ({ origin }) => `“${origin}”不是有效的源。请写成 https://api.example.com 这样的形式。`,
  secretWrittenOut: ({ option }) =>
    `“${option}”必须使用密钥，以免被保存或分享。请在此写 \${secret.名称}，运行时再提供值。`,
  itemsRequired: () => '分页需要知道每页的列表在哪里。请把“items”设为其路径，例如 $.content。',
  pagingUnused: ({ name }) => `分页会设置 \${${name}}，但请求没有用到它。请把它写进 URL、查询参数、请求头或请求体。`,
  replyInWhile: () => '“while”不能读取 :reply。请在“next”中把它存入变量，再判断该变量。',

  missingSecret: ({ name }) => `密钥“${name}”没有值。密钥不会被保存，请重新输入。`,
  unknownRequestVariable: ({ name }) =>
    `数据源用到了未定义的变量“${name}”。请添加该变量、在“each”查询中选出它，或更正名称。`,
  unfitForPath: ({ name }) =>
    `变量“${name}”是 URL 路径的一部分，但它没有值或只有点号。请为它赋值，或在“each”中排除该行。`,
  unfitForHeader: ({ name }) => `请求头“${name}”含有换行或控制字符，请删除。`,
  blobAsVariable: ({ name }) => `“${name}”是 BLOB，不能用作变量。请用 hex() 或 CAST 转为文本。`,
  eachFailed: ({ reason }) => `“each”必须是一条 SQLite 能执行的 SELECT 语句：${reason}`,
  eachReadsReplaced: ({ table }) => `“each”读取的表“${table}”会被本方案覆盖，已有的行将丢失。请改用追加或插入/更新。`,
  eachTooManyRows: ({ limit }) => `“each”的结果超过 ${limit} 行的上限，请缩小查询范围。`,
  eachHasNoRows: () => '“each”没有返回任何行，因此未发送请求。',
  loopFailed: ({ option }, cause) => `循环的“${option}”执行失败。${cause}`,
  nothingRequested: (_, cause) => `未发送任何请求。${cause}`,

  corsRefused: ({ where, command }) =>
    `${pageZh(where)}：服务器在线，但不允许网页读取其响应（CORS 跨域限制）。${relayZh(command)}`,
  noReply: ({ where, attempts, command }) =>
    `${pageZh(where)}${triesZh(attempts)}没有可读取的响应。请检查地址和网络；若均无误，原因可能是 CORS 跨域限制，${relayZh(command)}`,
  relayGotNoReply: ({ where, attempts, reason }) =>
    `${pageZh(where)}经中继${triesZh(attempts)}没有响应（${reason}）。请检查地址，并确认启动器仍在运行。`,
  timedOut: ({ where, attempts, timeoutMs }) =>
    `${pageZh(where)}${triesZh(attempts)}超时：${timeoutMs} 毫秒内没有收到数据。请减小每页条数，或调大“timeoutMs”。`,
  needsRelay: ({ obstacle, command }) =>
    `网页无法发送${obstacle === 'cookie' ? ' Cookie 请求头' : '带请求体的 GET 请求'}。${relayZh(command)}`,
  linkHidden: ({ header, command }) =>
    `看不到 ${header} 响应头，可能还有更多页：除非服务器公开它，浏览器会将其隐藏（CORS）。若只有这一页，请关闭分页；否则${relayZh(command)}`,
  relayRedirect: ({ where, command }) => `${pageZh(where)}重定向到了未指定给中继的源。若信任它，${relayZh(command)}`,
  redirectWithSecret: ({ where }) =>
    `${pageZh(where)}返回了重定向。为免密钥被带走，没有跟随。请直接使用重定向后的 URL。`,
  redirectLoop: ({ where }) => `${pageZh(where)}不断重定向。请检查 URL 和登录状态。`,
  secretForOtherOrigin: ({ origin }) =>
    `某个请求会把密钥发往 ${origin}，而解析方案没有写明这个源。若信任它，请加入“origins”。`,
  secretsWithheld: ({ origin }) => `解析方案没有写明 ${origin}，发往它的请求未携带凭据。若信任它，请加入“origins”。`,
  secretInReply: () => '响应中出现了密钥，已替换为 ***，以免被保存。',
  noToken: ({ url, status, reply }) =>
    `${url} 没有返回访问令牌（状态码 ${status}）。请检查客户端 ID、密钥和 scope。${quotedZh(reply)}`,

  badStatus: ({ where, status, reply }) =>
    `${pageZh(where)}失败，状态码 ${status}。${status === 401 || status === 403 ? '请检查凭据。' : ''}${quotedZh(reply)}`,
  longWait: ({ where, status, minutes }) =>
    `${pageZh(where)}返回状态码 ${status}，服务器要求等待 ${minutes} 分钟。请届时继续。`,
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
  nextLinkIgnored: ({ where }) =>
    `${pageZh(where)}带有下一页链接，但没有获取。要全部加载，请把分页设为跟随下一页链接。`,
  pagingEnded: ({ where }, cause) => `分页在${pageZh(where)}结束。${cause}`,

  shortOfPages: ({ found, total }) => `声明共 ${total} 页，只获取了 ${found} 页。`,
  shortOfItems: ({ found, total }) =>
    `声明共 ${total} 条记录，只收到 ${found} 条。请检查“start”：起始值有误会漏掉一页。`,
  stillHadMore: ({ path }) => `${path} 表明还有更多页。`,
  tooManyPages: ({ limit }) => `获取 ${limit} 页后分页仍未结束。如需继续，请设置“maxPages”。`,
  secondRepeatsFirst: () => '第二页与第一页相同：服务器的分页参数可能是别的名称。',
  incompleteFetch: ({ where }, cause) =>
    `分页在${pageZh(where)}结束，但数据不完整。${cause}请更正分页设置，或设置“allowPartial”以加载已获取的部分。`,
  partialFetch: ({ where }, cause) => `分页在${pageZh(where)}结束，数据不完整。${cause}`,
  onlyKeptPages: ({ pages }) => `数据不完整：第 ${pages} 页之后的内容尚未获取。`,
  nothingFetched: () => '没有为这些请求保留任何页，请重新获取。',
};
