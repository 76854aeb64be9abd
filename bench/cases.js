/**
 * A case is a `figure` (by default `ms`) of one `load`, done in one `way`. It may stand `beside` another load or way.
 * Its target is for their ratio if it does, and else for the figure. With `isSameData`, their checksums must agree.
 */
const EVERY_WAY = ['page API', 'screen', 'command'];

const inEveryWay = (load, other, most, more) =>
  EVERY_WAY.map((way) => ({ load, way, beside: { load: other }, most, ...more }));
const respelt = (load, other, most) => inEveryWay(load, other, most, { isSameData: true });
const besideSqlJs = (load, least) => ({ load, way: 'page API', beside: { way: 'sql.js' }, least, isSameData: true });
const onScreen = (load, figure, most) => ({ load, way: 'screen', figure, most });
const inExplore = (figure, most) => ({ load: '3 million rows', way: 'Explore', figure, most });

export const CASES = [
  ...['array', 'lines', 'wide', 'explode', 'upsert, again'].map((load) => besideSqlJs(load, 3.5)),
  { ...besideSqlJs('array', 3.5), way: 'export CSV', beside: { way: 'sql.js and Papa Parse' } },
  ...['numbers', 'coordinates'].map((load) => besideSqlJs(load, 2.5)),
  { load: 'array', way: 'command', beside: { way: 'new page' }, most: 1, isSameData: true },

  ...inEveryWay('dirty', 'typed', 4),
  ...inEveryWay('formulas', 'plain', 2),
  { load: 'formulas', way: 'page API', figure: 'memory', beside: { load: 'plain' } },
  ...inEveryWay('newest', 'upsert', 1.5),
  ...inEveryWay('delete', 'upsert', 1.5),
  ...respelt('long keys, upsert', 'long keys, replace', 3),
  ...respelt('1,500 columns', '1,500 dynamic', 1.2),
  ...['CSV', 'GBK', 'unwrap', 'recurse'].flatMap((load) => respelt(load, 'plain', 2)),
  ...['gzip', 'zip'].flatMap((load) => respelt(load, 'plain')),
  ...respelt('log', 'plain lines', 2),

  ...['5,000 files', '20,000 files', 'folder of 5,000', 'folder of 20,000', 'zip of 5,000'].flatMap((load) => [
    onScreen(load, 'preview', 1000),
    onScreen(load, 'longest', 50),
  ]),
  // Chromium makes a File of each dragged file before the page hears of it, so these tell its share from ours.
  ...['5,000 files', '20,000 files'].flatMap((load) => [
    { load, way: 'empty page', figure: 'longest' },
    onScreen(load, 'longestAfterDrop', 50),
  ]),
  ...EVERY_WAY.map((way) => ({ load: '5,000 files', way, beside: { way: 'reading' }, most: 2 })),
  // Four times the files, and a quarter for noise.
  ...inEveryWay('20,000 files', '5,000 files', 5),
  ...EVERY_WAY.map((way) => ({ load: 'group of 300 MB', way })),

  onScreen('plain', 'edit', 100),
  onScreen('formulas', 'edit', 100),
  onScreen('1,500 columns', 'longest', 50),
  { load: '10 kB', way: 'first visit', figure: 'size', most: 200 },
  ...['sort', 'filter', 'search', 'profile'].map((figure) => inExplore(figure, 1000)),
  ...['wholeSort', 'wholeProfile'].map((figure) => inExplore(figure)),

  { load: 'plain', way: 'export Parquet', beside: { way: 'export CSV' }, most: 2 },
  { load: 'plain', way: 'export xlsx', beside: { way: 'export CSV' }, most: 5 },
];

/** What each figure is called, and its unit. */
export const FIGURES = {
  ms: ['', 'ms'],
  memory: ['peak memory', 'MB'],
  preview: ['drop to preview', 'ms'],
  edit: ['edit to preview', 'ms'],
  longest: ['longest task over 50 ms', 'ms'],
  longestAfterDrop: ['longest task over 50 ms after that of the drop', 'ms'],
  size: ['scripts, gzipped', 'kB'],
  sort: ['sort', 'ms'],
  filter: ['filter', 'ms'],
  search: ['search', 'ms'],
  profile: ['profile', 'ms'],
  wholeSort: ['sort, to the end', 'ms'],
  wholeProfile: ['profile, to the end', 'ms'],
};
