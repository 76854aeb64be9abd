import assert from 'node:assert/strict';
import { deflateSync } from 'fflate';
import { parseFormula, type Term } from '../../../src/compile/formula-syntax';
import { BatchBuilder } from '../../../src/extract/batch-builder';
import { expressionOf } from '../../../src/extract/formulas/expression';
import { Formulas } from '../../../src/extract/formulas/formulas';
import { converterFor } from '../../../src/extract/types/convert';
import { ByteWriter } from '../../../src/json/byte-writer';
import { parseJson } from '../../../src/json/parse';
import { escapeGlob, globMatcher } from '../../../src/path/glob';
import { loadPatternsFor } from '../../../src/path/pattern';
import { fail, ProblemError } from '../../../src/problem/problem';
import { parseMask } from '../../../src/recipe/date-mask';
import { OWN_VALUE, renameInFormulas } from '../../../src/recipe/formula-references';
import { NUMBER_FORMATS, numberNormaliser } from '../../../src/recipe/number-format';
import { findMistakes } from '../../../src/recipe/validate';
import { planOf } from '../../../src/rows/plan';
import { allTokensOf } from '../../../src/sql/lexer';
import { checkPlaceholders } from '../../../src/sql/placeholders';
import { quoteText } from '../../../src/sql/quote';
import { selectFault } from '../../../src/sql/select';
import { readRecipeLink, recipeLink } from '../../../src/storage/recipe-link';
import { emptyDatabase, sqlite } from '../../support/database';
import type { Parser } from '../../support/mutation';

await loadPatternsFor('regexp');

/** A case that has two parts gives the first on a line of its own. */
const halvesOf = (text: string) => [text.split('\n', 1)[0], text.slice(text.indexOf('\n') + 1)];

/** A glob with no class or escape, by trying every way to match it. */
function matchesSlowly(glob: string, name: string): boolean {
  const braces = /\{([^{}]*)\}/.exec(glob);
  if (braces) {
    // The empty mark keeps stars on either side of a brace from being read as one run.
    const withChoice = (choice: string) => glob.replace(braces[0], () => `\0${choice}\0`);
    return braces[1].split(',').some((choice) => matchesSlowly(withChoice(choice), name));
  }
  const [token] = /^(?:\*\*+\/?|[^])/u.exec(glob) ?? [''];
  const [rest, characters] = [glob.slice(token.length), [...name]];
  if (token === '' || token === '\0') return token === '' ? name === '' : matchesSlowly(rest, name);
  const takes = (start: string) => {
    if (token.startsWith('**')) return !token.endsWith('/') || /^$|\/$/.test(start);
    return token === '*' ? !start.includes('/') : token === '?' ? /^[^/]$/u.test(start) : start === token;
  };
  return [0, ...characters.map((_, at) => at + 1)].some(
    (at) => takes(characters.slice(0, at).join('')) && matchesSlowly(rest, characters.slice(at).join('')),
  );
}

function readTime(format: string | undefined, text: string): string | undefined {
  const { tape, root } = parseJson(JSON.stringify(text));
  const out = new BatchBuilder(new ByteWriter());
  return converterFor({ name: 't', type: 'timestamp', format })(tape, root, out, 0) ? undefined : out.text.toString();
}

/** 17:45:56 on Saturday, 23 November 2024, as each letter of a mask writes it. */
const MOMENT = {
  yy: '24',
  yyyy: '2024',
  M: '11',
  MMM: 'Nov',
  d: '23',
  E: 'Sat',
  H: '17',
  h: '05',
  a: 'PM',
  m: '45',
  s: '56',
};

const database = emptyDatabase();
const formulas = sqlite.shared(Formulas);
const ROW = { value: '7', a: '2.5', 'b c': `'x1'`, end: 'NULL' };
const columnsWith = (formula: string) => [
  ...['a', 'b c', 'end'].map((name) => ({ name, path: '@' })),
  { name: 'f', path: '@', formula },
];
const valueOfColumn = (column: number) => Object.values(ROW)[column === OWN_VALUE ? 0 : column + 1];

/** The result of a query, or that there is none. */
function resultOf(sql: string) {
  try {
    return database.run(sql).rows[0];
  } catch {
    return 'an error';
  }
}

function bySqlite(formula: string) {
  const row = Object.entries(ROW).map(([name, value]) => `${value} AS "${name}"`);
  return resultOf(`SELECT (${formula}\n) FROM (SELECT ${row})`);
}

function byExpression(columns) {
  const { sql, inputs } = expressionOf(columns, 3);
  const parts = allTokensOf(sql).filter(({ text }) => text === '?');
  const filled = parts.reduceRight(
    (text, { from }) =>
      `${text.slice(0, from)}(${valueOfColumn(inputs[Number(text[from + 1]) - 1])})${text.slice(from + 2)}`,
    sql,
  );
  return resultOf(filled);
}

function refuseWrong(formula: string): void {
  const fault = formulas.check(columnsWith(formula), 3);
  if (fault) throw new ProblemError(fault);
}

function sqlOf(term: Term): string {
  if (term.kind === 'case') {
    const branches = term.branches.map(([test, result]) => `WHEN ${sqlOf(test)} THEN ${sqlOf(result)}`);
    return `CASE ${branches.join(' ')} ELSE ${sqlOf(term.otherwise)} END`;
  }
  if (term.kind === 'column') return valueOfColumn(term.column);
  if (term.kind !== 'call')
    return term.kind === 'null' ? 'NULL' : term.kind === 'text' ? quoteText(term.text) : `(${term.digits})`;
  const [{ name }, terms] = [term, term.terms.map(sqlOf)];
  if (name.startsWith('cast as')) return `CAST(${terms[0]}${name.slice(4)})`;
  if (name === 'not') return `(NOT ${terms[0]})`;
  if (name === 'or') return `(${[...terms, 0].join(' OR ')})`;
  return /^(\W+|and|is|like)$/.test(name) ? `(${terms.join(` ${name} `)})` : `${name}(${terms})`;
}

const FORMULAS = [
  `case when value > 1 and not a is null then "b c" || 'it''s' else -1.5e2 end`,
  `coalesce([end], a * 2 + value % 4, 0) between 1 and 9 or \`b c\` not in ('x1', 'y') -- a`,
  `cast(a as integer) /* value */ - -value <> length(upper("b c")) is not null`,
  `case "b c" like 'x%' when 1 then .5 else value / 2 end notnull`,
];
const SQL_WORDS = `select from as collate nocase escape glob regexp isnull true false x'41' 0x1F 1_0 1. == != <= << -> ->> & ~ exists distinct over filter`;

const RECIPE = {
  version: 1,
  variables: { n: 1, token: 'abc' },
  source: {
    url: 'https://api.test/${n}?key=k1',
    method: 'POST',
    body: '{"c": "${cursor}"}',
    auth: { kind: 'bearer', token: '${secret.t}' },
    paging: { kind: 'cursor', next: '$.next', items: '$.r' },
  },
  tables: [
    {
      name: 't',
      rows: "$.r[?@.a == 'x' && length(@.b) > 1]",
      files: '*.json',
      write: { mode: 'upsert', keys: ['id'] },
      columns: [
        { name: 'id', path: '@.id', type: 'integer' },
        { name: 'd', path: '@..d[0]', type: 'date', format: 'dd/MM/yyyy', timezone: 'Europe/Oslo' },
      ],
    },
    { name: 'c', parent: 't', rows: '$.r[*].l[1:]', dynamic: [{ path: '@.*' }] },
  ],
};

export const RECIPE_PARSERS: Record<string, Parser> = {
  'a glob': {
    seeds: ['**/*.json\na/b/c.json', '{a,b/{?,*c}}.j*n\nb/é.json', 'log[!1-3]\\*/**\nlog4*/a/b'],
    // The time is at worst the glob's length times the name's, so only the glob is let grow.
    parse: (text) => ({ matches: globMatcher(halvesOf(text)[0])?.(halvesOf(text)[1].slice(0, 50)) }),
    check({ matches }, text) {
      const [glob, name] = halvesOf(text);
      assert.ok(globMatcher(escapeGlob(name))?.(name), 'a name does not match its own glob');
      if (matches === undefined || /[[\\\0]/.test(glob) || text.length > 50) return;
      assert.equal(matches, matchesSlowly(glob, name), 'the match is wrong');
    },
  },
  'a date and its mask': {
    seeds: [
      '\n2024-02-29T23:59:59.123456+05:30',
      'dd/MM/yyyy HH:mm:ss.SSS X\n04/03/2024 10:00:00.250 -0100',
      "EEE, MMM d ''yy 'at' h:mm a\nMon, Mar 4 '24 at 12:05 AM",
      'yyyy年M月d日\n2024年3月4日',
      'unix-us\n-1709546400000001.5',
      'dotnet\n/Date(1709546400000+0100)/',
    ],
    words: '9999 0000 24 60 31 Z UTC 1e9 unix unix-ms unix-ns MMMM Sept',
    parse(text) {
      const [format, time] = halvesOf(text);
      const column = { name: 't', path: '@', type: 'timestamp', format: format || undefined };
      if (findMistakes({ version: 1, tables: [{ name: 't', columns: [column] }] }).length > 0) fail('noInput');
      return { stored: readTime(column.format, time) };
    },
    check(result, text) {
      const [[format, time], stored] = [halvesOf(text), result?.stored];
      const seconds = stored?.slice(0, 19).replace(' ', 'T');
      if (stored) assert.equal(new Date(`${seconds}Z`).toJSON()?.slice(0, 19), seconds, 'the time does not exist');
      if (stored && !format && /^\d{4}-\d\d-\d\dT[\d:.]{8,}(Z|[+-]\d\d:\d\d)$/.test(time) && Date.parse(time)) {
        assert.equal(Date.parse(stored), Date.parse(time), 'the time is another');
      }
      if (
        !parseMask(format) ||
        !/^\W*((yyyy|yy|M{1,3}|d+|E+|H+|h+|a|m+|s+)[-/:., ]+)*$/.test(`${format} `) ||
        /^\s|\s$|'/.test(format)
      )
        return;
      const written = format.replace(/([a-z])\1*/gi, (run) => MOMENT[run] ?? MOMENT[run[0]]);
      const has = (letters: RegExp, given: string, otherwise = '00') => (letters.test(format) ? given : otherwise);
      const expected = `2024-11-${has(/d/, '23', '01')}T${has(/h/i, '17')}:${has(/m/, '45')}:${has(/s/, '56')}`;
      assert.equal(
        readTime(format, written)?.slice(0, 19).replace(' ', 'T'),
        expected,
        'the mask misreads its own text',
      );
    },
  },
  'a number in a format': {
    seeds: ['-$1,234,567.50', '1.234,5 €', '(1 234,-) kr.', "CHF 12'345.60-", '007e+3', 'Rp.500'],
    words: 'US$ EUR Rs. − ’ \u00a0 % k E- ٣',
    parse: (text) => [...NUMBER_FORMATS].map(([format, { point }]) => [numberNormaliser(format)(text), point]),
    check(readings, text) {
      for (const [plain, point] of readings.filter(([plain]) => plain !== undefined)) {
        assert.match(plain, /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i, 'it is no number');
        const digits = (of: string) => of.replace(/\D/g, '').replace(/^0+/, '');
        assert.equal(digits(plain), digits(text), 'the digits are changed');
        const decimals = (of: string, mark: string) => new RegExp(`[${mark}](\\d+)`).exec(of)?.[1];
        // The dot of `Rs.` or `kr.` is no decimal point.
        assert.equal(
          decimals(plain, '.'),
          decimals(text.replace(/(?<=kr|Fr|R[sp]|руб)\./g, ''), point),
          'the point has moved',
        );
      }
    },
  },
  'SQL’s tokens': {
    seeds: [`with t("a""b") as (select ?1, :n, '--;''' /* ; */) select [x;], \`y\` from t; -- end\nselect 2;`],
    words: SQL_WORDS,
    parse: (text) => (selectFault(text), checkPlaceholders(text, { n: 1, '?1': 1 }), allTokensOf(text)),
    check(tokens, text) {
      const between = tokens?.map(({ from }, at) => text.slice(tokens[at - 1]?.to ?? 0, from)) ?? [];
      assert.ok(
        between.every((gap) => /^\s*($|--|\/\*)/.test(gap)),
        'text is passed over',
      );
    },
  },
  'a formula’s references': {
    seeds: [...FORMULAS, `(select sum(j.value) + a from json_each(json_array(value, a)) as j)`],
    words: SQL_WORDS,
    parse: (text) => (refuseWrong(text), columnsWith(text)),
    check(columns, text) {
      if (!columns) return;
      // In the arguments of json_each, `value` is meant to be the formula's own, where SQLite takes it for the row's.
      const expected = /json_each/i.test(text) ? byExpression(columns) : bySqlite(text);
      if (expected === 'an error') return;
      assert.deepEqual(byExpression(columns), expected, 'the result is not SQLite’s');
      const renamed = renameInFormulas(columns, 0, 'new "a"').with(0, { name: 'new "a"', path: '@' });
      assert.deepEqual(byExpression(renamed), expected, 'a rename changes the result');
    },
  },
  'a formula to compile': {
    seeds: FORMULAS,
    words: SQL_WORDS,
    parse: (text) => (refuseWrong(text), parseFormula(columnsWith(text), 3, () => fail('noInput'))),
    check(term, text) {
      const expected = term && byExpression(columnsWith(text));
      if (term && expected !== 'an error')
        assert.deepEqual(resultOf(`SELECT ${sqlOf(term)}`), expected, 'the tree means something else');
    },
  },
  'a link to a recipe': {
    seeds: [JSON.stringify(RECIPE)],
    words:
      'null [] {} -1 1e99 "" "__proto__" "loop" "page" "oauth2" "query" "recurse" "where" "formula" "headers" "each"',
    parse(_, bytes) {
      const recipe = readRecipeLink(Buffer.from(deflateSync(bytes, { level: 0 })).toString('base64url'));
      return { recipe, plan: findMistakes(recipe).length === 0 && planOf(recipe) };
    },
    check(opened) {
      const link = opened && recipeLink(opened.recipe, 'https://site.test/');
      if (link)
        assert.deepEqual(readRecipeLink(link.split('#recipe=')[1]).tables, opened.recipe.tables, 'the rules change');
    },
  },
};
