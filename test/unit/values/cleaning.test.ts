import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trySpellings } from '../../../src/extract/types/spellings';
import {
  cleanColumn,
  fallbackColumns,
  PATTERNS,
  sharedUnit,
  withoutUnit,
  type CleaningStep,
} from '../../../src/recipe/edit/clean';
import { isAmongNumbers, readConstant, showConstant } from '../../../src/recipe/edit/constant';
import { NUMBER_FORMATS, numberNormaliser } from '../../../src/recipe/number-format';
import { ruleCalls } from '../../../src/run/calls/rules';
import { sqlite } from '../../support/database';
import { bench, lines, recipe } from '../../support/runs';

const calls = ruleCalls(async () => sqlite);
const { done, sql } = bench();

test('a price list as people type them becomes numbers and dates, with no formula typed', async () => {
  const input = lines(
    {
      sku: ' ab-1\t',
      item: 'Tea / green',
      price: '$1,249.50',
      kg: '2.5 kg',
      from: '4/3/2024',
      stock: 'Y',
      tags: ['a', 'b'],
    },
    {
      sku: 'Ab-2\u00a0',
      item: 'Café / dark',
      price: ' 49.95 USD each',
      kg: 'ca. 12kg',
      from: '25-03-2024',
      stock: 'no',
      tags: [],
    },
    { sku: '', old: 'é-3', item: 'Mug', price: 'N/A', kg: -999, from: '1.12.2024 ', stock: 'yes ' },
    { old: 'x-4', item: 'Refund / -', price: '(5.00)', kg: '.75', from: 'tbd', stock: 0, tags: ['c', null] },
    { sku: 'x-5', item: 'Spoon / tea', price: '−€ 07 EACH', kg: '', from: '09/10/2024', stock: true },
  );
  const rules = recipe(
    Object.fromEntries(['sku', 'item', 'price', 'kg', 'from', 'stock', 'tags'].map((name) => [name, `$.${name}`])),
  );
  const indexOf = (name) => rules.tables[0].columns.findIndex((column) => column.name === name);
  const request = (name) => ({
    recipe: rules,
    table: 0,
    column: indexOf(name),
    inputs: [{ name: 'prices.jsonl', bytes: new Blob([input]), format: 'lines' }],
  });
  const clean = (name, ...steps: CleaningStep[]) => {
    for (const step of steps) rules.tables[0] = cleanColumn(rules.tables[0], indexOf(name), step);
  };
  const read = async (name, type) => {
    const { outcome, spellings } = await calls.tryColumnType({ ...request(name), type });
    expect(outcome, name).toBe('fits');
    clean(name, { kind: 'read', options: spellings[0].options });
  };
  const replace = (find, replacement) => ({ kind: 'replace', find, replacement, ignoreCase: true }) as const;

  clean(
    'sku',
    { kind: 'trim' },
    { kind: 'fallback', from: { name: 'old', path: '$.old' } },
    { kind: 'case', to: 'upper' },
  );
  clean('item', { kind: 'split', separator: '/', part: 1 }, { kind: 'trim' });
  expect(await calls.tryColumnType({ ...request('price'), type: 'decimal' })).toMatchObject({
    outcome: 'partial',
    spellings: [{ dirty: 3, dirtyExamples: [' 49.95 USD each', 'N/A', '−€ 07 EACH'] }],
  });
  clean('price', { kind: 'null', words: ['N/A'] }, replace('each', ''));
  await read('price', 'decimal');
  clean('kg', { kind: 'null', words: ['-999'] }, { kind: 'extract', pattern: PATTERNS.number });
  await read('kg', 'real');
  clean('from', { kind: 'null', words: ['tbd'] }, replace('.', '/'), replace('-', '/'));
  await read('from', 'date');
  const pairs = Object.entries({ Y: true, yes: true, no: false }).map(([from, to]) => ({ from, to }));
  clean('stock', { kind: 'trim' }, { kind: 'map', pairs }, { kind: 'read', options: { type: 'boolean' } });
  clean('tags', { kind: 'join', separator: '; ' });

  const [, second] = await calls.sampleColumn(request('from'));
  expect([second.before.value, second.cleaned.value, second.after.value]).toEqual([
    '25-03-2024',
    '25/03/2024',
    '2024-03-25',
  ]);
  await done(rules, input);
  expect(sql('select sku, item, price, kg, "from", stock, tags from t')).toEqual([
    ['AB-1', 'Tea', 1249.5, 2.5, '2024-03-04', 1, 'a; b'],
    ['AB-2', 'Café', 49.95, 12, '2024-03-25', 0, ''],
    ['É-3', 'Mug', null, null, '2024-12-01', 1, null],
    ['X-4', 'Refund', -5, 0.75, null, 0, 'c'],
    ['X-5', 'Spoon', -7, null, '2024-10-09', 1, null],
  ]);
});

test('typed text stays text', async () => {
  const typed = fc
    .array(fc.constantFrom(...'\'"\\();-/*$.[?\n1é'), { minLength: 1, maxLength: 6 })
    .map((some) => some.join(''));
  for (const [find, replacement] of fc.sample(fc.tuple(typed, typed), { seed: 1, numRuns: 40 })) {
    const rules = recipe({ a: { path: '$.v', formula: 'value -- as given' }, b: '$.v', c: '$.v' });
    const steps: CleaningStep[] = [
      { kind: 'replace', find, replacement },
      { kind: 'replace', find, replacement, ignoreCase: true },
      { kind: 'map', pairs: [{ from: find, to: replacement }] },
    ];
    await done(
      { ...rules, tables: [steps.reduce((table, step, at) => cleanColumn(table, at, step), rules.tables[0])] },
      lines({ v: find }),
    );
    expect(sql()).toEqual([[replacement, replacement, replacement]]);
  }
});

test('a later column to fall back on moves ahead, with those that it reads', () => {
  const [table] = recipe({
    a: '$.a',
    b: '$.b',
    other: '$.o',
    c: { formula: 'b' },
    d: { formula: 'a' },
    e: { formula: 'd' },
  }).tables;
  expect(fallbackColumns(table, 0)).toEqual(['b', 'other', 'c']);
  expect(
    cleanColumn(table, 0, { kind: 'fallback', from: 'c' })
      .columns.map(({ name }) => name)
      .join(),
  ).toBe('b,c,a,other,d,e');
});

test.each([
  ['date', ['2024-03-04', null, ' '], 'fits', [undefined]],
  ['date', ['04/03/2024', '25/03/2024'], 'fits', ['dd/MM/yyyy']],
  ['date', ['01/01/2024', '04/03/2024'], 'ambiguous', ['dd/MM/yyyy', 'MM/dd/yyyy']],
  ['date', ['01/01/2024'], 'ambiguous', ['dd/MM/yyyy', 'MM/dd/yyyy']],
  ['date', ['March 4, 2024', 'Dec 25, 2024', 'soon'], 'partial', ['MMM d, yyyy']],
  ['date', [20240304], 'fits', ['yyyyMMdd']],
  ['date', ['red', 12], 'none', []],
  ['date', [], 'none', []],
  ['timestamp', ['3/25/2024 1:05 PM'], 'fits', ['MM/dd/yyyy h:mm a']],
  ['timestamp', ['Mon, 04 Mar 2024 10:00:00 GMT'], 'fits', ['EEE, d MMM yyyy HH:mm:ss X']],
  ['timestamp', [1700000000], 'fits', ['unix']],
  ['timestamp', [1700000000123456789n], 'fits', ['unix-ns']],
  ['timestamp', ['/Date(1709546400000)/'], 'fits', ['dotnet']],
  ['real', ['1.5', 2], 'fits', [undefined]],
  ['real', ['1.200', '3,5'], 'fits', ['1.234,5']],
  ['real', ['1,200', '15'], 'ambiguous', ['1,234.5', '1.234,5']],
  ['integer', ['1,200', '15'], 'fits', ['1,234.5']],
])('as a %s, %s', (type, values, outcome, formats) => {
  const trial = trySpellings(values, type);
  expect([trial.outcome, trial.spellings.map(({ options }) => options.format)]).toEqual([outcome, formats]);
});

test('the examples of an ambiguous trial show the difference', () => {
  const { spellings } = trySpellings(['01/01/2024', '04/03/2024'], 'date');
  expect(spellings.map(({ example }) => example.after)).toEqual(['2024-03-04', '2024-04-03']);
});

test('each number format reads what Intl writes, and drops no digit of anything', () => {
  const locales = { '1,234.5': 'en-US', '1.234,5': 'de-DE', '1 234,5': 'fr-FR', "1'234.5": 'de-CH' };
  for (const format of NUMBER_FORMATS.keys()) {
    const normalise = numberNormaliser(format);
    const styles = [{}, { currencyDisplay: 'code' }, { currencySign: 'accounting' }].map(
      (style) => new Intl.NumberFormat(locales[format], { style: 'currency', currency: 'EUR', ...style }),
    );
    for (const cents of fc.sample(fc.integer(), { seed: 1, numRuns: 100 }))
      for (const style of styles) expect(Number(normalise(style.format(cents / 100)))).toBe(cents / 100);
    for (const signs of fc.sample(fc.array(fc.constantFrom(..."1230,.' -+()$e"), { maxLength: 8 }), {
      seed: 1,
      numRuns: 2000,
    })) {
      const digits = (text) => text.replace(/\D/g, '').replace(/^0+/, '');
      const read = normalise(signs.join(''));
      if (read !== undefined)
        expect([digits(read), Number.isNaN(Number(read))]).toEqual([digits(signs.join('')), false]);
    }
  }
});

test('0.00 is a number among numbers, and text among text', () => {
  const column = { name: 'v', missing: { value: '0.' } };
  expect(readConstant('0.00', isAmongNumbers(column, [1.5, null, '0.']))).toBe(0);
  expect(readConstant('0.00', isAmongNumbers(column, [1.5, ''], ['', 0]))).toBe(0);
  expect(readConstant('1.10', isAmongNumbers(column, ['1.9']))).toBe('1.10');
  expect(readConstant('007', true)).toBe('007');
  expect(showConstant('0.00', true)).toBe('"0.00"');
});

test('a unit that all numbers share is taken off, and another unit stays', async () => {
  const columns = [['5%', '', '-12,5\u00a0%', 'n/a'], ['2 m²'], ['5 m', '5 mm'], ['5 m', '5'], ['1e5'], ['A1b']];
  expect(columns.map(sharedUnit)).toEqual(['%', 'm²', undefined, undefined, undefined, undefined]);
  const rules = recipe({ v: '$.v' });
  rules.tables[0] = cleanColumn(rules.tables[0], 0, withoutUnit('m'));
  await done(rules, lines({ v: '5m' }, { v: '1.5\u00a0m ' }, { v: '5 mm' }, { v: '5 km' }));
  expect(await sql('select v from t')).toEqual([['5'], ['1.5'], ['5 mm'], ['5 km']]);
});
