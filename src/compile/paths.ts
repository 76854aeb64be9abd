import { expectsObject, recordMarksOf, type Usage } from '../extract/shapes';
import { formatPath, formatStep } from '../path/format';
import { isPlural, keyOfStep, type Expression, type Selector, type Step } from '../path/steps';
import type { Plan } from '../rows/plan';
import { conditionOf, type PathReader } from './conditions';
import {
  CHILDREN,
  ELEMENTS,
  EMBEDDED,
  EXPECT_LIST,
  EXPECT_OBJECT,
  KEYS,
  LISTED,
  MEMBERS,
  ORDERED_CHILDREN,
} from './nodes';
import { when, type Helper, type Option, type Sql } from './sql';

export type Steps = readonly Step[];

export const pathText = (steps: Steps) => formatPath({ root: '$', steps });

/** A node, and the path that led to it. */
export interface NodeAt {
  node: string;
  steps: Steps;
}

/** How a path is walked. */
export interface Walk {
  /** The option to name if the path cannot be compiled. */
  at: Option;
  /** The shapes that are expected along it. Absent in a test, which never makes a row dirty. */
  usage?: Usage;
  isOrdered?: boolean;
  /** Reads a filter's paths that start at the document. */
  root: PathReader;
}

/** Paths as expressions, which can stand anywhere, even in a lambda. `Query` has the faster way for a table's own paths. */
export class Paths {
  readonly #sql: Sql;
  /** `unwrap`, `embedded` and `lists`, in the order in which a run applies them. */
  readonly #reshapes: { steps: Steps; helper: Helper; option: string }[];

  constructor(sql: Sql, { embedded, lists }: Plan, unwrap?: Helper) {
    this.#sql = sql;
    this.#reshapes = [
      ...(unwrap ? [{ steps: [], helper: unwrap, option: 'unwrap' }] : []),
      ...embedded.map((steps) => ({ steps, helper: EMBEDDED, option: 'embedded' })),
      ...lists.map((steps) => ({ steps, helper: LISTED, option: 'lists' })),
    ];
  }

  /** The node, as `embedded` and `lists` leave what stands at this path. */
  reshape({ node, steps }: NodeAt): string {
    return this.#reshapesAt(steps).reduce((inner, { helper }) => this.#sql.call(helper, inner), node);
  }

  isReshaped(steps: Steps): boolean {
    return this.#reshapesAt(steps).length > 0;
  }

  /** A value that is stored whole is never taken apart, so nothing inside it can be reshaped. */
  refuseReshapesInside(steps: Steps, at: Option): void {
    const inside = this.#reshapes.find(
      (reshape) => reshape.steps.length > steps.length && mayMeet(reshape.steps, steps),
    );
    if (inside) this.#sql.refuse(at, 'reshapedInside', { text: pathText(inside.steps) });
  }

  /** One step by name or index. `keep` is given the list or map of all the children, which other steps may need too. */
  child(node: string, key: string | number, keep = (parts: string) => parts): string {
    const sql = this.#sql;
    const { dialect } = sql;
    if (typeof key === 'number') return sql.element(keep(sql.call(ELEMENTS, node)), key);
    if (!dialect.structures && dialect.canFollow(key)) return dialect.follow(node, [key]);
    return dialect.valueAt(keep(sql.call(MEMBERS, node)), dialect.text(key));
  }

  /** Follows steps by name or index. */
  descend(from: NodeAt, steps: Steps, { usage }: Pick<Walk, 'usage'>): NodeAt {
    return steps.reduce((place, step) => {
      const child = this.child(place.node, keyOfStep(step) as string | number);
      const check = usage && this.shapeCheck(place, [step], usage);
      const next = { node: check ? when(check, child) : child, steps: [...place.steps, step] };
      return { ...next, node: this.reshape(next) };
    }, from);
  }

  /** A test that fails the script if the node has the wrong shape for these steps, which are all by name or all not. */
  shapeCheck({ node, steps }: NodeAt, next: Step[], root: Usage): string | undefined {
    const sql = this.#sql;
    const usage = steps.reduce((outer, step) => outer.after(step), root);
    const path = sql.dialect.text(pathText(steps));
    const names = next.map(keyOfStep).filter((key) => typeof key === 'string');
    if (names.length > 0)
      return expectsObject(usage) ? sql.call(EXPECT_OBJECT, node, sql.texts(new Set(names)), path) : undefined;
    const marks = recordMarksOf(usage);
    return marks && sql.call(EXPECT_LIST, node, sql.texts(marks.names), String(marks.readsAny), path);
  }

  /** What one plural step matches, as a list. `keys` gives the name or index of each. */
  matches({ node, steps }: NodeAt, step: Step, walk: Walk): { nodes: string; keys(): string } {
    const sql = this.#sql;
    const [selector] = step.selectors;
    if (step.descends || step.selectors.length > 1) sql.refuse(walk.at, 'step', { text: formatStep(step) });
    const path = [...steps, step];
    const losesOrder = walk.isOrdered && !sql.dialect.keepsMemberOrder;
    const all =
      selector.kind === 'slice'
        ? sql.call(ELEMENTS, node)
        : losesOrder
          ? sql.call(ORDERED_CHILDREN, node, sql.dialect.text(pathText(steps)))
          : sql.call(CHILDREN, node);

    const isReshaped = this.isReshaped(path);
    const reshaped = isReshaped ? sql.map(all, (element) => this.reshape({ node: element, steps: path })) : all;
    const inSlice = selector.kind === 'slice' ? this.#slicer(selector, step, walk.at) : (list: string) => list;
    const tests = (element: string) => [
      ...(isReshaped ? [`${element} IS NOT NULL`] : []),
      ...(selector.kind === 'filter' ? [this.test({ node: element, steps: path }, selector.test, walk)] : []),
    ];
    const isFiltered = isReshaped || selector.kind === 'filter';
    const nodes = isFiltered ? sql.filter(inSlice(reshaped), (each) => tests(each).join(' AND ')) : inSlice(reshaped);
    const keys = () => {
      if (isFiltered) sql.refuse(walk.at, 'filteredKey', { text: formatStep(step) });
      return inSlice(selector.kind === 'slice' ? sql.indexes(all, sql.dialect.toNode) : sql.call(KEYS, node));
    };
    return { nodes, keys };
  }

  /** All the matches of any steps, as a list. */
  gather(from: NodeAt, steps: Steps, walk: Walk): string {
    const sql = this.#sql;
    const plural = steps.findIndex(isPlural);
    const present = (list: string) => sql.filter(list, (node) => `${node} IS NOT NULL`);
    if (plural < 0) return present(sql.dialect.list([this.descend(from, steps, walk).node]));

    const container = this.descend(from, steps.slice(0, plural), walk);
    const [step, ...rest] = steps.slice(plural);
    const check = walk.usage && this.shapeCheck(container, [step], walk.usage);
    const { nodes } = this.matches(container, step, walk);
    const list = check ? when(check, nodes) : nodes;
    const placeOf = (node: string) => ({ node, steps: [...container.steps, step] });
    if (rest.length === 0) return list;
    return rest.some(isPlural)
      ? `flatten(${sql.map(list, (node) => this.gather(placeOf(node), rest, walk))})`
      : present(sql.map(list, (node) => this.descend(placeOf(node), rest, walk).node));
  }

  test(current: NodeAt, test: Expression, { at, root }: Walk): string {
    const reader: PathReader = {
      node: (path, isExact) =>
        path.root === '$' ? root.node(path, isExact) : this.descend(current, path.steps, {}).node,
      nodes: (path) => (path.root === '$' ? root.nodes(path) : this.gather(current, path.steps, { at, root })),
    };
    return conditionOf(this.#sql, test, reader, at);
  }

  #slicer({ start = 0, end, stride = 1 }: Selector & { kind: 'slice' }, step: Step, at: Option) {
    const sql = this.#sql;
    if (stride !== 1 || start < 0 || (end ?? 0) < 0) sql.refuse(at, 'step', { text: formatStep(step) });
    const { lambda, firstPlace } = sql.dialect;
    const bounds = [`place >= ${start + firstPlace}`, ...(end === undefined ? [] : [`place < ${end + firstPlace}`])];
    return (list: string) => `filter(${list}, ${lambda(['element', 'place'], bounds.join(' AND '))})`;
  }

  #reshapesAt(steps: Steps) {
    return this.#reshapes.filter((reshape) => {
      const isPlain = reshape.steps.every((step) => isWildcard(step) || !isPlural(step));
      const meets = reshape.steps.length === steps.length && mayMeet(reshape.steps, steps);
      const covers = (step: Step, at: number) => isWildcard(step) || formatStep(step) === formatStep(steps[at]);
      if (!isPlain || (meets && !reshape.steps.every(covers)))
        this.#sql.refuse([reshape.option], 'reshapedInPart', { text: pathText(reshape.steps) });
      return meets;
    });
  }
}

const isWildcard = (step: Step) =>
  !step.descends && step.selectors.length === 1 && step.selectors[0].kind === 'wildcard';

/** Whether `steps` may match a node on the way of `longer`. */
function mayMeet(longer: Steps, steps: Steps): boolean {
  return steps.every((step, at) => {
    const [one, other] = [keyOfStep(step), keyOfStep(longer[at])];
    const countFromBothEnds = typeof one === 'number' && typeof other === 'number' && one < 0 !== other < 0;
    return one === undefined || other === undefined || one === other || countFromBothEnds;
  });
}
