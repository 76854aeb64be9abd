// A formula keeps SQLite's meaning. SQLite types each value and the targets type each expression, so every term is given
// a type here, and what would depend on a value's own type is either asked of its node or refused.
import { IF_STRING } from './conditions';
import type { Term } from './formula-syntax';
import { ELEMENTS, reject } from './nodes';
import { compiled, escapePattern, patternFor } from './patterns';
import { cases, when, type Helper, type Option, type Sql } from './sql';
import { AUTO, type AutoType } from './types';

/**
 * A `number` is held as a double, but SQLite may have it as an integer. A `test` is 1 or 0 there. A `node` may be of
 * any type, and is never JSON's null; `sampled` is what it was in the sample, if it is the column's own value.
 */
export interface TypedSql {
  sql: string;
  type: 'null' | 'test' | 'integer' | 'real' | 'number' | 'text' | 'node';
  sampled?: AutoType;
}

export interface FormulaSetting {
  sql: Sql;
  /** The value of a column that the formula names, or its own. */
  read(column: number): TypedSql;
  label: string;
  at: Option;
}

const FORMULA_TEXT: Helper = {
  name: 'formula_text',
  comment: 'A value as the text that SQLite makes of it. Fails where that might be spelt otherwise.',
  parameters: { v: 'node', col: 'text' },
  returns: 'text',
  body(sql, v, col) {
    const { is, textOf, jsonOf, integerOf } = sql.dialect;
    const isShortFraction = `${sql.matches(jsonOf(v), String.raw`^-?([1-9]\d*\.|0\.0{0,3}[1-9])`)} AND length(${jsonOf(v)}) <= 16`;
    return cases(
      [
        [`${v} IS NULL OR ${is(v, 'string')}`, textOf(v)],
        [is(v, 'boolean'), when(`${jsonOf(v)} = 'true'`, `'1'`, `'0'`)],
        [`${integerOf(v)} IS NOT NULL`, sql.cast(integerOf(v), 'text')],
        [
          `${is(v, 'number')} AND abs(${sql.cast(jsonOf(v), 'real')}) < 1e7 AND ${sql.matches(sql.cast(sql.cast(jsonOf(v), 'real'), 'text'), '^[^eE]{1,16}\\z')}`,
          sql.cast(sql.cast(jsonOf(v), 'real'), 'text'),
        ],
        [`${isShortFraction} AND ${sql.matches(jsonOf(v), String.raw`^[^eE]*[1-9]\z`)}`, jsonOf(v)],
      ],
      reject(sql, v, col, 'a value that this script can use as text'),
    );
  },
};

const FORMULA_NUMBER: Helper = {
  name: 'formula_number',
  comment: 'A number, or a boolean as 1 or 0.',
  parameters: { v: 'node', col: 'text' },
  returns: 'real',
  body: (sql, v, col) =>
    when(
      sql.dialect.is(v, 'boolean'),
      when(`${sql.dialect.jsonOf(v)} = 'true'`, '1', '0'),
      sql.call(AUTO.real, v, col),
    ),
};

const JOIN_LIST: Helper = {
  name: 'join_list',
  comment: 'The elements of a list that are not null, with a separator between them.',
  parameters: { v: 'node', separator: 'text', col: 'text' },
  returns: 'text',
  body(sql, v, separator, col) {
    const elements = sql.call(ELEMENTS, v);
    const texts = sql.filter(sql.map(elements, sql.dialect.textOf), (text) => `${text} IS NOT NULL`);
    return cases([
      [`${v} IS NULL`, 'NULL'],
      [`NOT (${sql.dialect.is(v, 'array')})`, reject(sql, v, col, 'a list')],
      [`${sql.size(elements)} = 0`, `''`],
      [`${sql.size(texts)} > 0`, `${sql.dialect.functions.join}(${texts}, ${separator})`],
    ]);
  },
};

/** For a target that may turn one letter into several, or lower a sigma by its place. */
const caseChanger = (name: 'upper' | 'lower', from: string, to: string): Helper => ({
  name: `${name}_each`,
  comment: `Each letter in ${name} case, as one letter.`,
  parameters: { t: 'text', col: 'text' },
  returns: 'text',
  body(sql, t, col) {
    const changed = `${name}(translate(${t}, '${from}', '${to}'))`;
    const error = sql.error(col, `': '`, t, `' has a letter whose case this script cannot change'`);
    return when(`length(${changed}) <> length(${t})`, error, changed);
  },
});
const CASE_CHANGERS = { upper: caseChanger('upper', 'ß', 'ẞ'), lower: caseChanger('lower', 'İΣ', 'iσ') };

const isNumeric = ({ type }: TypedSql) => type !== 'text' && type !== 'node' && type !== 'null';
const text = (sql: string): TypedSql => ({ sql, type: 'text' });
const test = (sql: string): TypedSql => ({ sql, type: 'test' });

/** Any value as a node, which a column's type then converts. */
export function nodeOf(sql: Sql, value: TypedSql): string {
  if (value.type === 'null') return sql.cast('NULL', 'node');
  return value.type === 'node' ? value.sql : sql.dialect.toNode(untested(sql, value).sql);
}

function untested(sql: Sql, value: TypedSql): TypedSql {
  return value.type === 'test' ? { sql: sql.cast(value.sql, 'integer'), type: 'integer' } : value;
}

export function translate(formula: Term, { sql, read, label, at }: FormulaSetting): TypedSql {
  const { dialect } = sql;
  const refuse = (part: string) => sql.refuse(at, 'formulaPart', { text: part });

  function valueOf(term: Term): TypedSql {
    switch (term.kind) {
      case 'null':
        return { sql: 'NULL', type: 'null' };
      case 'text':
        return text(dialect.text(term.text));
      case 'number': {
        const isInteger = /^-?\d+$/.test(term.digits) && BigInt.asIntN(64, BigInt(term.digits)) === BigInt(term.digits);
        // Without an exponent a target would take a fraction for a decimal.
        if (!isInteger) return { sql: term.digits.includes('e') ? term.digits : `${term.digits}e0`, type: 'real' };
        return { sql: String(BigInt(term.digits)), type: 'integer' };
      }
      case 'column':
        return read(term.column);
      case 'case': {
        const { type, sqls } = unified([...term.branches.map(([, result]) => result), term.otherwise].map(valueOf));
        const branches = term.branches.map(([when], index): [string, string] => [asTest(when), sqls[index]]);
        return { sql: cases(branches, sqls.at(-1)), type };
      }
      case 'call':
        return (
          (Object.hasOwn(CALLS, term.name) ? CALLS[term.name](term.terms, term.name) : undefined) ?? refuse(term.name)
        );
    }
  }

  function unified(values: TypedSql[]): { type: TypedSql['type']; sqls: string[] } {
    const all = values.map((value) => untested(sql, value));
    const types = new Set(all.map(({ type }) => type).filter((type) => type !== 'null'));
    if (types.size <= 1) return { type: [...types][0] ?? 'null', sqls: all.map((value) => value.sql) };
    if (!types.has('text') && !types.has('node')) return { type: 'number', sqls: all.map((value) => value.sql) };
    return { type: 'node', sqls: all.map((value) => nodeOf(sql, value)) };
  }

  function asText(term: Term): string {
    const value = untested(sql, valueOf(term));
    if (value.type === 'text') return value.sql;
    if (value.type === 'integer' || value.type === 'null') return sql.cast(value.sql, 'text');
    return value.type === 'number' ? sql.refuse(at, 'formulaTypes') : sql.call(FORMULA_TEXT, nodeOf(sql, value), label);
  }

  function numberOf(given: TypedSql, mayBeText = false): TypedSql {
    const value = untested(sql, given);
    if (value.type === 'null') return { sql: sql.cast('NULL', 'integer'), type: 'integer' };
    if (isNumeric(value)) return value;
    if (value.sampled === 'integer') return { sql: sql.call(AUTO.integer, value.sql, label), type: 'integer' };
    // SQLite counts text as the number that it starts with, or as 0.
    const hasText = value.type === 'text' || value.sampled === 'text' || value.sampled === 'mixed';
    if (hasText && !mayBeText) sql.refuse(at, 'formulaTypes');
    return { sql: sql.call(FORMULA_NUMBER, value.sql, label), type: 'number' };
  }

  function asTest(term: Term): string {
    const value = valueOf(term);
    return value.type === 'test' ? value.sql : `(${numberOf(value).sql} <> 0)`;
  }

  function arithmetic(terms: Term[], operator: string): TypedSql {
    const [left, right] = terms.map((term) => numberOf(valueOf(term)));
    const types = [left.type, right.type];
    const type = types.includes('real') ? 'real' : types.includes('number') ? 'number' : 'integer';
    // A small literal would otherwise be of 32 bits.
    const first = type === 'integer' && terms[0].kind === 'number' ? sql.cast(left.sql, 'integer') : left.sql;
    if (operator !== '/' && operator !== '%') return { sql: `(${first} ${operator} ${right.sql})`, type };
    if (type === 'number' || (operator === '%' && type === 'real')) sql.refuse(at, 'formulaDivision');
    const divisor = `nullif(${right.sql}, 0)`;
    const isWhole = operator === '/' && type === 'integer';
    return { sql: `(${isWhole ? dialect.divideIntegers(first, divisor) : `${first} ${operator} ${divisor}`})`, type };
  }

  function compare(terms: Term[], operator: string): TypedSql {
    const [left, right] = terms.map((term) => untested(sql, valueOf(term)));
    const apply = (one: string, other: string) => `(${one} ${operator} ${other})`;
    if (left.type === 'null' || right.type === 'null') return test(sql.cast('NULL', 'boolean'));
    if (isNumeric(left) ? isNumeric(right) : left.type === 'text' && right.type === 'text')
      return test(apply(left.sql, right.sql));
    // A CAST has the other side converted, which nothing else does.
    const hasCast = terms.some((term) => term.kind === 'call' && term.name.startsWith('cast'));
    if (hasCast || (left.type !== 'node' && right.type !== 'node')) sql.refuse(at, 'formulaTypes');

    // Every number is less than any text.
    const isText = (value: TypedSql) =>
      value.type === 'node'
        ? `NOT (${dialect.is(value.sql, 'number')} OR ${dialect.is(value.sql, 'boolean')})`
        : String(value.type === 'text');
    const sides = [left, right].map((value, side) => ({
      text: () =>
        value.type === 'node' ? when(isText(value), sql.call(FORMULA_TEXT, value.sql, label)) : asText(terms[side]),
      number: () =>
        (value.type === 'node' ? numberOf({ ...value, sql: when(`NOT ${isText(value)}`, value.sql) }, true) : value)
          .sql,
    }));
    const ways = [
      ...(isNumeric(left) || isNumeric(right) ? [] : [apply(sides[0].text(), sides[1].text())]),
      ...(left.type === 'text' || right.type === 'text' ? [] : [apply(sides[0].number(), sides[1].number())]),
      when(`${left.sql} IS NOT NULL AND ${right.sql} IS NOT NULL`, apply(`(${isText(left)})`, `(${isText(right)})`)),
    ];
    return test(`coalesce(${ways.join(', ')})`);
  }

  const literalText = (term: Term | undefined, name: string) => (term?.kind === 'text' ? term.text : refuse(name));
  const literalInteger = (term: Term, name: string) =>
    term.kind === 'number' && /^-?\d{1,9}$/.test(term.digits) ? Number(term.digits) : refuse(name);

  /** The pattern with its flags written into it. */
  function patternOf(pattern: Term, flags: string, name: string): string {
    if (/[^isg]/.test(flags)) refuse(name);
    const inline = [...new Set(flags.replaceAll('g', ''))].join('');
    return (inline && `(?${inline})`) + literalText(pattern, name);
  }
  const flagsOf = (flags: Term | undefined, name: string) => (flags ? literalText(flags, name) : '');

  const coalesce = (terms: Term[]): TypedSql => {
    const { type, sqls } = unified(terms.map(valueOf));
    return { sql: `coalesce(${sqls.join(', ')})`, type };
  };
  const logic = (terms: Term[], name: string) => test(`(${terms.map(asTest).join(` ${name.toUpperCase()} `)})`);
  const trim = ([value, characters]: Term[], side: string) =>
    text(dialect.trim(side as 'trim', asText(value), characters ? asText(characters) : `' '`));
  const changeCase = ([value]: Term[], name: string) =>
    text(
      dialect.expandsCase
        ? sql.call(CASE_CHANGERS[name as 'upper'], asText(value), label)
        : `${name}(${asText(value)})`,
    );

  const CALLS: Record<string, (terms: Term[], name: string) => TypedSql | undefined> = {
    ...Object.fromEntries(['+', '-', '*', '/', '%'].map((name) => [name, arithmetic])),
    ...Object.fromEntries(['=', '<>', '<', '<=', '>', '>='].map((name) => [name, compare])),
    and: logic,
    or: logic,
    not: ([value]) => test(`(NOT ${asTest(value)})`),
    is(terms) {
      const areNull = terms.filter(({ kind }) => kind !== 'null').map((term) => `${valueOf(term).sql} IS NULL`);
      if (areNull.length < 2) return test(`(${areNull[0] ?? 'true'})`);
      return test(`coalesce(${compare(terms, '=').sql}, ${areNull.join(' AND ')})`);
    },
    '||': (terms) => text(`(${terms.map(asText).join(' || ')})`),
    // LIKE ignores the case of ASCII letters only.
    like([value, pattern], name) {
      const parts = [...literalText(pattern, name)].map((sign) =>
        /[a-z]/i.test(sign)
          ? `[${sign.toLowerCase()}${sign.toUpperCase()}]`
          : ({ '%': '.*', _: '.' }[sign] ?? escapePattern(sign)),
      );
      return test(sql.matches(asText(value), `(?s)^${parts.join('')}\\z`));
    },
    'cast as text': ([value]) => text(asText(value)),
    'cast as real': ([value]) => ({ sql: sql.cast(numberOf(valueOf(value)).sql, 'real'), type: 'real' }),
    coalesce,
    ifnull: coalesce,
    nullif(terms) {
      const value = untested(sql, valueOf(terms[0]));
      const other = valueOf(terms[1]);
      if (value.type === 'text' && other.type === 'text') return text(`nullif(${value.sql}, ${other.sql})`);
      const isString = value.type === 'node' && terms[1].kind === 'text' && !/^[[{\d-]/.test(terms[1].text);
      const isSame = isString ? `${sql.call(IF_STRING, value.sql)} = ${other.sql}` : compare(terms, '=').sql;
      return {
        ...value,
        sql: when(isSame, 'NULL', value.sql),
        sampled: value.sampled === 'mixed' ? undefined : value.sampled,
      };
    },
    iif: (terms) =>
      terms.length === 3 ? valueOf({ kind: 'case', branches: [[terms[0], terms[1]]], otherwise: terms[2] }) : undefined,
    abs([term]) {
      const value = numberOf(valueOf(term));
      return { ...value, sql: `abs(${value.sql})` };
    },
    length: ([value]) => ({ sql: sql.cast(`length(${asText(value)})`, 'integer'), type: 'integer' }),
    instr: (terms) => ({ sql: sql.cast(`instr(${terms.map(asText).join(', ')})`, 'integer'), type: 'integer' }),
    // The engines differ in how they count from before the start, and backwards.
    substr([value, ...terms], name) {
      const bounds = terms.map((term) => literalInteger(term, name));
      const isPlain = bounds.every((bound) => bound > 0) || (bounds.length === 1 && bounds[0] < 0);
      if (!isPlain) return undefined;
      return text(
        bounds[0] < 0 ? `right(${asText(value)}, ${-bounds[0]})` : `substr(${asText(value)}, ${bounds.join(', ')})`,
      );
    },
    char: (terms, name) => text(dialect.text(String.fromCodePoint(...terms.map((term) => literalInteger(term, name))))),
    trim,
    ltrim: trim,
    rtrim: trim,
    upper: changeCase,
    lower: changeCase,
    replace: (terms) => text(`replace(${terms.map(asText).join(', ')})`),
    split_part([value, separator, part], name) {
      const [by, place] = [literalText(separator, name), literalInteger(part, name)];
      return by === '' || place === 0 ? undefined : text(`split_part(${asText(value)}, ${dialect.text(by)}, ${place})`);
    },
    array_to_string([list, separator]) {
      const value = valueOf(list);
      const node = value.type === 'node' ? value.sql : dialect.parse(asText(list));
      return text(sql.call(JOIN_LIST, node, asText(separator), label));
    },
    regexp_matches: ([value, pattern, flags], name) =>
      test(dialect.matches(asText(value), patternFor(sql, patternOf(pattern, flagsOf(flags, name), name), at))),
    regexp_extract([value, pattern, group, flags], name) {
      const source = patternOf(pattern, flagsOf(flags, name), name);
      const [literal, number] = [patternFor(sql, source, at), group ? literalInteger(group, name) : 0];
      if (number < 0 || number > Math.min(9, compiled(source)?.groupCount() ?? 0)) return undefined;
      return text(`regexp_extract(${asText(value)}, ${literal}, ${number})`);
    },
    regexp_replace([value, pattern, to, flags], name) {
      const [options, replacement] = [flagsOf(flags, name), literalText(to, name)];
      const source = patternOf(pattern, options, name);
      const groups = compiled(source)?.groupCount() ?? 0;
      const escapes: string[] = replacement.match(/\\[^]?/g) ?? [];
      if (!escapes.every((escape) => escape === '\\\\' || (/\d/.test(escape) && Number(escape[1]) <= groups)))
        return undefined;
      // A match that takes the rest of the text along is the only one.
      if (!options.includes('g') && groups < 9) {
        const once = patternFor(sql, `(?:${source})((?s:.*))`, at);
        return escapes.includes('\\0') || compiled(source)?.test('')
          ? undefined
          : text(dialect.replaceAll(asText(value), once, `${replacement}\\${groups + 1}`));
      }
      // Java replaces an empty match that follows another match, and RE2 does not.
      if (!options.includes('g') || (dialect.hasJavaPatterns && compiled(source)?.test('')))
        sql.refuse(at, 'pattern', { text: source });
      return text(dialect.replaceAll(asText(value), patternFor(sql, source, at), replacement));
    },
  };

  return untested(sql, valueOf(formula));
}
