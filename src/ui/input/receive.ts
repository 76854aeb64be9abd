import { bundledIfMany, listed, unbundled, type ListedFile, type Member } from '../../input/bundle';
import { withoutFolderMark } from '../../input/kinds';
import type { Project } from '../../project/project.svelte';
import { withOptions } from '../../recipe/edit/change';
import { findCommand, looksLikeRequest } from '../../rest/curl/recognise';
import { chooseFiles } from '../controls/files';
import { toast, toastError } from '../controls/toast.svelte';
import { t } from '../strings';
import { chosenFolder, droppedFiles, hasFolder, listerOf } from './folders';

/** Longer text becomes a file: it is then passed to workers and saved by reference, not copied at each edit. */
export const MOST_EDITABLE_CHARACTERS = 2_000_000;
/** More files than this are all data: looking into each for a database, project or recipe would take long. */
const MOST_OWN_FILES = 20;
const SAY_SO_EVERY_MS = 2000;

type Placing = 'replace' | 'add';

/** Takes dropped or chosen files as input, except for databases, projects and recipes, which are opened. */
export async function receiveFiles(
  project: Project,
  given: File[],
  placing: Placing,
  list: (file: File) => ListedFile = listed,
): Promise<void> {
  try {
    const data = given.length > MOST_OWN_FILES ? given : await withoutOwnFiles(project, given);
    // A project file among them has taken this project's place.
    if (data.length > 0) await receiveData(await project.workspace.whenOpen(), data.map(list), placing);
  } catch (error) {
    toastError(error);
  }
}

async function receiveData(project: Project, data: ListedFile[], placing: Placing): Promise<void> {
  const { work, view, arrivals, originals } = project;
  const { id, recipe, input } = work.job;
  // A file that is added again is mostly a newer state of the same one, whose records would otherwise count twice.
  const repeated = placing === 'add' ? namesInBoth(unbundled(input.files), data) : new Set<string>();
  const choice = repeated.size > 0 ? await (await import('./questions')).askAboutSameNames([...repeated]) : 'keep';
  if (!choice) return;
  if (choice === 'replace') await arrivals.whenDone();
  const kept = (files: File[]) =>
    choice === 'keep' ? files : originals.without(files, ({ name }) => repeated.has(withoutFolderMark(name)));

  function place(files: File[], isUtf8 = false) {
    if (work.job.id !== id) return;
    work.editJob((job) => ({
      ...job,
      recipe: isUtf8 ? withOptions(job.recipe, { encoding: undefined }) : job.recipe,
      input: { ...job.input, tab: 'files', files: placing === 'add' ? kept(job.input.files).concat(files) : files },
    }));
    view.screen = 'build';
  }

  if (!recipe.encoding) return arrivals.receive(data, place);
  // Any of the files may be the one that reads differently, so the question waits for them all.
  const [files, { askEncoding }] = await Promise.all([originals.take(data, bundledIfMany), import('./questions')]);
  const answer = await askEncoding(project, files, recipe.encoding, placing === 'add' && input.files.length > 0);
  if (answer) place(files, answer.isUtf8);
}

function namesInBoth(present: Member[], added: Member[]): Set<string> {
  const namesOf = (files: Member[]) => files.map(({ name }) => withoutFolderMark(name));
  const taken = new Set(namesOf(present));
  return new Set(namesOf(added).filter((name) => taken.has(name)));
}

async function withoutOwnFiles(project: Project, given: File[]): Promise<File[]> {
  const { openOwnFile } = await import('../project/actions');
  const data: File[] = [];
  for (const file of given) if (!(await openOwnFile(project, file))) data.push(file);
  return data;
}

export async function receiveDrop(project: Project, transfer: DataTransfer, placing: Placing): Promise<void> {
  if (hasFolder(transfer)) await receiveFolder(project, droppedFiles(transfer), placing);
  else await receiveFiles(project, [...transfer.files], placing, listerOf(transfer));
}

export async function chooseAndReceiveFiles(project: Project, placing: Placing): Promise<void> {
  project.view.expectsInput = true;
  await receiveFiles(project, await chooseFiles({ multiple: true }), placing);
}

export async function chooseAndReceiveFolder(project: Project, placing: Placing): Promise<void> {
  project.view.expectsInput = true;
  const options = { multiple: true, webkitdirectory: true };
  const files = await chooseFiles(options);
  if (files.length > 0) await receiveFolder(project, Promise.resolve(chosenFolder(files)), placing);
}

/** A folder that cannot be listed to its end is not taken at all, as a part of it would pass for the whole. */
async function receiveFolder(project: Project, listing: Promise<ListedFile[]>, placing: Placing): Promise<void> {
  const telling = setInterval(() => toast(t.shell.drop.listing), SAY_SO_EVERY_MS);
  const files = await listing.catch(() => undefined);
  clearInterval(telling);
  const warn = (message: string) => toast(message, { tone: 'warning' });
  if (!files?.length) return warn(files ? t.shell.drop.emptyFolder : t.shell.drop.unreadableFolder);
  await receiveData(await project.workspace.whenOpen(), files, placing).catch((error) =>
    error instanceof DOMException ? warn(t.shell.drop.unreadableFolder) : toastError(error),
  );
}

export function receiveClipboard(project: Project, clipboard: DataTransfer): Promise<void> {
  const text = clipboard.getData('text/plain');
  return clipboard.files.length > 0 && !text
    ? receiveFiles(project, [...clipboard.files], 'replace')
    : receiveText(project, text);
}

/** Takes text as the whole input. A URL or a curl command fills in the REST tab, and sends nothing. */
export async function receiveText(project: Project, text: string): Promise<void> {
  if (looksLikeRequest(text)) await receiveRequest(project, text);
  else if (/\S/.test(text)) await receiveEdit(project, text);
}

/** Takes the Paste tab's new text. A command in it may hold a token, so it goes to the REST tab and is never saved. */
export async function receiveEdit(project: Project, edited: string, coalesceKey?: string): Promise<void> {
  const { work } = project;
  const found = findCommand(edited);
  const text = found?.rest ?? edited;
  if (text.length > MOST_EDITABLE_CHARACTERS) {
    work.editInput({ tab: 'files', files: [textFile(text, 'pasted.json')] });
    toast(t.shell.paste.keptAsFile);
  } else {
    work.editInput({ tab: 'paste', text }, coalesceKey);
  }
  if (!found) return;
  await receiveRequest(project, found.command);
  toast(t.shell.paste.commandMoved);
}

export async function receiveRequest(project: Project, text: string): Promise<void> {
  (await import('../rest/actions')).importRequest(project, text);
}

/** The byte order mark declares UTF-8, whatever encoding the recipe names for other files. */
export function textFile(text: string, name: string): File {
  return new File([text.startsWith('\uFEFF') ? '' : '\uFEFF', text], name);
}
