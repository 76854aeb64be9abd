/** A parsed JSONPath (RFC 9535). */
export interface Path {
  /** `@` is the current node in a filter, and the table's rows in a column. */
  readonly root: '$' | '@';
  readonly steps: readonly Step[];
}

export interface Step {
  /** `..`: the selectors apply to the node and to all beneath it. */
  readonly descends: boolean;
  readonly selectors: readonly Selector[];
  /** For a step that the extractor narrowed to one element or position: the step that the recipe has, for messages. */
  readonly standsFor?: Step;
}

export type Selector =
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'index'; readonly index: number }
  | { readonly kind: 'wildcard' }
  | { readonly kind: 'slice'; readonly start?: number; readonly end?: number; readonly stride?: number }
  | { readonly kind: 'filter'; readonly test: Expression }
  /** Only in a plan, for `recurse`: a node, and after it all that `steps` reach from it, again and again. */
  | { readonly kind: 'tree'; readonly steps: readonly Step[] };

export type Literal = string | number | bigint | boolean | null;
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type FunctionName = 'length' | 'count' | 'value' | 'match' | 'search';

export type Expression =
  | { readonly kind: 'literal'; readonly value: Literal }
  | { readonly kind: 'query'; readonly path: Path }
  | { readonly kind: 'call'; readonly name: FunctionName; readonly operands: readonly Expression[] }
  | { readonly kind: 'compare'; readonly operator: Comparison; readonly operands: readonly Expression[] }
  | { readonly kind: 'not' | 'and' | 'or'; readonly operands: readonly Expression[] };

export const WILDCARD: Step = { descends: false, selectors: [{ kind: 'wildcard' }] };

/** The step to a member by name, or to an element by index. */
export function childStep(key: string | number): Step {
  const selector: Selector = typeof key === 'string' ? { kind: 'name', name: key } : { kind: 'index', index: key };
  return { descends: false, selectors: [selector] };
}

export function treeStep(steps: readonly Step[]): Step {
  return { descends: false, selectors: [{ kind: 'tree', steps }] };
}

export const isTreeStep = (step: Step) => step.selectors[0].kind === 'tree';

/** The name or index of a step that can match just one node. */
export function keyOfStep({ descends, selectors }: Step): string | number | undefined {
  const [only] = selectors;
  if (descends || selectors.length > 1) return undefined;
  return only.kind === 'name' ? only.name : only.kind === 'index' ? only.index : undefined;
}

export function isPlural(step: Step): boolean {
  return keyOfStep(step) === undefined;
}

/** A slice like `[1:]`, which can tell whether it takes an element from that element's index alone. */
export function isTail({ start = 0, end, stride = 1 }: Selector & { kind: 'slice' }): boolean {
  return start >= 0 && end === undefined && stride === 1;
}

/** The paths that a test reads, without those in their own filters. */
export function queriesOf(expression: Expression): Path[] {
  if (expression.kind === 'query') return [expression.path];
  return expression.kind === 'literal' ? [] : expression.operands.flatMap(queriesOf);
}

/** The test, with each of `queriesOf` changed. */
export function mapQueries(expression: Expression, change: (path: Path) => Path): Expression {
  if (expression.kind === 'query') return { kind: 'query', path: change(expression.path) };
  if (expression.kind === 'literal') return expression;
  return { ...expression, operands: expression.operands.map((operand) => mapQueries(operand, change)) };
}

/** Whether a filter in these steps reads from the document's root. */
export function readsRoot(steps: readonly Step[]): boolean {
  const reads = (selector: Selector) =>
    selector.kind === 'tree'
      ? readsRoot(selector.steps)
      : selector.kind === 'filter' &&
        queriesOf(selector.test).some((path) => path.root === '$' || readsRoot(path.steps));
  return steps.some((step) => step.selectors.some(reads));
}

/** The member names that a step selects. */
export const namesOfStep = ({ selectors }: Step): string[] =>
  selectors.flatMap((selector) => (selector.kind === 'name' ? selector.name : []));
