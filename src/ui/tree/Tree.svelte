<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { rowsOf, stepsOf, type Steps } from '../../recipe/edit/steps';
  import type { Structure } from '../../suggest/structure';
  import { useProject } from '../context';
  import type { MenuItem } from '../controls/action';
  import EmptyState from '../controls/EmptyState.svelte';
  import { FirstRows } from '../controls/first-rows.svelte';
  import MenuList from '../controls/MenuList.svelte';
  import { pickLeaf } from '../rules/editing';
  import { t } from '../strings';
  import { choicesFor, clearNode, fillNode, removeUse, stepsToPick } from './choices';
  import { commandFor, type TreeCommand } from './keys';
  import { childCount, columnsUnder, isLeaf, rootNode, type TreeNode } from './nodes';
  import TreeRow from './TreeRow.svelte';
  import { columnName, Uses } from './uses';
  import { expandedAtFirst, placesAbove, visibleNodes, type Hits } from './visible';

  const project = useProject();
  const { work, view } = project;
  const firstRows = project.part(FirstRows);

  interface Props {
    structure: Structure;
    /** Where the structure stands in a document. */
    steps: Steps;
    merged: boolean;
    hits?: Hits;
  }

  let { structure, steps, merged, hits }: Props = $props();
  const id = $props.id();
  const ROW_HEIGHT = 26;

  let element = $state<HTMLElement>();
  let list = $state<VirtualizerHandle>();
  let activePath = $state<string>();
  let menu = $state.raw<{ label: string; items: MenuItem[]; anchor: HTMLElement }>();

  const uses = $derived(new Uses(structure, steps));
  const embedded = $derived(work.recipe.embedded);
  const parsed = $derived(new Set(embedded?.flatMap((path) => uses.placesAt(stepsOf(path)))));
  const coverage = $derived(uses.coverage(work.recipe.tables, parsed));
  const root = $derived(rootNode(structure, steps, parsed));
  const atFirst = $derived(expandedAtFirst(root, parsed));

  // What is folded during a search is forgotten with it.
  const toggledAtRest = new SvelteMap<string, boolean>();
  const toggled = $derived(hits ? new SvelteMap<string, boolean>() : toggledAtRest);
  const isExpanded = (node: TreeNode) =>
    childCount(node) > 0 && (toggled.get(node.path) ?? (hits ? hits.above.has(node.place) : atFirst.has(node.path)));
  const nodes = $derived(visibleNodes(root, parsed, isExpanded, hits));
  const active = $derived(
    Math.max(
      0,
      nodes.findIndex(({ path }) => path === activePath),
    ),
  );

  /** The rows of the column that is pointed at; for a folded one, the row that it is folded into. */
  const lit = $derived.by(() => {
    const table = work.recipe.tables.find(({ name }) => name === view.pointed?.table);
    const column = table?.columns?.find(({ name }) => name === view.pointed?.column);
    const places = new Set(table && uses.placesAt(stepsOf(column?.path, rowsOf(table))));
    if (places.size === 0) return [];
    const shown = nodes.filter(({ place }) => places.has(place));
    if (shown.length > 0) return shown;
    const above = placesAbove(structure, (place) => places.has(place));
    return nodes.filter(({ place }) => above.has(place)).slice(-1);
  });

  $effect(() => {
    if (!view.pointed) return;
    untrack(() => {
      if (lit.length > 0 && !element?.matches(':hover'))
        list?.scrollToIndex(nodes.indexOf(lit[0]), { align: 'nearest' });
    });
  });

  $effect(() => {
    if (list) void firstRows.grow('tree');
  });

  export function focus(): void {
    firstRows.showAll('tree');
    activePath = (nodes.find(({ place }) => hits?.places.has(place)) ?? nodes[active])?.path;
    element?.focus();
    list?.scrollToIndex(active, { align: 'nearest' });
  }

  const usesOf = ({ place, records }: TreeNode) => uses.at(records ? [place, records] : [place], work.recipe.tables);

  function point(node: TreeNode | undefined) {
    const columns = node ? usesOf(node).filter(({ kind }) => kind === 'column') : [];
    const use = columns.find(({ table }) => table === view.table) ?? columns[0];
    view.pointed = use && { table: use.table.name, column: columnName(use) ?? '' };
  }

  async function perform(command: TreeCommand, node: TreeNode) {
    firstRows.showAll('tree');
    activePath = (command.kind === 'move' ? nodes[command.to] : node).path;
    list?.scrollToIndex(active, { align: 'nearest' });
    if (command.kind === 'toggle') toggled.set(node.path, !isExpanded(node));
    else if (command.kind === 'remove') removeOwn(node);
    else if (command.kind === 'tick') tickBranch(node);
    else if (command.kind === 'act' && isLeaf(node)) pickLeaf(project, stepsToPick(project, node));
    else if (command.kind !== 'move') await toggleMenu(node);
    point(nodes[active]);
  }

  /** Like a checkbox: a branch that is read whole is cleared, and any other is filled. */
  function tickBranch(node: TreeNode) {
    const isRead = (place: Structure) => coverage.get(place) === 'all';
    if (isRead(node.place)) clearNode(project, node);
    else fillNode(project, columnsUnder(node, parsed, isRead));
  }

  function removeOwn(node: TreeNode) {
    const use = usesOf(node).find(({ kind, table }) => kind !== 'rows' && table === view.table);
    if (use) removeUse(project, use);
    else if (childCount(node) > 0) clearNode(project, node);
  }

  async function toggleMenu(node: TreeNode) {
    const wasOpen = menu !== undefined;
    menu = undefined;
    await tick();
    const anchor = document.getElementById(`${id}-${active}`);
    if (anchor && !wasOpen)
      menu = { label: node.label, items: choicesFor(project, node, usesOf(node), coverage.has(node.place)), anchor };
  }

  function onkeydown(event: KeyboardEvent) {
    const command = commandFor(event, nodes, active, isExpanded(nodes[active]));
    if (!command) return;
    event.preventDefault();
    void perform(command, nodes[active]);
  }

  function click(event: MouseEvent, node: TreeNode) {
    const part = (event.target as Element).closest('[data-part]')?.getAttribute('data-part');
    void perform({ kind: part === 'twist' ? 'toggle' : part === 'menu' || part === 'tick' ? part : 'act' }, node);
  }

  function openMenu(event: MouseEvent, node: TreeNode) {
    event.preventDefault();
    event.stopPropagation();
    void perform({ kind: 'menu' }, node);
  }
</script>

{#if nodes.length === 0}
  <EmptyState title={t.tree.nothingFound} />
{:else}
  <div
    role="tree"
    tabindex="0"
    aria-label={merged ? t.tree.views.structure : t.tree.views.record}
    aria-describedby="{id}-keys"
    aria-activedescendant="{id}-{active}"
    bind:this={element}
    {onkeydown}
    oncontextmenu={(event) => openMenu(event, nodes[active])}
    onpointerleave={() => point(undefined)}
    onblur={() => point(undefined)}
  >
    <Virtualizer
      bind:this={list}
      data={firstRows.of('tree', nodes)}
      getKey={(node) => node.path}
      itemSize={ROW_HEIGHT}
      bufferSize={2 * ROW_HEIGHT}
      keepMounted={[active]}
    >
      {#snippet children(node, index)}
        <TreeRow
          id="{id}-{index}"
          {node}
          {merged}
          uses={usesOf(node)}
          coverage={coverage.get(node.place)}
          found={hits?.places.get(node.place)}
          expanded={isExpanded(node)}
          active={index === active}
          lit={lit.includes(node)}
          onclick={(event) => click(event, node)}
          oncontextmenu={(event) => openMenu(event, node)}
          onpointerenter={() => point(node)}
          onfocus={() => element?.focus({ preventScroll: true })}
        />
      {/snippet}
    </Virtualizer>
  </div>
  <p id="{id}-keys" hidden>{t.tree.treeKeys}</p>
{/if}
{#if menu}<MenuList {...menu} onclose={() => (menu = undefined)} />{/if}

<style>
  div {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    outline: none;
  }
</style>
