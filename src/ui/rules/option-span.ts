import { jsonLanguage } from '@codemirror/lang-json';
import type { Mistake } from '../../problem/problem';
import type { Span } from '../editor/options';

type Node = ReturnType<typeof jsonLanguage.parser.parse>['topNode'];

const VALUES = new Set(['Object', 'Array', 'String', 'Number', 'True', 'False', 'Null']);

/** Where each option stands in a recipe's text; for one that is absent, the start of what should hold it. */
export function optionSpans(text: string, options: Mistake['at'][]): Span[] {
  const root = jsonLanguage.parser.parse(text).topNode.firstChild;
  return options.map((option) => {
    let node = root;
    for (const key of option) {
      const next = node && childAt(node, key, text);
      if (!next) break;
      node = next;
    }
    const { from = 0, to = 0, name = '' } = node ?? {};
    return { from, to: name === 'Object' || name === 'Array' ? from + 1 : to };
  });
}

function childAt(node: Node, key: string | number, text: string): Node | null | undefined {
  if (typeof key === 'string') {
    const isNamed = ({ firstChild }: Node) => text.slice(firstChild?.from, firstChild?.to) === JSON.stringify(key);
    return node.getChildren('Property').findLast(isNamed)?.lastChild;
  }
  const elements = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (VALUES.has(child.name)) elements.push(child);
  return elements[key];
}
