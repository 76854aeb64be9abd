import { expect, test, vi } from 'vitest';
import { bundled, listed, unbundled } from '../../../src/input/bundle';
import { readInputs } from '../../../src/input/read';
import { arrayOf } from '../../../src/json/input';
import { addJob } from '../../../src/project/job-edits';
import { Originals } from '../../../src/project/originals';
import { projectFile, readProjectFile } from '../../../src/storage/project-file';
import { newBrowser } from './browser';

const numbered = (count: number) => Array.from({ length: count }, (_, id) => new File([`{"id":${id}}`], `${id}.json`));

/** What the engine makes of the files: each input's name and text, and the notices. */
async function read(files: Blob[]) {
  const found: unknown[] = [];
  for await (const { name, bytes, format } of readInputs(files, {}, { onNotice: (notice) => found.push(notice) }))
    found.push([name, format, new TextDecoder().decode(await arrayOf(bytes))]);
  return found;
}

async function drop(tab, files) {
  const placed = vi.fn((files) => tab.project.work.editInput({ tab: 'files', files }));
  const arrival = tab.project.arrivals.receive(files, placed).catch((error) => error);
  await vi.waitUntil(() => placed.mock.calls.length > 0, { interval: 1 });
  return { arrival };
}

/** A file that the browser gives only when it is told to. */
function late(file: File) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  return { release, name: file.name, open: () => released.then(listed(file).open) };
}

const IDS = { version: 1, tables: [{ name: 't', rows: '$', columns: [{ name: 'id', path: '@.id' }] }] };

test.each(['', 'folder/'])('bundles read as the files in them do, with names that start "%s"', async (folder) => {
  const odd = [
    new File(['a,b\n1,2'], `${folder}表 "1".csv`),
    new File([JSON.stringify(['x'.repeat(100_000)])], `${folder}large.json`),
    new File([], `${folder}empty.json`),
    new File(['\uFEFF[1]'], `${folder}marked`),
    new File(['picture'], `${folder}a.png`),
    new File(['some words'], `${folder}notes.txt`),
    new File(['[2]'], '0.json'),
  ];
  const files = numbered(450).toSpliced(210, 0, ...odd);
  const bundles = await bundled(files.map(listed));
  expect(bundles.length).toBe(5);
  expect(await read(bundles)).toEqual(await read(files));
  expect(await read(await bundled(bundles.map(listed)))).toEqual(await read(files));
});

test.each([0, 1, 199, 200, 201])('file %i of bundles is replaced or removed', async (position) => {
  const [files, other] = [numbered(202), new File(['[]'], 'other.json')];
  const originals = new Originals();
  const bundles = await originals.take(files.map(listed), bundled);
  expect(await read(originals.replace(bundles, position, other))).toEqual(await read(files.with(position, other)));
  const isUnwanted = (_, at) => at === position || at % 7 === 3;
  const rest = originals.without(bundles, isUnwanted);
  expect(await read(rest)).toEqual(await read(files.filter((file, at) => !isUnwanted(file, at))));
  expect(rest.every((file) => originals.has(file))).toBe(true);
});

test('a run and a save wait for the last file, and a reload, an undo and a project file keep all', async () => {
  let tab = await newBrowser()();
  const last = late(new File(['{"id":300,"late":true}'], 'last.json'));
  await drop(tab, [...numbered(300).map(listed), last]);
  await vi.waitUntil(() => tab.project.preview.table?.rows.length);
  tab.project.work.editJob((job) => ({ ...job, name: 'renamed' }));
  const [running, saving] = [tab.run(), tab.project.save()];
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect([tab.project.isSaved, tab.project.runs.last]).toEqual([false, undefined]);
  last.release();
  await saving;
  expect(Object.values((await running).tables)).toMatchObject([{ inserted: 301 }]);
  expect(tab.project.work.recipe.tables[0].columns.map(({ name }) => name)).toContain('late');

  const { files } = tab.project.work.input;
  tab.project.work.undo();
  expect(tab.project.work.input.files).toBe(files);
  tab.project.work.redo();
  tab = await tab.reload();
  expect(await read(tab.project.work.input.files)).toEqual(await read(files));
  const download = new File([await projectFile(await tab.project.copy())], 'many.rowsmith');
  const { contents } = await readProjectFile(download);
  expect(unbundled(contents.work.jobs[0].input.files)).toHaveLength(301);
  expect(await read(contents.work.jobs[0].input.files)).toEqual(await read(files));
});

test('Run all waits for the files of a recipe that is not on screen', async () => {
  const tab = await newBrowser()();
  const { work, runs } = tab.project;
  work.editRecipe(() => IDS);
  await drop(tab, numbered(300).map(listed));
  work.edit(addJob);
  await tab.paste([{ other: 1 }]);
  await runs.runAll();
  expect(runs.announced.runs.map(({ report }) => report.status)).toEqual(['done', 'done']);
  expect(await tab.rows('select count(distinct id) from t')).toEqual([[300]]);
});

test('the files of a folder that cannot be opened to its end never pass for the whole', async () => {
  let tab = await newBrowser()();
  tab.project.work.editRecipe(() => IDS);
  const gone = { name: 'gone.json', open: () => Promise.reject(new DOMException('', 'NotFoundError')) };
  const { arrival } = await drop(tab, [...numbered(150).map(listed), gone]);
  expect((await tab.run()).status).toBe('failed');
  expect((await arrival).name).toBe('NotFoundError');
  tab = await tab.reload();
  await expect(read(tab.project.work.input.files)).rejects.toThrow('unreadableFile');
});

/** A file on a disk. As in a browser, what was opened of it cannot be read once it has been written or deleted. */
function onDisk(name: string, text: string | undefined, { isDropped = true } = {}) {
  let opened: File | undefined;
  const refuse = (file: File | undefined, why: string) =>
    file && Object.assign(file, { slice: () => ({ arrayBuffer: () => Promise.reject(new DOMException('', why)) }) });
  return {
    name,
    open: async () => ({ name, bytes: (opened = isDropped || !opened ? new File([text], name) : opened) }),
    write: (newText: string) => ((text = newText), refuse(opened, 'NotReadableError')),
    remove: () => refuse(opened, 'NotFoundError'),
  };
}

test('a run reads a dropped file again once it has changed, and says when it can only use a copy', async () => {
  let tab = await newBrowser()();
  tab.project.work.editRecipe(() => IDS);
  const [edited, deleted] = [onDisk('a.json', '{"id":1}'), onDisk('b.json', '{"id":2}')];
  await drop(tab, [edited, deleted]);
  await tab.project.save();
  edited.write('{"id":10}');
  await tab.run();
  expect([await tab.rows('select id from t'), tab.project.runs.last.isFromCopies]).toEqual([[[10], [2]], false]);
  deleted.remove();
  await tab.run();
  expect([await tab.rows('select id from t'), tab.project.runs.last.isFromCopies]).toEqual([[[10], [2]], true]);
  expect(tab.notices).toEqual(['readAgain', 'goneFromDisk']);
  tab = await tab.reload();
  await tab.run();
  expect([await tab.rows('select id from t'), tab.project.runs.last.isFromCopies]).toEqual([[[10], [2]], true]);
});

test('a changed file that cannot be opened again stops a run, also after a download, until its copy is asked for', async () => {
  const tab = await newBrowser()();
  const { work, runs } = tab.project;
  work.editRecipe(() => IDS);
  const chosen = onDisk('a.json', '{"id":1}', { isDropped: false });
  await drop(tab, [chosen]);
  await tab.project.save();
  chosen.write('{"id":10}');
  await tab.project.copy();
  expect((await tab.run()).error).toMatchObject({ code: 'changedOnDisk', details: { names: ['a.json'] } });
  await runs.again(runs.last, { useCopies: true });
  expect([await tab.rows('select id from t'), runs.last.isFromCopies]).toEqual([[[1]], true]);
});
