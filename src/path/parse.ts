import { Lexer } from './lexer';
import {
  childStep,
  isPlural,
  WILDCARD,
  type Comparison,
  type Expression,
  type FunctionName,
  type Path,
  type Selector,
  type Step,
} from './steps';

/** RFC 9535's names, and those of Kettle and DataWorks, which may hold `-` or start with a digit. */
const DOTTED_NAME = /[-\w\u0080-\ud7ff\ue000-\u{10ffff}]+/uy;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const KEYWORD = /(?:true|false|null)\b/y;
const FUNCTION_START = /[a-z][a-z\d_]*\(/y;
const COMPARISON = /[=!<>]=|[<>]/y;

const FUNCTIONS = new Map<string, { takes: ('value' | 'nodes')[]; gives: 'value' | 'logical' }>([
  ['length', { takes: ['value'], gives: 'value' }],
  ['count', { takes: ['nodes'], gives: 'value' }],
  ['value', { takes: ['nodes'], gives: 'value' }],
  ['match', { takes: ['value', 'value'], gives: 'logical' }],
  ['search', { takes: ['value', 'value'], gives: 'logical' }],
]);

/** Parses a path that starts with `$` or `@`. Throws a ProblemError that quotes it. */
export function parsePath(text: string): Path {
  const lexer = new Lexer(text);
  const parsed = path(lexer) ?? lexer.refuse('root');
  return lexer.at === text.length ? parsed : lexer.refuse('step');
}

/** Parses what may stand in a filter, like `$.code == 0 && !$.errors`. */
export function parseTest(text: string): Expression {
  const lexer = new Lexer(text);
  lexer.skipSpace();
  const parsed = test(lexer);
  lexer.skipSpace();
  return lexer.at === text.length ? parsed : lexer.refuse('operator');
}

function path(lexer: Lexer): Path | undefined {
  const root = lexer.take(/[$@]/y) as Path['root'] | undefined;
  if (!root) return undefined;
  const steps: Step[] = [];
  for (let next = step(lexer); next; next = step(lexer)) steps.push(next);
  return { root, steps };
}

function step(lexer: Lexer): Step | undefined {
  const start = lexer.at;
  lexer.skipSpace();
  const dots = lexer.take(/\.\.?/y);
  const descends = dots === '..';
  if (lexer.take('[')) return { descends, selectors: lexer.nested(() => selectors(lexer)) };
  if (!dots) return void (lexer.at = start);
  if (lexer.take('*')) return { ...WILDCARD, descends };
  return { ...childStep(lexer.take(DOTTED_NAME) ?? lexer.refuse('name')), descends };
}

function selectors(lexer: Lexer): Selector[] {
  const list = [];
  lexer.skipSpace();
  do list.push(selector(lexer));
  while (lexer.takeSpaced(','));
  lexer.skipSpace();
  return lexer.take(']') ? list : lexer.refuse('bracket');
}

function selector(lexer: Lexer): Selector {
  if (lexer.take('*')) return { kind: 'wildcard' };
  if (lexer.takeSpaced('?')) return { kind: 'filter', test: test(lexer) };
  const name = lexer.string();
  if (name !== undefined) return { kind: 'name', name };
  const start = lexer.integer();
  if (!lexer.takeSpaced(':')) return { kind: 'index', index: start ?? lexer.refuse('selector') };
  const end = lexer.integer();
  return { kind: 'slice', start, end, stride: lexer.takeSpaced(':') ? lexer.integer() : undefined };
}

function test(lexer: Lexer): Expression {
  const joined = (kind: 'and' | 'or', sign: string, part: () => Expression): Expression => {
    const operands = [part()];
    while (lexer.takeSpaced(sign)) operands.push(part());
    return operands.length === 1 ? operands[0] : { kind, operands };
  };
  return joined('or', '||', () => joined('and', '&&', () => simpleTest(lexer)));
}

function simpleTest(lexer: Lexer): Expression {
  const negated = lexer.takeSpaced('!');
  const withSign = (operand: Expression): Expression => (negated ? { kind: 'not', operands: [operand] } : operand);
  if (lexer.takeSpaced('(')) {
    const inner = lexer.nested(() => test(lexer));
    return lexer.takeSpaced(')') ? withSign(inner) : lexer.refuse('parenthesis');
  }
  const start = lexer.at;
  const left = operand(lexer);
  const operator = negated ? undefined : (lexer.takeSpaced(COMPARISON) as Comparison | undefined);
  if (!operator) return left.kind === 'query' || !isValue(left) ? withSign(left) : lexer.refuse('test', start);
  const operands = [left, operand(lexer)];
  return operands.every(isValue) ? { kind: 'compare', operator, operands } : lexer.refuse('single', start);
}

function operand(lexer: Lexer): Expression {
  const query = path(lexer);
  if (query) return { kind: 'query', path: query };
  const text = lexer.string();
  if (text !== undefined) return { kind: 'literal', value: text };
  const written = lexer.take(NUMBER) ?? lexer.take(KEYWORD);
  if (written === undefined) return lexer.nested(() => call(lexer));
  const isWide = /^-?\d+$/.test(written) && !Number.isSafeInteger(Number(written));
  return { kind: 'literal', value: isWide ? BigInt(written) : JSON.parse(written) };
}

function call(lexer: Lexer): Expression {
  const start = lexer.at;
  const name = lexer.take(FUNCTION_START)?.slice(0, -1) ?? lexer.refuse('operand');
  const { takes } = FUNCTIONS.get(name) ?? lexer.refuse('function', start);
  const operands = [];
  lexer.skipSpace();
  do operands.push(operand(lexer));
  while (lexer.takeSpaced(','));
  if (!lexer.takeSpaced(')')) lexer.refuse('parenthesis');
  const fits = (given: Expression, index: number) =>
    takes[index] === 'nodes' ? given.kind === 'query' : isValue(given);
  if (operands.length !== takes.length || !operands.every(fits)) lexer.refuse('arguments', start);
  return { kind: 'call', name: name as FunctionName, operands };
}

function isValue(expression: Expression): boolean {
  if (expression.kind === 'query') return !expression.path.steps.some(isPlural);
  return expression.kind === 'call' ? FUNCTIONS.get(expression.name)?.gives === 'value' : true;
}
