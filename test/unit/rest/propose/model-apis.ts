// Models of how APIs page, ten records at a time. Each follows the shape of its API's replies; the records are made up.

export interface Model {
  /** What follows `curl URL`. */
  request: string;
  answer(call: Call): unknown;
  /** No paging can fetch it all, so it must stop. */
  stops?: true;
  /** Its replies have no sign of more, so a full page is all that shows it to have grown. */
  isMute?: true;
}

export interface Call {
  url: URL;
  query: Record<string, string>;
  headers: Record<string, string>;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Each model reads a body of its own.
  body: any;
}

export function models(total: number): Record<string, Model> {
  const all = Array.from({ length: total }, (_, index) => ({ id: 3 * index + 101, mark: `m-${index}` }));
  const newest = [...all].reverse();
  const pages = Math.max(1, Math.ceil(total / 10));
  const cut = (offset) => all.slice(Number(offset ?? 0), Number(offset ?? 0) + 10);
  const more = (offset) => Number(offset ?? 0) + 10 < total;
  const pageAt = (page) => (Math.max(1, Number(page ?? 1)) - 1) * 10;
  const token = (offset) => `t${btoa(`at ${offset}`).replaceAll('=', '')}`;
  const at = (cursor) => (/^tYX/.test(cursor) ? Number(atob(cursor.slice(1)).slice(3)) : 0);
  /** The cursor that follows this one's page, if there is more. */
  const next = (cursor) => (more(at(cursor)) ? token(at(cursor) + 10) : undefined);
  const afterId = (id) => all.findIndex((record) => record.id === Number(id)) + 1;
  const link = (url, changes) => {
    const to = new URL(url);
    for (const [name, value] of Object.entries(changes)) to.searchParams.set(name, String(value));
    return to.href;
  };
  const pageLink = (url, page, name = 'page') =>
    more(pageAt(page)) ? link(url, { [name]: Number(page ?? 1) + 1 }) : null;
  const cursorLink = (url, cursor, name) => next(cursor) && link(url, { [name]: next(cursor) });
  const reply = (value, headers = {}, status = 200) =>
    Response.json(value, {
      status,
      headers: Object.entries(headers).filter(([, value]) => value != null) as [string, string][],
    });
  const refuse = (status = 400) => reply({ error: 'bad request' }, {}, status);
  const knows = (given, ...names) => Object.keys(given).every((name) => names.includes(name));
  const post = (body) => `/list --json '${JSON.stringify(body)}'`;
  const linked = (href) => ({ link: href ? `<${href}>; rel="next"` : undefined });
  const connection = (offset) => ({ hasNextPage: more(offset), endCursor: token(Math.min(offset + 10, total)) });

  const table: Record<string, [request: string, answer: Model['answer'], more?: Partial<Model>]> = {
    // Links
    GitHub: [
      '/issues?per_page=10',
      ({ url, query }) => reply(cut(pageAt(query.page)), linked(pageLink(url, query.page))),
    ],
    Shopify: [
      '/orders.json?limit=10&status=any',
      ({ url, query: { page_info: cursor, status } }) =>
        cursor && status
          ? refuse()
          : reply(
              { orders: cut(at(cursor)) },
              linked(next(cursor) && `${url.origin}${url.pathname}?limit=10&page_info=${next(cursor)}`),
            ),
    ],
    Sentry: [
      '/issues/',
      ({ url, query: { cursor } }) =>
        reply(cut(at(cursor)), {
          link: `<${link(url, { cursor: 'back' })}>; rel="previous"; results="false", <${link(url, { cursor: token(at(cursor) + 10) })}>; rel="next"; results="${more(at(cursor))}"`,
        }),
    ],
    Mastodon: [
      '/timeline',
      ({ url, query }) => {
        const page = newest.filter(({ id }) => id < Number(query.max_id ?? Infinity)).slice(0, 10);
        return reply(page, linked(page.length > 0 && link(url, { max_id: page.at(-1).id })));
      },
    ],
    Django: [
      '/orders/',
      ({ url, query }) => ({
        count: total,
        next: pageLink(url, query.page),
        previous: null,
        results: cut(pageAt(query.page)),
      }),
    ],
    Salesforce: [
      '/query?q=SELECT+Id',
      ({ url, query }) => {
        const offset = Number(/-(\d+)$/.exec(url.pathname)?.[1] ?? 0);
        return offset && query.q
          ? refuse()
          : {
              totalSize: total,
              done: !more(offset),
              ...(more(offset) && { nextRecordsUrl: `/query/01g-${offset + 10}` }),
              records: cut(offset),
            };
      },
    ],
    Graph: [
      '/users',
      ({ url, query }) => ({
        '@odata.context': 'x',
        '@odata.nextLink': cursorLink(url, query.$skiptoken, '$skiptoken'),
        value: cut(at(query.$skiptoken)),
      }),
    ],
    'OData 2': [
      '/Orders',
      ({ url, query }) => ({
        d: { results: cut(at(query.$skiptoken)), __next: cursorLink(url, query.$skiptoken, '$skiptoken') },
      }),
    ],
    Twilio: [
      '/Messages.json?PageSize=10',
      ({ url, query: { Page = '0' } }) => ({
        page: +Page,
        page_size: 10,
        start: +Page * 10,
        end: +Page * 10 + 9,
        uri: url.pathname + url.search,
        messages: cut(+Page * 10),
        next_page_uri: more(+Page * 10) ? `${url.pathname}?PageSize=10&Page=${+Page + 1}&PageToken=PA${Page}` : null,
      }),
    ],
    Zendesk: [
      '/tickets?page%5Bsize%5D=10',
      ({ url, query: { 'page[after]': cursor } }) => ({
        tickets: cut(at(cursor)),
        meta: { has_more: more(at(cursor)), after_cursor: token(at(cursor) + 10), before_cursor: 'b' },
        links: { next: link(url, { 'page[after]': token(at(cursor) + 10) }) },
      }),
    ],
    'Zendesk export': [
      '/cursor?start_time=5',
      ({ url, query: { cursor, start_time: start } }) => {
        const offset = start ? 0 : at(cursor);
        return {
          tickets: cut(offset),
          after_url: `${url.origin}/cursor?cursor=${token(offset + 10)}`,
          after_cursor: token(offset + 10),
          end_of_stream: !more(offset),
        };
      },
    ],
    'JSON:API': [
      '/articles',
      ({ url, query }) => ({
        data: cut(pageAt(query['page[number]'])),
        included: [{ id: 1 }],
        links: { self: url.href, next: pageLink(url, query['page[number]'], 'page[number]') },
      }),
    ],
    HAL: [
      '/people',
      ({ url, query: { page = '0' } }) => ({
        _embedded: { people: cut(+page * 10) },
        _links: more(+page * 10) ? { next: { href: link(url, { page: +page + 1 }) } } : {},
        page: { size: 10, totalElements: total, totalPages: pages, number: +page },
      }),
    ],
    Hydra: [
      '/books',
      ({ url, query }) => ({
        '@id': '/books',
        'hydra:member': cut(pageAt(query.page)),
        'hydra:totalItems': total,
        'hydra:view': { 'hydra:next': pageLink(url, query.page) ?? undefined },
      }),
    ],
    'OGC features': [
      '/items?limit=10',
      ({ url, query: { offset = '0' } }) => ({
        features: cut(offset),
        numberReturned: cut(offset).length,
        links: [
          { rel: 'self', href: url.href },
          ...(more(offset) ? [{ rel: 'next', href: link(url, { offset: +offset + 10 }) }] : []),
        ],
      }),
    ],
    Facebook: [
      '/feed?limit=10',
      ({ url, query: { after } }) => ({
        data: cut(at(after)),
        paging: { cursors: { before: 'b', after: token(at(after) + 10) }, next: cursorLink(url, after, 'after') },
      }),
    ],
    Asana: [
      '/tasks?limit=10',
      ({ url, query: { offset } }) => ({
        data: cut(at(offset)),
        next_page: next(offset) ? { offset: next(offset), uri: cursorLink(url, offset, 'offset') } : null,
      }),
    ],
    Spotify: [
      '/search?q=a',
      ({ url, query: { offset = '0' } }) => ({
        tracks: {
          href: url.href,
          items: cut(offset),
          limit: 10,
          offset: +offset,
          total,
          next: more(offset) ? link(url, { offset: +offset + 10 }) : null,
        },
      }),
    ],
    Zhihu: [
      '/answers',
      ({ url, query: { offset = '0' } }) => ({
        data: cut(offset),
        paging: { is_end: !more(offset), next: link(url, { offset: +offset + 10 }) },
      }),
    ],
    Confluence: [
      '/wiki/content',
      ({ url, query: { start = '0' } }) =>
        url.pathname !== '/wiki/content'
          ? refuse(404)
          : {
              results: cut(start),
              start: +start,
              limit: 10,
              size: cut(start).length,
              _links: more(start) ? { next: `/content?start=${+start + 10}` } : {},
            },
    ],
    'Laravel, whose cursor link drops the filter': [
      '/orders?status=paid',
      ({ url, query: { cursor, status } }) => ({
        data: status ? cut(at(cursor)) : [{ id: 1, mark: 'm-unpaid' }],
        per_page: 10,
        next_page_url: next(cursor) ? `${url.origin}/orders?cursor=${next(cursor)}` : null,
      }),
    ],

    // Cursors
    Slack: [
      '/list -d limit=10',
      ({ body: { cursor } }) => ({
        ok: true,
        members: cut(at(cursor)),
        response_metadata: { next_cursor: next(cursor) ?? '' },
      }),
    ],
    Google: [
      '/events',
      ({ query: { pageToken } }) => ({
        kind: 'list',
        items: cut(at(pageToken)),
        nextPageToken: next(pageToken),
        nextSyncToken: next(pageToken) ? undefined : 'sync',
      }),
    ],
    BigQuery: [
      '/data',
      ({ query: { pageToken } }) => ({
        totalRows: String(total),
        pageToken: next(pageToken),
        rows: cut(at(pageToken)),
      }),
    ],
    Zoom: [
      '/users',
      ({ query: { next_page_token: cursor } }) => ({
        page_size: 10,
        total_records: total,
        next_page_token: next(cursor) ?? '',
        users: cut(at(cursor)),
      }),
    ],
    HubSpot: [
      '/contacts?limit=10',
      ({ query: { after = '0' } }) => ({
        results: cut(after),
        ...(more(after) && { paging: { next: { after: String(+after + 10) } } }),
      }),
    ],
    'HubSpot search': [
      post({ limit: 10 }),
      ({ body: { after } }) => ({
        total,
        results: cut(after),
        ...(more(after) && { paging: { next: { after: String(+(after ?? 0) + 10) } } }),
      }),
    ],
    Intercom: [
      '/contacts?per_page=10',
      ({ query: { starting_after: cursor } }) => ({
        type: 'list',
        data: cut(at(cursor)),
        total_count: total,
        pages: {
          page: at(cursor) / 10 + 1,
          per_page: 10,
          total_pages: pages,
          next: next(cursor) && { page: at(cursor) / 10 + 2, starting_after: next(cursor) },
        },
      }),
    ],
    Reddit: [
      '/new.json',
      ({ query: { after } }) => ({
        kind: 'Listing',
        data: {
          after: next(after) ?? null,
          before: null,
          dist: 10,
          children: cut(at(after)).map((data) => ({ kind: 't3', data })),
        },
      }),
    ],
    Twitch: [
      '/videos?first=10',
      ({ query: { after } }) => ({ data: cut(at(after)), pagination: { cursor: next(after) } }),
    ],
    Square: [post({ limit: 10 }), ({ body: { cursor } }) => ({ orders: cut(at(cursor)), cursor: next(cursor) })],
    'Twitter 1': [
      '/ids.json?cursor=-1',
      ({ query: { cursor } }) => ({
        users: cut(Math.max(0, +cursor)),
        next_cursor: more(Math.max(0, +cursor)) ? Math.max(0, +cursor) + 10 : 0,
        previous_cursor: 0,
      }),
    ],
    'AWS NextToken': [
      post({ MaxResults: 10 }),
      ({ body }) =>
        knows(body, 'MaxResults', 'NextToken')
          ? { Parameters: cut(at(body.NextToken)), NextToken: next(body.NextToken) }
          : refuse(),
    ],
    'AWS Marker': [
      '/users',
      ({ query: { Marker } }) => ({ Users: cut(at(Marker)), IsTruncated: more(at(Marker)), Marker: next(Marker) }),
    ],
    'AWS NextMarker': [
      '/functions',
      ({ query: { Marker } }) => ({ Functions: cut(at(Marker)), NextMarker: next(Marker) ?? null }),
    ],
    'AWS log events': [
      post({ limit: 10 }),
      ({ body: { nextToken } }) => ({
        events: cut(at(nextToken)),
        nextForwardToken: token(Math.min(total, at(nextToken) + 10)),
        nextBackwardToken: 'b',
      }),
    ],
    DynamoDB: [
      post({ TableName: 't' }),
      ({ body: { ExclusiveStartKey: key } }) => {
        const offset = key ? afterId(key.id?.N) : 0;
        return {
          Items: cut(offset),
          Count: cut(offset).length,
          ScannedCount: 10,
          ...(cut(offset).length === 10 && { LastEvaluatedKey: { id: { N: String(cut(offset)[9].id) } } }),
        };
      },
    ],
    Solr: [
      '/select?rows=10&cursorMark=*',
      ({ query: { cursorMark } }) => ({
        responseHeader: { status: 0 },
        response: { numFound: total, start: 0, docs: cut(at(cursorMark)) },
        nextCursorMark: cursorMark && token(Math.min(total, at(cursorMark) + 10)),
      }),
    ],
    CouchDB: [
      post({ selector: {}, limit: 10 }),
      ({ body: { bookmark } }) => ({ docs: cut(at(bookmark)), bookmark: token(Math.min(total, at(bookmark) + 10)) }),
    ],
    MediaWiki: [
      '/api.php?list=allpages',
      ({ query: { apcontinue: cursor } }) => ({
        batchcomplete: '',
        ...(next(cursor) && { continue: { apcontinue: next(cursor), continue: '-||' } }),
        query: { allpages: cut(at(cursor)) },
      }),
    ],
    'MediaWiki, by page id': [
      '/api.php?generator=allpages',
      ({ query: { gapcontinue: cursor } }) => ({
        ...(next(cursor) && { continue: { gapcontinue: next(cursor), continue: 'gap||' } }),
        query: { pages: Object.fromEntries(cut(at(cursor)).map((page) => [page.id, page])) },
      }),
    ],
    Blockscout: [
      '/txs',
      ({ query: { block, index } }) => {
        const offset = block && index ? +block : 0;
        return { items: cut(offset), next_page_params: more(offset) ? { block: offset + 10, index: 2 } : null };
      },
    ],
    'Azure DevOps': [
      '/builds',
      ({ query: { continuationToken: cursor } }) =>
        reply({ count: cut(at(cursor)).length, value: cut(at(cursor)) }, { 'x-ms-continuationtoken': next(cursor) }),
    ],
    Cosmos: [
      '/docs',
      ({ headers: { 'x-ms-continuation': cursor } }) =>
        reply({ Documents: cut(at(cursor)), _count: cut(at(cursor)).length }, { 'x-ms-continuation': next(cursor) }),
    ],
    Feishu: [
      '/users?page_size=10',
      ({ query: { page_token: cursor } }) => ({
        code: 0,
        msg: 'success',
        data: { has_more: more(at(cursor)), page_token: next(cursor), items: cut(at(cursor)) },
      }),
    ],
    'Feishu search, with its token in the query': [
      post({ view_id: 'v' }),
      ({ query: { page_token: cursor } }) => ({
        code: 0,
        data: { has_more: more(at(cursor)), page_token: next(cursor), total, items: cut(at(cursor)) },
      }),
    ],
    WeCom: [
      post({ cursor: '', limit: 10 }),
      ({ body: { cursor } }) => ({
        errcode: 0,
        errmsg: 'ok',
        next_cursor: next(cursor) ?? '',
        dept_user: cut(at(cursor)),
      }),
    ],
    'WeCom messages': [
      post({ limit: 10 }),
      ({ body: { cursor } }) => ({
        errcode: 0,
        has_more: Number(more(at(cursor))),
        next_cursor: token(at(cursor) + 10),
        msg_list: cut(at(cursor)),
      }),
    ],
    WeChat: [
      '/user/get',
      ({ query: { next_openid: cursor } }) => {
        const openid = cut(all.findIndex(({ mark }) => mark === cursor) + 1).map(({ mark }) => mark);
        return {
          total,
          count: openid.length,
          ...(openid.length > 0 && { data: { openid } }),
          next_openid: openid.at(-1) ?? '',
        };
      },
    ],
    'DingTalk 2': [
      '/list?maxResults=10&nextToken=0',
      ({ query: { nextToken } }) =>
        nextToken
          ? { result: { list: cut(nextToken), nextToken: more(nextToken) ? String(+nextToken + 10) : undefined } }
          : refuse(),
    ],
    Douyin: [
      '/videos?cursor=20&count=10',
      ({ query: { cursor } }) =>
        cursor
          ? { data: { list: cut(cursor), cursor: +cursor + 10, has_more: more(cursor), error_code: 0 } }
          : { data: { error_code: 2100005 }, message: 'error', code: 2100005 },
    ],
    GraphQL: [
      post({ query: '{ issues(first: 10) { totalCount nodes { id } pageInfo { hasNextPage endCursor } } }' }),
      ({ body }) => {
        const offset = at(body.variables?.after);
        return { data: { issues: { totalCount: total, nodes: cut(offset), pageInfo: connection(offset) } } };
      },
    ],
    'GraphQL, backwards': [
      post({ query: '{ issues(last: 10) { nodes { id } pageInfo { hasPreviousPage hasNextPage startCursor } } }' }),
      ({ body }) => {
        const offset = at(body.variables?.before);
        return {
          data: {
            issues: {
              nodes: cut(offset),
              pageInfo: { hasPreviousPage: more(offset), hasNextPage: offset > 0, startCursor: token(offset + 10) },
            },
          },
        };
      },
    ],

    'a total that is each page’s own': [
      '/logs?limit=10',
      ({ query: { cursor } }) => ({ total: cut(at(cursor)).length, logs: cut(at(cursor)), next_cursor: next(cursor) }),
      { isMute: true },
    ],
    'a filter that runs after the paging': [
      '/scan?limit=30',
      ({ query: { offset = '0' } }) => {
        const page = +offset / 30;
        const items = page % 2 ? [] : cut(page * 5);
        return { count: items.length, items, next_offset: page % 2 || more(page * 5) ? +offset + 30 : null };
      },
    ],
    'an envelope with an id': ['/list?limit=10', ({ query }) => ({ id: 'request-1', total, data: cut(query.offset) })],

    // The last record
    Stripe: [
      '/charges?limit=10',
      ({ query }) =>
        knows(query, 'limit', 'starting_after')
          ? {
              object: 'list',
              url: '/v1/charges',
              has_more: more(afterId(query.starting_after)),
              data: cut(afterId(query.starting_after)),
            }
          : refuse(),
    ],
    OpenAI: [
      '/files?limit=10',
      ({ query: { after } }) => ({
        object: 'list',
        data: cut(afterId(after)),
        first_id: 1,
        last_id: String(cut(afterId(after)).at(-1)?.id),
        has_more: more(afterId(after)),
      }),
    ],
    since_id: [
      '/products?limit=10&since_id=0',
      ({ query }) => ({ products: all.filter(({ id }) => id > Number(query.since_id)).slice(0, 10) }),
    ],
    'max_id, which is inclusive': [
      '/timeline?count=10',
      ({ query }) => newest.filter(({ id }) => id <= Number(query.max_id ?? Infinity)).slice(0, 10),
      { isMute: true },
    ],
    Discord: [
      '/messages?limit=10',
      ({ query }) => newest.filter(({ id }) => id < Number(query.before ?? Infinity)).slice(0, 10),
      { isMute: true },
    ],
    'Elasticsearch search_after': [
      post({ size: 10, sort: ['id'] }),
      ({ body }) => ({
        hits: {
          total: { value: total, relation: 'eq' },
          hits: cut(afterId(body.search_after?.[0])).map((_source) => ({
            _id: `d${_source.id}`,
            _source,
            sort: [_source.id],
          })),
        },
      }),
    ],

    // Pages
    WordPress: [
      '/posts',
      ({ query }) =>
        Number(query.page) > pages || query.page === '0'
          ? refuse()
          : reply(cut(pageAt(query.page)), { 'x-wp-total': total, 'x-wp-totalpages': pages }),
    ],
    GitLab: [
      '/projects',
      ({ query: { page = '1' } }) =>
        reply(cut(pageAt(page)), {
          'x-page': page,
          'x-per-page': 10,
          'x-next-page': more(pageAt(page)) ? +page + 1 : '',
        }),
    ],
    Spring: [
      '/orders',
      ({ query: { page = '0' } }) => ({
        content: cut(+page * 10),
        pageable: { pageNumber: +page, pageSize: 10 },
        number: +page,
        size: 10,
        first: page === '0',
        last: !more(+page * 10),
        totalPages: pages,
        totalElements: total,
      }),
    ],
    'Spring slice': [
      '/orders?size=10',
      ({ query: { page = '0' } }) => ({
        content: cut(+page * 10),
        number: +page,
        size: 10,
        first: page === '0',
        last: !more(+page * 10),
      }),
    ],
    Algolia: [
      post({ query: 'a' }),
      ({ body: { page = 0 } }) => ({ hits: cut(page * 10), nbHits: total, page, nbPages: pages, hitsPerPage: 10 }),
    ],
    Strapi: [
      '/articles?pagination%5BpageSize%5D=10',
      ({ query: { 'pagination[page]': page = '1' } }) => ({
        data: cut(pageAt(page)),
        meta: { pagination: { page: +page, pageSize: 10, pageCount: pages, total } },
      }),
    ],
    'Strapi, with no parameter': [
      '/articles',
      ({ query: { 'pagination[page]': page = '1' } }) => ({
        data: cut(pageAt(page)),
        meta: { pagination: { page: +page, pageSize: 10, pageCount: pages, total } },
      }),
    ],
    Magento: [
      '/products?searchCriteria%5BpageSize%5D=10&searchCriteria%5BcurrentPage%5D=1',
      ({ query }) => ({
        items: cut(pageAt(Math.min(pages, +query['searchCriteria[currentPage]']))),
        total_count: total,
      }),
    ],
    'Stack Exchange': [
      '/questions',
      ({ query }) => ({
        items: cut(pageAt(query.page)),
        has_more: more(pageAt(query.page)),
        quota_max: 300,
        quota_remaining: 299,
      }),
    ],
    'Last.fm': [
      '/2.0/',
      ({ query: { page = '1' } }) => ({
        tracks: {
          track: cut(pageAt(page)),
          '@attr': { page, perPage: '10', totalPages: String(pages), total: String(total) },
        },
      }),
    ],
    Cloudflare: [
      '/zones',
      ({ query: { page = '1' } }) => ({
        success: true,
        errors: [],
        result: cut(pageAt(page)),
        result_info: { page: +page, per_page: 10, count: cut(pageAt(page)).length, total_count: total },
      }),
    ],
    'MyBatis-Plus': [
      '/page',
      ({ query: { current = '1' } }) => ({
        code: 0,
        data: { records: cut(pageAt(current)), total: String(total), size: '10', current, pages: String(pages) },
      }),
    ],
    RuoYi: [
      '/list?pageNum=1&pageSize=10',
      ({ query }) => ({ total, rows: cut(pageAt(Math.min(pages, +query.pageNum))), code: 200, msg: '查询成功' }),
    ],
    'RuoYi, with only a size': [
      '/list?pageSize=10',
      ({ query }) => ({ total, rows: cut(pageAt(query.pageNum)), code: 200, msg: '查询成功' }),
    ],
    PageHelper: [
      '/list -d "pageNum=2&pageSize=10"',
      ({ body: { pageNum } }) => ({
        total,
        list: cut(pageAt(pageNum)),
        pageNum: +pageNum,
        pageSize: 10,
        pages,
        nextPage: more(pageAt(pageNum)) ? +pageNum + 1 : 0,
        isFirstPage: +pageNum === 1,
        isLastPage: +pageNum === pages,
        hasNextPage: more(pageAt(pageNum)),
        navigatepageNums: [1, 2],
      }),
    ],
    Aliyun: [
      '/?Action=DescribeInstances',
      ({ query: { PageNumber = '1' } }) => ({
        RequestId: 'r',
        TotalCount: total,
        PageNumber: +PageNumber,
        PageSize: 10,
        Instances: { Instance: cut(pageAt(PageNumber)) },
      }),
    ],
    Taobao: [
      '/rest -d "method=trades.sold.get&page_size=10"',
      ({ body }) => ({
        trades_sold_get_response: {
          trades: { trade: cut(pageAt(body.page_no)) },
          has_next: more(pageAt(body.page_no)),
          request_id: 'r',
        },
      }),
    ],
    'JD, with JSON in a parameter': [
      `/routerjson -G --data-urlencode 'param_json={"page":"2","page_size":"10"}'`,
      ({ query }) => ({ result: { orderTotal: total, orderInfoList: cut(pageAt(JSON.parse(query.param_json).page)) } }),
    ],
    Bilibili: [
      '/search?ps=10&pn=1',
      ({ query: { pn } }) => ({
        code: 0,
        message: '0',
        data: { list: { vlist: cut(pageAt(pn)) }, page: { pn: +pn, ps: 10, count: total } },
      }),
    ],
    Layui: [
      '/table?page=1&limit=10',
      ({ query }) => ({ code: 0, msg: '', count: total, data: cut(pageAt(query.page)) }),
    ],
    'flags as text': [
      '/list?pageIndex=0',
      ({ query: { pageIndex } }) => ({ list: cut(+pageIndex * 10), hasMore: more(+pageIndex * 10) ? 'Y' : 'N' }),
    ],
    'a page in the path': ['/orders/page/1', ({ url }) => ({ total, list: cut(pageAt(url.pathname.split('/')[3])) })],
    'a page in a header': [
      "/orders -H 'X-Page: 1'",
      ({ headers }) => ({ total, list: cut(pageAt(headers['x-page'])) }),
    ],
    'an offset that counts pages': [
      '/list?offset=0&limit=10',
      ({ query }) => ({ total, list: cut(+query.offset * 10) }),
    ],
    'a 404 after the last page': [
      '/list?page=1',
      ({ query }) =>
        query.page !== '0' && cut(pageAt(query.page)).length ? { list: cut(pageAt(query.page)), total } : refuse(404),
    ],

    // Offsets
    Jira: [
      '/search',
      ({ query: { startAt = '0' } }) => ({ startAt: +startAt, maxResults: 10, total, issues: cut(startAt) }),
    ],
    Bitbucket: [
      '/repos',
      ({ query: { start = '0' } }) => ({
        size: cut(start).length,
        limit: 10,
        isLastPage: !more(start),
        values: cut(start),
        start: +start,
        nextPageStart: more(start) ? +start + 10 : undefined,
      }),
    ],
    Pipedrive: [
      '/deals',
      ({ query: { start = '0' } }) => ({
        success: true,
        data: cut(start).length ? cut(start) : null,
        additional_data: {
          pagination: {
            start: +start,
            limit: 10,
            more_items_in_collection: more(start),
            next_start: more(start) ? +start + 10 : undefined,
          },
        },
      }),
    ],
    SCIM: [
      '/Users',
      ({ query: { startIndex = '1' } }) => ({
        schemas: ['s'],
        totalResults: total,
        itemsPerPage: 10,
        startIndex: +startIndex,
        Resources: cut(Math.max(0, +startIndex - 1)),
      }),
    ],
    ServiceNow: [
      '/table?sysparm_limit=10',
      ({ query }) => reply({ result: cut(query.sysparm_offset) }, { 'x-total-count': total }),
    ],
    Mailchimp: [
      '/members?count=10',
      ({ query }) => ({ members: cut(query.offset), list_id: 'a1', total_items: total }),
    ],
    Elasticsearch: [
      post({ query: { match_all: {} } }),
      ({ body }) =>
        knows(body, 'query', 'from', 'size')
          ? { took: 3, _shards: { total: 99 }, hits: { total: { value: total, relation: 'eq' }, hits: cut(body.from) } }
          : refuse(),
    ],
    'Solr, by start': [
      '/select?q=*',
      ({ query: { start = '0' } }) => ({
        responseHeader: { status: 0 },
        response: { numFound: total, start: +start, docs: cut(start) },
      }),
    ],
    'Tencent Cloud': [
      post({ Limit: 10 }),
      ({ body }) => ({
        Response: knows(body, 'Limit', 'Offset')
          ? { TotalCount: total, InstanceSet: cut(body.Offset), RequestId: 'r' }
          : { Error: { Code: 'UnknownParameter' }, RequestId: 'r' },
      }),
    ],
    DataTables: [
      '/grid -d "draw=1&start=10&length=10"',
      ({ body }) => ({ draw: 1, recordsTotal: 900, recordsFiltered: total, data: cut(body.start) }),
    ],
    Kraken: [
      '/trades -d "ofs=0"',
      ({ body }) => ({
        error: [],
        result: { count: total, trades: Object.fromEntries(cut(body.ofs).map((trade) => [`T${trade.id}`, trade])) },
      }),
    ],
    Hasura: [
      post({ query: '{ users(limit: 10, offset: 0) { id } }' }),
      ({ body }) => ({ data: { users: cut(/offset: (\d+)/.exec(body.query)?.[1]) } }),
    ],
    Contentful: [
      '/entries',
      ({ query: { skip = '0' } }) => ({ sys: { type: 'Array' }, total, skip: +skip, limit: 10, items: cut(skip) }),
    ],
    'Content-Range, by skip': [
      '/rows?take=10',
      ({ query: { skip = '0' } }) => reply(cut(skip), { 'content-range': `items ${skip}-${+skip + 9}/${total}` }),
    ],
    'lines of JSON': [
      '/export.jsonl?limit=10',
      ({ query }) =>
        new Response(
          cut(query.offset)
            .map((record) => `${JSON.stringify(record)}\n`)
            .join(''),
        ),
      { isMute: true },
    ],

    // Rarer names
    Datastore: [
      post({ query: { kind: 'a', limit: 10 } }),
      ({
        body: {
          query: { startCursor },
        },
      }) => ({
        batch: {
          entityResults: cut(at(startCursor)),
          endCursor: token(at(startCursor) + 10),
          moreResults: more(at(startCursor)) ? 'MORE_RESULTS_AFTER_LIMIT' : 'NO_MORE_RESULTS',
        },
      }),
    ],
    'HubSpot 1': [
      '/contacts?count=10',
      ({ query: { vidOffset } }) => ({
        contacts: cut(afterId(vidOffset)),
        'has-more': more(afterId(vidOffset)),
        'vid-offset': cut(afterId(vidOffset)).at(-1)?.id,
      }),
    ],
    'HubSpot companies': [
      '/companies?limit=10',
      ({ query: { offset } }) => ({
        companies: cut(afterId(offset)),
        'has-more': more(afterId(offset)),
        offset: cut(afterId(offset)).at(-1)?.id,
      }),
    ],
    Marketo: [
      '/leads',
      ({ query: { nextPageToken: cursor } }) => ({
        success: true,
        result: cut(at(cursor)),
        nextPageToken: token(at(cursor) + 10),
        moreResult: more(at(cursor)),
      }),
    ],
    Chargebee: [
      '/subscriptions',
      ({ query: { offset } }) => ({
        list: cut(JSON.parse(offset ?? '[0]')[0]),
        next_offset: more(JSON.parse(offset ?? '[0]')[0]) ? `[${JSON.parse(offset ?? '[0]')[0] + 10}]` : undefined,
      }),
    ],
    Datadog: [
      '/events?page%5Blimit%5D=10',
      ({ query: { 'page[cursor]': cursor } }) => ({ data: cut(at(cursor)), meta: { page: { after: next(cursor) } } }),
    ],
    PagerDuty: [
      '/incidents',
      ({ query: { offset = '0' } }) => ({
        incidents: cut(offset),
        limit: 10,
        offset: +offset,
        total: null,
        more: more(offset),
      }),
    ],
    Plaid: [
      post({ options: { count: 10 } }),
      ({ body: { options } }) => ({
        accounts: [{ id: 'a' }],
        transactions: cut(options.offset),
        total_transactions: total,
      }),
    ],
    'Google Analytics': [
      post({ limit: '10' }),
      ({ body }) => ({ dimensionHeaders: [{ name: 'a' }], rows: cut(body.offset), rowCount: total }),
    ],
    'Google Search': [
      '/v1?q=a',
      ({ query: { start = '1' } }) => ({
        queries: {
          request: [{ startIndex: +start }],
          ...(more(+start - 1) && { nextPage: [{ startIndex: +start + 10 }] }),
        },
        searchInformation: { totalResults: String(total) },
        items: cut(Math.max(0, +start - 1)),
      }),
    ],
    LinkedIn: [
      '/posts',
      ({ query: { start = '0' } }) => ({
        elements: cut(start),
        paging: { start: +start, count: 10, total, links: [] },
      }),
    ],
    'Cosmos SDK': [
      '/txs',
      ({ query: { 'pagination.key': cursor } }) => ({
        balances: cut(at(cursor)),
        pagination: { next_key: next(cursor) ?? null, total: '0' },
      }),
    ],
    Qdrant: [
      post({ limit: 10 }),
      ({ body: { offset } }) => ({
        status: 'ok',
        result: {
          points: cut(offset ? afterId(offset) - 1 : 0),
          next_page_offset: all[(offset ? afterId(offset) - 1 : 0) + 10]?.id ?? null,
        },
      }),
    ],
    Matrix: ['/messages?limit=10', ({ query: { since } }) => ({ chunk: cut(at(since)), next_batch: next(since) })],
    Bybit: [
      '/orders',
      ({ query: { cursor } }) => ({
        retCode: 0,
        retMsg: 'OK',
        result: { list: cut(at(cursor)), nextPageCursor: next(cursor) ?? '' },
      }),
    ],
    Amazon: [
      '/orders',
      ({ query: { NextToken } }) => ({ payload: { Orders: cut(at(NextToken)), NextToken: next(NextToken) } }),
    ],
    'Cloudflare KV': [
      '/keys',
      ({ query: { cursor } }) => ({
        success: true,
        result: cut(at(cursor)),
        result_info: { count: cut(at(cursor)).length, cursor: next(cursor) ?? '' },
      }),
    ],
    OpenSea: ['/nfts', ({ query }) => ({ nfts: cut(at(query.next)), next: next(query.next) })],
    Huawei: [
      '/servers?limit=10',
      ({ query: { marker } }) => ({
        vpcs: cut(at(marker)),
        page_info: { next_marker: next(marker), current_count: 10 },
      }),
    ],
    Xiaohongshu: [
      '/notes?num=10&cursor=',
      ({ query: { cursor } }) => ({
        success: true,
        data: { notes: cut(at(cursor)), cursor: token(at(cursor) + 10), has_more: more(at(cursor)) },
      }),
    ],
    Weibo: [
      '/container',
      ({ query: { since_id: cursor } }) => ({
        ok: 1,
        data: {
          cardlistInfo: { total, since_id: more(afterId(cursor)) ? cut(afterId(cursor))[9].id : undefined },
          cards: cut(afterId(cursor)),
        },
      }),
    ],
    Youzan: [
      post({ page_no: 1, page_size: 10 }),
      ({ body }) => ({
        success: true,
        data: {
          items: cut(pageAt(body.page_no)),
          paginator: { page: body.page_no, page_size: 10, total_count: total },
        },
      }),
    ],
    'WeCom approvals': [
      post({ new_cursor: '', size: 10 }),
      ({ body }) => ({
        errcode: 0,
        sp_no_list: cut(at(body.new_cursor)).map(({ mark }) => mark),
        new_next_cursor: next(body.new_cursor),
      }),
    ],
    jqGrid: [
      '/grid?rows=10&page=1',
      ({ query }) => ({ page: +query.page, total: pages, records: total, rows: cut(pageAt(query.page)) }),
    ],
    'names in Chinese': ['/list?%E9%A1%B5%E7%A0%81=1', ({ query }) => ({ 总数: total, 数据: cut(pageAt(query.页码)) })],
    'a page under a long name': [
      '/list?requestedPage=1',
      ({ query }) => ({ totalCount: total, list: cut(pageAt(query.requestedPage)) }),
    ],
    'a scroll id': [
      '/rows',
      ({ query: { scrollId } }) => ({ data: cut(at(scrollId)), scrollId: token(at(scrollId) + 10), numFound: total }),
    ],
    Eventbrite: [
      '/events',
      ({ query: { continuation } }) => ({
        pagination: { object_count: total, continuation: next(continuation), has_more_items: more(at(continuation)) },
        events: cut(at(continuation)),
      }),
    ],
    Calendly: [
      '/items',
      ({ query: { page_token: cursor } }) => ({
        collection: cut(at(cursor)),
        pagination: { count: cut(at(cursor)).length, next_page: null, next_page_token: next(cursor) ?? null },
      }),
    ],
    'MediaWiki search': [
      '/api.php?srlimit=10',
      ({ query: { sroffset = '0' } }) => ({
        ...(more(sroffset) && { continue: { sroffset: +sroffset + 10, continue: '-||' } }),
        query: { searchinfo: { totalhits: total }, search: cut(sroffset) },
      }),
    ],
    'Route 53': [
      '/rrset',
      ({ query: { StartRecordName: cursor } }) => ({
        ResourceRecordSets: cut(at(cursor)),
        IsTruncated: more(at(cursor)),
        NextRecordName: next(cursor),
      }),
    ],
    'a wrapper list': [
      '/rows',
      ({ query }) => [{ total, page: Number(query.page ?? 1), items: cut(pageAt(query.page)) }],
    ],

    // No way on
    Dropbox: [
      post({ path: '' }),
      ({ body }) => (knows(body, 'path') ? { entries: cut(0), cursor: token(10), has_more: more(0) } : refuse()),
      { stops: true },
    ],
    'a search that gives only its first 30': [
      '/search?page=1',
      ({ query }) => ({ total_count: total, items: +query.page > 3 ? [] : cut(pageAt(query.page)) }),
      { stops: true },
    ],
    'a range with a fixed end': [
      '/rows?_start=0&_end=10',
      ({ query }) => reply(all.slice(+query._start, +query._end), { 'x-total-count': total }),
      { stops: true },
    ],
  };
  return Object.fromEntries(
    Object.entries(table).map(([name, [request, answer, more]]) => [name, { request, answer, ...more }]),
  );
}
