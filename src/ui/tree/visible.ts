import { childStep } from '../../path/steps';
import type { FoundValue } from '../../suggest/find-value';
import { opened, type Structure } from '../../suggest/structure';
import { childCount, childrenOf, type Parsed, type TreeNode } from './nodes';
import { branchesOf, locate } from './places';

/** What a search found. */
export interface Hits {
  /** The places whose name or value holds the text, with that value if it is not their example. */
  places: Map<Structure, string | undefined>;
  /** The places that have a hit beneath them. */
  above: Set<Structure>;
}

const ROWS_AT_FIRST = 120;
const MOST_OPENED_SIBLINGS = 30;

/** The rows on show. A search keeps only the way to each hit, and all that lies within one. */
export function visibleNodes(
  root: TreeNode,
  parsed: Parsed,
  isExpanded: (node: TreeNode) => boolean,
  hits?: Hits,
): TreeNode[] {
  const nodes: TreeNode[] = [];
  const list = (node: TreeNode) => {
    nodes.push(node);
    if (!isExpanded(node)) return;
    const narrowed = hits?.above.has(node.place) && !hits.places.has(node.place);
    for (const child of childrenOf(node, parsed)) {
      if (!narrowed || hits?.places.has(child.place) || hits?.above.has(child.place)) list(child);
    }
  };
  if (!hits || hits.places.size > 0) list(root);
  return nodes;
}

/** The paths that start out expanded: level by level, while the tree stays short enough to take in. */
export function expandedAtFirst(root: TreeNode, parsed: Parsed): Set<string> {
  const expanded = new Set<string>();
  const nodes = [root];
  for (const node of nodes) {
    const count = childCount(node);
    const fits = nodes.length + count <= ROWS_AT_FIRST && node.siblings <= MOST_OPENED_SIBLINGS;
    const isOnlyWayIn = node.siblings === 1 && nodes.length === node.level;
    if (count === 0 || !(fits || isOnlyWayIn)) continue;
    expanded.add(node.path);
    if (nodes.length + count > ROWS_AT_FIRST) break;
    for (const child of childrenOf(node, parsed)) nodes.push(child);
  }
  return expanded;
}

/** Searches names and examples, and adds the values that were `found` in the input itself. */
export function search(root: Structure, text: string, found: FoundValue[] = []): Hits {
  const holdsText = (value: string | undefined) => value?.toLowerCase().includes(text.toLowerCase());
  const places: Hits['places'] = new Map();
  for (const { keys, excerpt } of found.toReversed()) {
    for (const place of locate(root, keys.map(childStep))) places.set(place, excerpt);
  }
  const above = placesAbove(root, (place, name) => {
    if (holdsText(place.example) || (holdsText(name) && !places.has(place))) places.set(place, undefined);
    return places.has(place);
  });
  return { places, above };
}

/** The places that have beneath them one that passes the test. */
export function placesAbove(root: Structure, test: (place: Structure, name?: string) => boolean): Set<Structure> {
  const above = new Set<Structure>();
  const visit = (place: Structure, name?: string): boolean => {
    for (const [{ selectors }, child] of branchesOf(opened(place))) {
      if (visit(child, selectors[0].kind === 'name' ? selectors[0].name : undefined)) above.add(place);
    }
    return test(place, name) || above.has(place);
  };
  visit(root);
  return above;
}
