import { cleanColumn, PATTERNS, type CleaningStep } from '../../../src/recipe/edit/clean';
import type { TableRule } from '../../../src/recipe/schema';
import { lines } from '../../support/runs';

/** The steps for one column. Without `values`, they take values of any type. */
interface Example {
  steps: CleaningStep[];
  values?: unknown[];
}

const each = (...steps: CleaningStep[]): Example[] => steps.map((step) => ({ steps: [step] }));

/** Examples of each kind of step in the cleaning menu, which both engines must run. A test sees that none is left out. */
export const MENU: Record<CleaningStep['kind'], Example[]> = {
  trim: [{ steps: [{ kind: 'trim' }, { kind: 'case', to: 'upper' }] }],
  case: each({ kind: 'case', to: 'lower' }),
  replace: [
    {
      steps: [
        { kind: 'replace', find: 'É.', replacement: '$1\\', ignoreCase: true },
        { kind: 'replace', find: 'a', replacement: "'" },
        { kind: 'replace', find: '', replacement: 'x' },
      ],
    },
  ],
  replacePattern: each({ kind: 'replacePattern', pattern: '(\\d)\\s*$', replacement: '\\10' }),
  split: each({ kind: 'split', separator: '.', part: -1 }, { kind: 'split', separator: ' ', part: 2 }),
  extract: each(...Object.values(PATTERNS).map((pattern): CleaningStep => ({ kind: 'extract', pattern })), {
    kind: 'extract',
    pattern: '(\\w)\\.(x)?',
    group: 2,
  }),
  map: each(
    {
      kind: 'map',
      pairs: [
        { from: 'NA', to: 1 },
        { from: '', to: null },
      ],
    },
    {
      kind: 'map',
      pairs: [
        { from: true, to: 'on' },
        { from: 2.5, to: -0.5 },
      ],
    },
  ),
  join: [{ steps: [{ kind: 'join', separator: ', ' }], values: [['a', null, 2], [], [null]] }],
  fallback: [
    {
      steps: [
        { kind: 'null', words: ['NA'] },
        { kind: 'fallback', from: 'c0' },
      ],
    },
    { steps: [{ kind: 'fallback', from: { name: 'other', path: '$.other' } }], values: ['', null, 'a', 5] },
  ],
  null: each({ kind: 'null', words: [-999, 'NA'] }),
  yesNo: [
    { steps: [{ kind: 'yesNo' }] },
    {
      steps: [{ kind: 'trim' }, { kind: 'yesNo' }, { kind: 'read', options: { type: 'boolean' } }],
      values: [' Yes', 'n\t', '是', 'OFF', 'true', false, 1, '', null],
    },
  ],
  isoDates: ['dd/MM/yyyy', 'M.d.yyyy', 'yyyyMMdd'].map((format, at) => ({
    steps: [
      { kind: 'isoDates', format },
      { kind: 'read', options: { type: 'date', format } },
    ],
    values: [' 2026-02-13 ', ['13/02/2026', '2.3.2026', 20260203][at], '', null],
  })),
  read: [
    {
      steps: [
        { kind: 'extract', pattern: PATTERNS.number },
        { kind: 'read', options: { type: 'decimal', format: '1.234,5' } },
      ],
      values: ['ca. 1.250,50 kg', 'none', 7],
    },
  ],
};

/** A recipe with a column for each example, cleaned as the menu would do it, and JSON Lines of their values. */
export function cleaned(examples: Required<Example>[]) {
  let table: TableRule = { name: 't', columns: [] };
  examples.forEach(({ steps }, at) => {
    table = { ...table, columns: [...(table.columns ?? []), { name: `c${at}`, path: `$.c${at}` }] };
    for (const step of steps) table = cleanColumn(table, (table.columns ?? []).length - 1, step);
  });
  const records = Array.from({ length: Math.max(...examples.map(({ values }) => values.length)) }, (_, line) => ({
    other: line,
    ...Object.fromEntries(examples.map(({ values }, at) => [`c${at}`, values[line]])),
  }));
  return [{ version: 1, tables: [table] }, lines(...records)] as const;
}
