import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
import CornerLeftUp from '@lucide/svelte/icons/corner-left-up';
import type { Area } from '../../database/explore/cells';
import type { TableSummary } from '../../database/explore/tables';
import { problem } from '../../problem/problem';
import type { Project } from '../../project/project.svelte';
import type { MenuAction } from '../controls/action';
import { copyText } from '../controls/clipboard';
import { confirm } from '../controls/confirm';
import { chooseFiles } from '../controls/files';
import { toast, toastError } from '../controls/toast.svelte';
import { openOwnFile } from '../project/actions';
import { t, word } from '../strings';
import type { Browser } from './state/browser.svelte';
import { Catalog } from './state/catalog.svelte';
import { Navigation, type Route } from './state/navigation.svelte';
import type { Rows } from './state/rows.svelte';

export async function chooseDatabaseFile(project: Project): Promise<void> {
  const [file] = await chooseFiles();
  if (file && !(await openOwnFile(project, file))) toast(word(problem('notADatabase')), { tone: 'danger' });
}

export async function dropTable(project: Project, { name, kind, rows = 0 }: TableSummary): Promise<void> {
  const { callDatabase } = project;
  const catalog = project.part(Catalog);
  const words = t.explore.drop;
  const children = catalog.links
    .filter((link) => link.parent === name && link.child !== name)
    .map(({ child }) => child);
  const loss = kind === 'view' ? words.viewLoss : words.tableLoss(rows);
  const message = children.length > 0 ? words.withChildren(loss, children) : loss;
  if (!(await confirm({ title: words.title(name), message, action: words[kind], danger: true }))) return;
  await callDatabase('dropTable', name).catch(toastError);
}

/** The links that can be followed from a row. */
export function routeActions(project: Project, routes: Route[], browser: Browser, row: number): MenuAction[] {
  const catalog = project.part(Catalog);
  const navigation = project.part(Navigation);
  return routes.map((route) => {
    const { toward, table, columns, ownColumns } = route;
    // Two links between the same tables differ only in the child's columns.
    const hasTwin = routes.some((other) => other !== route && other.table === table && other.toward === toward);
    const key =
      toward === 'parent' ? catalog.columnNames(browser.name, ownColumns) : catalog.columnNames(table, columns);
    const label = t.explore.routes[toward](table) + (hasTwin ? ` (${key})` : '');
    const icon = toward === 'parent' ? CornerLeftUp : CornerDownRight;
    return { label, icon, onclick: () => navigation.take(route, browser, row) };
  });
}

export async function copyCells(rows: Rows, area: Area): Promise<void> {
  try {
    // Select all takes only the rows that a search or a sort has placed by then.
    const isPart = rows.isPartial && area.rows > 1;
    const text = await rows.call('copyCells', { id: rows.opened.id, ...area });
    const copied = t.explore.copied(area.rows * area.columns);
    await copyText(text, isPart ? t.explore.copiedSoFar(copied) : copied, isPart ? 'warning' : 'success');
  } catch (error) {
    toastError(error);
  }
}
