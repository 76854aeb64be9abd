/** A request, with its secrets masked. `page` counts through the whole fetch, from 1. */
export interface Where {
  page: number;
  method: string;
  url: string;
}

/** The command that has an origin relayed. `isLaunched`: the page is already served by that command, not by a static host. */
export interface RelayAdvice {
  command: string;
  isLaunched: boolean;
}

/** Ends with the command, so that no punctuation is copied with it. */
export const relayAdvice = {
  en: ({ command, isLaunched }: RelayAdvice) =>
    isLaunched
      ? `Stop the rowsmith command that serves this page, and start it again as: ${command}`
      : `The relay is part of the rowsmith command: install that from Rowsmith’s source with “npm install && npm install --global .” (it needs Node.js). To take this project along, choose “Download project” here, and drop the file on the page served by: ${command}`,
  zh: ({ command, isLaunched }: RelayAdvice) =>
    isLaunched
      ? `请停止提供本页面的 rowsmith 命令，再这样启动：${command}`
      : `中继是 rowsmith 命令的一部分：请在 Rowsmith 源码目录中执行“npm install && npm install --global .”安装（需要 Node.js）。要带上本项目，请在此选择“下载项目”，再把文件拖入以下命令提供的页面：${command}`,
};

type At = { where: Where };
type Tried = At & { attempts: number };
type Waiting = { status?: number; isRateLimit: boolean; seconds: number; until: number };
type Name = { name: string };
type Origin = { origin: string };

const page = ({ page, method, url }: Where) => `Page ${page} (${method} ${url})`;
const quoted = (reply: string) => (reply ? ` The reply: ${reply}` : '');
const tries = (attempts: number) => (attempts > 1 ? ` in ${attempts} attempts` : '');
const clock = (time: number) => new Date(time).toTimeString().slice(0, 8);

export const en = {
  badUrl: ({ url }: { url: string }) => `“${url}” is not a URL. Write it in full, like https://example.com/api.`,
  passwordInUrl: () => 'The URL holds a user name or password. Use basic authentication with a secret instead.',
  badHeaderName: ({ name }: Name) => `“${name}” cannot be a header’s name. Use letters, digits and hyphens.`,
  notAnOrigin: ({ origin }: Origin) => `“${origin}” is not an origin. Write one like https://api.example.com.`,
  secretWrittenOut: ({ option }: { option: string }) =>
    `“${option}” must be a secret, so that it is never saved or shared. Write \${secret.name} here, and give the value when you run.`,

  missingSecret: ({ name }: Name) => `The secret “${name}” has no value. Secrets are never saved: enter it again.`,
  unknownRequestVariable: ({ name }: Name) =>
    `The source uses the variable “${name}”, which nothing sets. Add it to the variables, select it in an “each” query, or correct its name.`,
  unfitForPath: ({ name }: Name) =>
    `The variable “${name}” is part of the URL’s path, but has no value or is just dots. Give it a value, or leave that row out of “each”.`,
  unfitForHeader: ({ name }: Name) => `The header “${name}” would hold a line break or control character. Remove it.`,

  corsRefused: ({ where, isSigned, ...advice }: At & { isSigned: boolean } & RelayAdvice) =>
    `${page(where)}: the server is up, but does not let a web page read its replies (CORS).${isSigned ? ' If this request has worked here before, its token may have expired.' : ''} The relay gets through. ${relayAdvice.en(advice)}`,
  noReply: ({ where, attempts, ...advice }: Tried & RelayAdvice) =>
    `${page(where)} gave no readable reply${tries(attempts)}. Check the address and the connection. If they are right, the cause may be CORS, which the relay gets through. ${relayAdvice.en(advice)}`,
  repliesStopped: ({ where, attempts, ...advice }: Tried & RelayAdvice) =>
    `${page(where)} gave no readable reply${tries(attempts)}, though earlier requests did. The token may have expired: a browser hides a 401 that has no CORS headers. Renew it, check the connection, and resume. The relay would show the real reply. ${relayAdvice.en(advice)}`,
  unreachable: ({ where, attempts, reason }: Tried & { reason: string }) =>
    `${page(where)} gave no reply${tries(attempts)} (${reason}). Check the address and the connection.`,
  relayGotNoReply: ({ where, attempts, reason }: Tried & { reason: string }) =>
    `${page(where)} gave no reply through the relay${tries(attempts)} (${reason}). Check the address, and that the launcher is still running.`,
  timedOut: ({ where, attempts, timeoutMs }: Tried & { timeoutMs: number }) =>
    `${page(where)} timed out${tries(attempts)}: nothing came for ${timeoutMs} ms. Ask for smaller pages, or raise “timeoutMs”.`,
  needsRelay: ({ obstacle, ...advice }: { obstacle: 'cookie' | 'body' } & RelayAdvice) =>
    `A web page cannot send ${obstacle === 'cookie' ? 'a Cookie header' : 'a GET with a body'}, but the relay can. ${relayAdvice.en(advice)}`,
  relayRedirect: ({ where, ...advice }: At & RelayAdvice) =>
    `${page(where)} redirects to an origin that the relay was not given. Add it only if you trust it. ${relayAdvice.en(advice)}`,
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
  waitingToRetry: ({ status, isRateLimit, seconds, until }: Waiting) =>
    `${isRateLimit ? `The server’s rate limit was reached (status ${status})` : status ? `The server answered with status ${status}` : 'No reply came'}. Waiting ${seconds} s, until ${clock(until)}, to try again.`,
  longWait: ({ where, status, minutes }: At & { status: number; minutes: number }) =>
    `${page(where)} got status ${status}, and the server asks for a wait of ${minutes} minutes. Resume then.`,
};

const pageZh = ({ page, method, url }: Where) => `第 ${page} 页（${method} ${url}）`;
const quotedZh = (reply: string) => (reply ? `响应内容：${reply}` : '');
const triesZh = (attempts: number) => (attempts > 1 ? `尝试 ${attempts} 次后仍` : '');

export const zh: typeof en = {
  badUrl: ({ url }) => `“${url}”不是 URL。请写完整，例如 https://example.com/api。`,
  passwordInUrl: () => 'URL 中含有用户名或密码。请改用 Basic 认证和密钥。',
  badHeaderName: ({ name }) => `“${name}”不能用作请求头名称。请使用字母、数字和连字符。`,
  notAnOrigin: ({ origin }) => `“${origin}”不是有效的源。请写成 https://api.example.com 这样的形式。`,
  secretWrittenOut: ({ option }) =>
    `“${option}”必须使用密钥，以免被保存或分享。请在此写 \${secret.名称}，运行时再提供值。`,

  missingSecret: ({ name }) => `密钥“${name}”没有值。密钥不会被保存，请重新输入。`,
  unknownRequestVariable: ({ name }) =>
    `数据源用到了未定义的变量“${name}”。请添加该变量、在“each”查询中选出它，或更正名称。`,
  unfitForPath: ({ name }) =>
    `变量“${name}”是 URL 路径的一部分，但它没有值或只有点号。请为它赋值，或在“each”中排除该行。`,
  unfitForHeader: ({ name }) => `请求头“${name}”含有换行或控制字符，请删除。`,

  corsRefused: ({ where, isSigned, ...advice }) =>
    `${pageZh(where)}：服务器在线，但不允许网页读取其响应（CORS 跨域限制）。${isSigned ? '若此请求之前在这里成功过，可能是令牌已过期。' : ''}中继不受此限制。${relayAdvice.zh(advice)}`,
  noReply: ({ where, attempts, ...advice }) =>
    `${pageZh(where)}${triesZh(attempts)}没有可读取的响应。请检查地址和网络；若均无误，原因可能是 CORS 跨域限制，中继不受此限制。${relayAdvice.zh(advice)}`,
  repliesStopped: ({ where, attempts, ...advice }) =>
    `${pageZh(where)}${triesZh(attempts)}没有可读取的响应，而之前的请求是有的。令牌可能已过期：浏览器会隐藏不带 CORS 响应头的 401。请更新令牌、检查网络后继续。通过中继可以看到真实的响应。${relayAdvice.zh(advice)}`,
  unreachable: ({ where, attempts, reason }) =>
    `${pageZh(where)}${triesZh(attempts)}没有响应（${reason}）。请检查地址和网络。`,
  relayGotNoReply: ({ where, attempts, reason }) =>
    `${pageZh(where)}经中继${triesZh(attempts)}没有响应（${reason}）。请检查地址，并确认启动器仍在运行。`,
  timedOut: ({ where, attempts, timeoutMs }) =>
    `${pageZh(where)}${triesZh(attempts)}超时：${timeoutMs} 毫秒内没有收到数据。请减小每页条数，或调大“timeoutMs”。`,
  needsRelay: ({ obstacle, ...advice }) =>
    `网页无法发送${obstacle === 'cookie' ? ' Cookie 请求头' : '带请求体的 GET 请求'}，但中继可以。${relayAdvice.zh(advice)}`,
  relayRedirect: ({ where, ...advice }) =>
    `${pageZh(where)}重定向到了未指定给中继的源。请仅在信任它时添加。${relayAdvice.zh(advice)}`,
  redirectWithSecret: ({ where }) =>
    `${pageZh(where)}返回了重定向。为免密钥被带走，没有跟随。请直接使用重定向后的 URL。`,
  redirectLoop: ({ where }) => `${pageZh(where)}不断重定向。请检查 URL 和登录状态。`,
  secretForOtherOrigin: ({ origin }) =>
    `某个请求会把密钥发往 ${origin}，而解析方案没有写明这个源。若信任它，请加入“origins”。`,
  secretsWithheld: ({ origin }) => `解析方案没有写明 ${origin}，发往它的请求未携带凭据。若信任它，请加入“origins”。`,
  secretInReply: () => '响应中出现了密钥，已替换为 ***，以免被保存。',
  noToken: ({ url, status, reply }) =>
    `${url} 没有返回访问令牌（状态码 ${status}）。请检查客户端 ID、密钥和 scope。${quotedZh(reply)}`,
  waitingToRetry: ({ status, isRateLimit, seconds, until }) =>
    `${isRateLimit ? `已达到服务器的频率限制（状态码 ${status}）` : status ? `服务器返回状态码 ${status}` : '没有收到响应'}。等待 ${seconds} 秒，${clock(until)} 重试。`,
  longWait: ({ where, status, minutes }) =>
    `${pageZh(where)}返回状态码 ${status}，服务器要求等待 ${minutes} 分钟。请届时继续。`,
};
