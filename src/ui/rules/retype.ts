import type { SpellingTrial, SpeltType } from '../../extract/types/spellings';
import type { Project } from '../../project/project.svelte';
import { isNumberType } from '../../recipe/check-column';
import { cleanColumn, cleanColumns, isYesOrNo, likelyType, sharedUnit, withoutUnit } from '../../recipe/edit/clean';
import { changeColumns, takesOption } from '../../recipe/edit/columns';
import type { ColumnType } from '../../recipe/schema';
import { toast, toastWhile } from '../controls/toast.svelte';
import { t } from '../strings/build';
import { ColumnEditor } from './column-editor.svelte';
import { editTable } from './editing';
import { cellsOf, shownText } from './preview-values';

/** `number` and `time` leave the exact type to the column's values. */
export type WantedType = ColumnType | 'number' | 'time';

/** Gives columns a type. For numbers and dates the spellings are tried first, and the person is asked if in doubt. */
export function retype(project: Project, indexes: number[], wanted: WantedType): void {
  if (wanted === 'number' || wanted === 'time' || takesOption(wanted, 'format')) {
    project.work.expect(toastWhile(t.cleaning.trying(indexes.length), readAs(project, indexes, wanted as Reading)));
  } else {
    const { columns } = project.part(ColumnEditor);
    const saysYesOrNo = (index: number) => cellsOf(project, columns[index].name).map(shownText).some(isYesOrNo);
    const worded = wanted === 'boolean' ? indexes.filter(saysYesOrNo) : [];
    const type = wanted === 'auto' ? undefined : wanted;
    editTable(project, (table) => changeColumns(cleanColumns(table, worded, { kind: 'yesNo' }), indexes, { type }));
  }
}

type Reading = SpeltType | 'number' | 'time';

async function readAs(project: Project, indexes: number[], wanted: Reading): Promise<void> {
  const { work, view } = project;
  const editor = project.part(ColumnEditor);
  const [jobId, tableIndex] = [work.job.id, view.tableIndex];
  const isStillShown = () => work.job.id === jobId && view.tableIndex === tableIndex;
  const trials = [];
  for (const name of indexes.map((index) => editor.columns[index].name)) {
    if (!isStillShown() || !editor.indexByName.has(name)) continue;
    const isNumber = wanted === 'number' || (wanted !== 'time' && isNumberType(wanted));
    const unit = isNumber ? sharedUnit(cellsOf(project, name).map(shownText)) : undefined;
    if (unit) {
      editTable(project, (table) => cleanColumn(table, editor.indexByName.get(name) as number, withoutUnit(unit)));
      toast(t.cleaning.droppedUnit(name, unit));
    }
    trials.push({ name, ...(await tryColumn(project, name, wanted)) });
  }
  if (!isStillShown()) return;

  const settled: { index: number; options: Parameters<typeof changeColumns>[2] }[] = [];
  const unhelped: string[] = [];
  for (const { name, type, trial } of trials) {
    const index = editor.indexByName.get(name);
    if (index === undefined) continue;
    const [best, ...others] = trial?.spellings ?? [];
    if (trial && others.length > 0) {
      editor.ask({ kind: 'spelling', index, trial });
      continue;
    }
    // What the one best spelling cannot read shows as dirty in the preview, with its fixes.
    settled.push({ index, options: best?.options ?? { type } });
    const { type: had, format } = editor.columns[index];
    if (had === type && format === best?.options.format && trial && trial.outcome !== 'fits') unhelped.push(name);
  }
  if (unhelped.length === 1) toast(t.cleaning.noBetterFormat(unhelped[0]));
  if (unhelped.length > 1) toast(t.cleaning.noBetterFormats(unhelped.length));
  editTable(project, (table) =>
    settled.reduce((edited, { index, options }) => cleanColumn(edited, index, { kind: 'read', options }), table),
  );
}

/** There is no `trial` where none is needed, or where the rules have a mistake. The type is then set as it is. */
async function tryColumn(
  project: Project,
  name: string,
  wanted: Reading,
): Promise<{ type: SpeltType; trial?: SpellingTrial }> {
  const { work, view, sample } = project;
  const { columns, indexByName, previewed } = project.part(ColumnEditor);
  const column = indexByName.get(name) as number;
  const { type: found, isEmpty } = previewed.get(name) ?? {};
  const texts = cellsOf(project, name).map(shownText);
  const likely = wanted === 'number' || wanted === 'time' ? likelyType(wanted, texts) : wanted;
  // The rows on screen are only the first of the sample, and a fraction may come after them.
  const type = wanted === 'number' && found === 'real' ? 'decimal' : likely;
  // Each trial reads the sample again, which for hundreds of columns is worth sparing where there is no text.
  if (isEmpty || (isNumberType(type) && !columns[column].type && (found === 'integer' || found === 'real'))) {
    return { type };
  }
  const request = { recipe: work.recipe, table: view.tableIndex, inputs: sample.inputs, column };
  return { type, trial: await project.callSample('tryColumnType', { ...request, type }).catch(() => undefined) };
}
