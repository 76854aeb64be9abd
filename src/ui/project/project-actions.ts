import { SIGNATURE as SQLITE_SIGNATURE } from '../../database/database';
import { deleteProject, listProjects } from '../../storage/catalog';
import { askForProject, lockProject } from '../../storage/locks';
import { projectFile, readProjectFile, type ProjectCopy } from '../../storage/project-file';
import type { ProjectEntry } from '../../storage/stores';
import { callDatabase } from '../../worker/client';
import { confirm } from '../controls/confirm';
import { chooseFiles, download } from '../controls/files';
import { toast } from '../controls/toast.svelte';
import { view } from '../state/view.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { useStoredFiles } from './moved-files';
import { project } from './project.svelte';
import { queryHistory } from './query-history.svelte';
import { blank, fresh, stored, switchProject } from './switching';

/** The other tab has to finish saving first. */
const HANDOVER_WAIT_MS = 10_000;
const SAY_SO_AFTER_MS = 700;

export const createProject = () => switchProject(blank);

/** If another tab has the project, that one saves it and moves on to a new one. */
export function openProject(entry: ProjectEntry): Promise<boolean> {
  return switchProject(() => {
    askForProject(entry.id);
    return stored(entry, HANDOVER_WAIT_MS)();
  });
}

export async function duplicateProject(): Promise<void> {
  const copy = await copyOfProject();
  await switchProject(fresh({ ...copy, name: t.project.copyOf(copy.name) }), copy);
}

export async function downloadProject(): Promise<void> {
  download(await projectFile(await copyOfProject()), `${project.name}.rowsmith`);
}

export async function deleteOpenProject(): Promise<void> {
  if (!(await askToDelete(project.name))) return;
  const entries = project.stores ? await listProjects(project.stores) : [];
  const next = entries.find(({ id }) => id !== project.open?.entry.id);
  const switched = next && (await switchProject(() => stored(next)().catch(blank), { leaving: 'delete' }));
  if (!switched) await switchProject(blank, { leaving: 'delete' });
}

/** For a project that cannot be opened. */
export async function deleteClosedProject(entry: ProjectEntry): Promise<void> {
  if (!project.stores || !(await askToDelete(entry.name))) return;
  const unlock = await lockProject(entry, HANDOVER_WAIT_MS);
  await deleteProject(project.stores, entry.id).finally(unlock);
  project.refused = undefined;
}

export async function retrySaving(): Promise<void> {
  await project.open?.retry();
  await project.save();
}

export async function chooseProjectFile(): Promise<void> {
  const [file] = await chooseFiles();
  if (file) await ((await isDatabaseFile(file)) ? openDatabaseFile(file) : openProjectFile(file));
}

export async function openProjectFile(file: File): Promise<void> {
  const copy = await readProjectFile(file);
  if (await switchProject(fresh(copy), copy)) toast(t.project.openedAsProject(file.name));
}

export async function isDatabaseFile(file: File): Promise<boolean> {
  return (await file.slice(0, SQLITE_SIGNATURE.length).text()) === SQLITE_SIGNATURE;
}

/** It becomes a new project, so that no table is lost to it. */
export async function openDatabaseFile(file: File): Promise<void> {
  const name = file.name.replace(/(?<=.)\.[^.]*$/, '');
  if (!(await switchProject(fresh({ name }), { database: file }))) return;
  view.explore();
  toast(t.project.openedAsProject(file.name));
}

async function copyOfProject(): Promise<ProjectCopy> {
  await useStoredFiles();
  const timer = setTimeout(() => toast(t.project.copying), SAY_SO_AFTER_MS);
  const { blob } = await callDatabase('export', { format: 'sqlite' }).finally(() => clearTimeout(timer));
  return { name: project.name, contents: { work: work.value, queries: queryHistory.entries }, database: blob };
}

function askToDelete(name: string): Promise<boolean> {
  return confirm({ ...t.project.deleteQuestion(name), danger: true });
}
