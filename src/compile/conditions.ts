import { inRe2 } from '../path/pattern';
import { isPlural, type Comparison, type Expression, type Literal, type Path } from '../path/steps';
import { CHILDREN, reject } from './nodes';
import { patternFor } from './patterns';
import { cases, when, type Helper, type Option, type Sql } from './sql';

/** Reads the paths in a test: one that matches at most one node, and any other as a list. */
export interface PathReader {
  /** Only if `isExact` need null be told from missing. */
  node(path: Path, isExact: boolean): string;
  nodes(path: Path): string;
}

const MIRRORED: Record<Comparison, Comparison> = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

export const IF_STRING: Helper = {
  name: 'if_string',
  comment: 'The text of a string. NULL for any other value.',
  parameters: { v: 'node' },
  returns: 'text',
  body: ({ dialect }, v) => when(dialect.is(v, 'string'), dialect.stringOf(v)),
};

const IF_INTEGER: Helper = {
  name: 'if_integer',
  comment: 'A 64-bit integer, which must not be compared as a double. NULL for any other value.',
  parameters: { v: 'node' },
  returns: 'integer',
  body: ({ dialect }, v) => dialect.integerOf(v),
};

const IF_NUMBER: Helper = {
  name: 'if_number',
  comment: 'A number. NULL for any other value.',
  parameters: { v: 'node' },
  returns: 'real',
  body: (sql, v) => when(sql.dialect.is(v, 'number'), sql.cast(sql.dialect.jsonOf(v), 'real')),
};

const LENGTH: Helper = {
  name: 'length_of',
  comment: 'The length of a string, a list or an object.',
  parameters: { v: 'node' },
  returns: 'node',
  body(sql, v) {
    const { is, stringOf, toNode } = sql.dialect;
    return cases([
      [is(v, 'string'), toNode(`length(${stringOf(v)})`)],
      [`${is(v, 'array')} OR ${is(v, 'object')}`, toNode(sql.size(sql.call(CHILDREN, v)))],
    ]);
  },
};

const IS_SAME: Helper = {
  name: 'is_same',
  comment: 'Whether two values are equal, or both missing.',
  parameters: { a: 'node', b: 'node' },
  returns: 'boolean',
  body(sql, a, b) {
    const { is, jsonOf } = sql.dialect;
    const both = (kind: 'array' | 'object') => `(${is(a, kind)} AND ${is(b, kind)})`;
    return cases(
      [
        [`${jsonOf(a)} IS NOT DISTINCT FROM ${jsonOf(b)}`, 'true'],
        [`${both('array')} OR ${both('object')}`, reject(sql, a, `'A test'`, 'a value that this script can compare')],
      ],
      compareNodes(sql, a, '=', b),
    );
  },
};

const IS_LESS: Helper = {
  name: 'is_less',
  comment: 'Whether one number or string comes before another.',
  parameters: { a: 'node', b: 'node' },
  returns: 'boolean',
  body: (sql, a, b) => compareNodes(sql, a, '<', b),
};

function compareNodes(sql: Sql, a: string, operator: string, b: string): string {
  const tests = [IF_INTEGER, IF_NUMBER, IF_STRING].map((as) => `${sql.call(as, a)} ${operator} ${sql.call(as, b)}`);
  return `coalesce(${tests.join(', ')}, false)`;
}

/** A JSONPath test as a condition that is never NULL. */
export function conditionOf(sql: Sql, test: Expression, reader: PathReader, at: Option): string {
  const { dialect } = sql;

  function condition(part: Expression): string {
    switch (part.kind) {
      case 'literal':
        throw new TypeError('A literal is no test');
      case 'query':
        return part.path.steps.some(isPlural)
          ? `${sql.size(reader.nodes(part.path))} > 0`
          : `${reader.node(part.path, true)} IS NOT NULL`;
      case 'not':
        return `NOT (${condition(part.operands[0])})`;
      case 'and':
      case 'or':
        return `(${part.operands.map(condition).join(` ${part.kind.toUpperCase()} `)})`;
      case 'compare':
        return compare(part.operands[0], part.operator, part.operands[1]);
      case 'call':
        return search(part.operands[0], part.operands[1], part.name === 'match');
    }
  }

  function compare(left: Expression, operator: Comparison, right: Expression): string {
    if (operator === '!=') return `NOT ${compare(left, '==', right)}`;
    if (right.kind === 'literal') return compareWith(nodeOf(left, right.value === null), operator, right.value);
    if (left.kind === 'literal') return compare(right, MIRRORED[operator], left);
    if (operator.startsWith('>')) return compare(right, MIRRORED[operator], left);
    const tests = { '==': [IS_SAME], '<': [IS_LESS], '<=': [IS_LESS, IS_SAME] }[operator as '==' | '<' | '<='];
    return `(${tests.map((helper) => sql.call(helper, nodeOf(left), nodeOf(right))).join(' OR ')})`;
  }

  function compareWith(node: string, operator: Comparison, value: Literal): string {
    const sign = operator === '==' ? '=' : operator;
    if (typeof value === 'string')
      return `coalesce(${sql.call(IF_STRING, node)} ${sign} ${dialect.text(value)}, false)`;
    if (value === null || typeof value === 'boolean')
      return operator.endsWith('=') ? `coalesce(${dialect.jsonOf(node)} = '${value}', false)` : 'false';
    const asDouble = `${sql.call(IF_NUMBER, node)} ${sign} ${sql.cast(`'${value}'`, 'real')}`;
    const isLong = Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER && Math.abs(Number(value)) <= 2 ** 63;
    return `coalesce(${isLong ? `${sql.call(IF_INTEGER, node)} ${sign} ${BigInt(value)}, ` : ''}${asDouble}, false)`;
  }

  function search(text: Expression, pattern: Expression, isWhole: boolean): string {
    if (pattern.kind !== 'literal' || typeof pattern.value !== 'string') return sql.refuse(at, 'computedPattern');
    const source = inRe2(pattern.value);
    if (source === undefined) return 'false';
    const translated = patternFor(sql, isWhole ? `^(?:${source})$` : source, at);
    return `coalesce(${dialect.matches(sql.call(IF_STRING, nodeOf(text, false)), translated)}, false)`;
  }

  function nodeOf(operand: Expression, isExact = true): string {
    if (operand.kind === 'literal') return constantNode(sql, operand.value);
    if (operand.kind === 'query') return reader.node(operand.path, isExact);
    const [argument] = operand.operands;
    if (argument.kind !== 'query' || (operand.kind === 'call' && operand.name === 'length'))
      return sql.call(LENGTH, nodeOf(argument));
    const nodes = reader.nodes(argument.path);
    const isCount = operand.kind === 'call' && operand.name === 'count';
    return isCount ? dialect.toNode(sql.size(nodes)) : when(`${sql.size(nodes)} = 1`, dialect.at(nodes, '1'));
  }

  return condition(test);
}

/** A value of the recipe as a node. */
export function constantNode({ dialect }: Sql, value: unknown): string {
  return dialect.constant(dialect.text(typeof value === 'bigint' ? String(value) : JSON.stringify(value)));
}
