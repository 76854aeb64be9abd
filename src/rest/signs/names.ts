// What APIs call the parts of paging, as `plain` spells it.

/** A `vague` name is as often a record's own member: an order's `total`, a task's `next`. */
export interface NamePatterns {
  sure: RegExp;
  vague?: RegExp;
}

/** Patterns are separated by white space, and each must match a whole name. */
export function anyOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);
}

const names = (sure: string, vague?: string): NamePatterns => ({
  sure: anyOf(sure),
  vague: vague ? anyOf(vague) : undefined,
});

/** A name without its case, punctuation and namespace: `page[size]`, `page_size` and `hydra:pageSize` are one. */
export function plain(name: string | number): string {
  return String(name)
    .toLowerCase()
    .replace(/^\w+:|^.*@\w+\./, '')
    .replace(/[^\p{L}\d]/gu, '');
}

export const LISTS = anyOf(`content records? list items results? data rows values? edges nodes hits entries entry
  elements objects docs documents resources datalist features members?`);
export const NOT_LISTS = anyOf(`errors warnings links? sort facets aggregations included includes extensions meta
  columns fields headers schemas navigatepagenums`);
/** Objects that say something about the list beside them. */
export const ABOUT_LIST = anyOf(`.*pag(e|es|er|ing|inat).* .*meta(data)? .*links? .*cursors? .*continue next.* prev.*
  total (result|search|query|.*list|)s?info(rmation)? additionaldata view attr .*aggregate header 0`);

export const PAGE = names(
  'page page(num|no|number|index|idx|nr) (current|curr|cur)page(no|num|number|index)? 页码',
  'current pg pn p pagina',
);
export const OFFSET = names(
  `(page|result|row|record|sysparm)?offset skip(count)? start(at|index|row|position|record|pos) firstresult retstart
  idisplaystart`,
  'start from begin first',
);
export const SIZE = names(
  `page(size|limit|len|length|rows) (items|hits|results|records|rows|entries)?perpage .*porpagina (sysparm|[a-z]{2})?limit top
  max(results?|resultcount|records|items|keys|rows|count) resultrecordcount retmax numofrows hitsperpage`,
  'size take rows length ps count first max num',
);

const RECORDS = '(elements|records?|results?|items?|rows?|entries|hits?|docs|documents?|objects|matches|match)';
export const TOTAL = names(
  `recordsfiltered (i|estimated)?total(display)?${RECORDS}(count|available)? total(count|cnt|num|number|recordnum)
  total(numberof|num)${RECORDS} ${RECORDS}total numfound nbhits numbermatched (filter|all|overall|full)count`,
  `total totalsize 总(条|行|记录)?数量? count cnt found ${RECORDS}(total)?(count|cnt)? (n|num|numof|numberof)${RECORDS}
  (total|${RECORDS})(found|matched|matching) (total|all)(data|list)?(count|cnt|num) ${RECORDS}available resultsetsize`,
);
const UNITS = 'bytes|tokens|seconds|ms|minutes|hours|days|meters|miles|points|cents|credits|pages|shards';
/** A count of things, as a plural shows, and not an amount of money or time. */
export const MAY_BE_TOTAL: NamePatterns = {
  sure: /^$/,
  vague: anyOf(`(total|num)(?!.*(${UNITS})$).*(s|count|available|sz) sumcount`),
};
/** Numbers that may be about the list beside them, or about anything else. */
export const MAY_COUNT = anyOf('size .*count');
export const MAY_BE_SIZE_OR_TOTAL = anyOf(`max(num|count|cnt|${RECORDS}(count)?)`);
export const MAY_REMAIN = anyOf('remaining left rest');
export const TOTAL_PAGES = names(
  'totalpages?(count|num|number)? (nb|num|numberof)pages pages?total',
  'pages pages?(total)?count (last|max|all)pages?(no|num|number)? total(de)?paginas 总页数',
);
export const REMAINING = names(`remaining${RECORDS}(count)? ${RECORDS}remaining`);

/** Flags that are true while there is more, and false on the last page. */
export const HAS_MORE = names(
  `(is|has|have)more.* (is|has|have)nextpage more(${RECORDS}|data|pages|available).* nextpageexists`,
  `(is|has|have)next more next nextpage more(tocome|tofollow|exists?|flag) (can)?(load|fetch|get)more continueflag
  has(next|additional|further|remaining)(${RECORDS}|data|pages|batch) hasremaining`,
);
/** Flags that are true if there is more, but may be false before the last page. */
export const IS_CUT = names(
  'istruncated exceededtransferlimit incompleteresults',
  `(${RECORDS}|data|list)?(is)?truncated ispartial(${RECORDS})? partial${RECORDS} ${RECORDS}?limitexceeded`,
);
export const IS_LAST = names(
  '(is)?lastpage endof(stream|list|results) listcomplete nomore',
  '(is)?(last|end|done) (is)?last(batch|chunk) (is|has)?(reached|at)end endreached eof',
);
export const MAY_BE_LAST: NamePatterns = {
  sure: /^$/,
  vague: anyOf('(is|has)(finish(ed)?|completed?|final|over|ended)'),
};
export const HAS_PREVIOUS = names('hasprev(ious)?page', 'hasprev(ious)?');
export const IS_FIRST = names('(is)?firstpage', '(is)?first');

export const NEXT_LINK = names(
  '(next|after)(page|records|results?|set|batch)?(link|ur[il]|href|path) next(results|page)',
  'next',
);
export const PREVIOUS_LINK = names('prev(ious)?(page)?(link|ur[il]|href)?');

/** A `nextSyncToken` is for the next run, not the next page. */
const NEXT = '(new)?next(?!sync|back|poll).*';
/** Under such a name, opaque text is a cursor. */
export const NEXT_SOMETHING = anyOf(`${NEXT}(?<!id)`);
/** Cursors that are sent only while there is more. */
export const CURSOR = names(
  `${NEXT}(cursor|token|marker|mark|continuation|key|params|range|batch)(str|id)? ${NEXT}(after|openid|maxid)
  ${NEXT}(offset|start|page|position)(id|number|num|no|index|at|position)? continuation(token|marker|key)? .*continue
  (pagination|paging|resumption|skip)(token|key) pagingstate lastevaluated.+ (sforce|query)locator`,
  'next next(id|index|from|until|skip|seq) (p|page|paging|pagination|scroll|search|query)?cursor pagecontext after(cursor)? marker pagetoken offset sinceid',
);
/** Cursors that only say where the page ends, and come on the last page too. */
export const END_POSITION = names('endcursor bookmark scroll(id|token) last(id|key|cursor) searchafter afterkey maxid');
/** Names that may give the last record's sort key, for the next request to start from. */
export const MAY_BE_END = anyOf(`(last|min|max)(time|timestamp|ts|seq|sequence|pos|position|offset|score|sort.*) minid
  (oldest|earliest|until|before|anchor|resume|continue).* .*(position|watermark|checkpoint)`);
/** What comes next in time, and not next in the list. */
export const NEXT_EVENT = /sync|poll|back|updat|refresh|run|retry|reset|check|due|bill|pay|renew|expir|version|release/;
/** Opaque text that says what a reply is, who asked for it, or where the next run may start. */
export const NOT_A_CURSOR =
  anyOf(`.*(id|tag|hash|sum|digest|sha\\d*|md5|sign|signature|nonce|version|rev|revision|name|code)
  .*(trace|request|session|sync(token|cursor)|delta|csrf|access|refresh|auth|secret|commit|server|host|prev|before).*`);
/** Links that lead back, to the same records, or to those that come later in time. */
export const NOT_ONWARD = /prev|before|first|self|current|new|refresh|sync|delta|poll|updat|download|export/;
const NOT_ONWARD_PART = /^(prev|before|first|self|current)/;
/** A page that has these on the first page too gives `after` as a position. */
export const CURSOR_BACK = names('before(cursor)?');
/** What a request calls its cursor. */
export const CURSOR_PARAMETER = anyOf(`.*cursor(mark)? (next)?(page|pagination|continuation|skip|resumption)token
  nexttoken pageinfo (starting|page|search)?after (next)?marker .*continue continuation bookmark scrollid
  exclusivestartkey next(openid|key)`);
/** What a request calls the id of the last record that it has seen. */
export const LAST_ID_PARAMETER = anyOf('(starting|start)?after(id)? (since|max|min|last|from|before)id since before');

export function isNamed(key: string, { sure, vague }: NamePatterns): boolean {
  return sure.test(key) || (vague?.test(key) ?? false);
}

/** Whether it surely names a page's number, offset or size. */
export const describesPage = (key: string) => [PAGE, OFFSET, SIZE].some(({ sure }) => sure.test(key));

/** Whether a request's field of this name surely says which page is wanted. */
export const choosesPage = (key: string) => PAGE.sure.test(key) || OFFSET.sure.test(key) || CURSOR_PARAMETER.test(key);

/** Whether it may name a page's number or an offset. */
export const mayCountPages = (key: string) => isNamed(key, PAGE) || isNamed(key, OFFSET);

/** Whether a member of a cursor that is an object says where to go on, and not how large the page is. */
export function isCursorPart(key: string): boolean {
  return ![SIZE, TOTAL, TOTAL_PAGES].some((other) => isNamed(key, other)) && !NOT_ONWARD_PART.test(key);
}

export function wholeNumber(text: string | undefined): number | undefined {
  return /^\d{1,15}$/.test(text ?? '') ? Number(text) : undefined;
}
