/**
 * What some of an input's records have in the place of something that a recipe reads. An optional field may give way to
 * another, so the less alike two names are, the more else must show that they are one field.
 */
import { kindOf } from '../input/csv/layout';
import type { Input } from '../json/input';
import { formatPath, startsWith } from '../path/format';
import { childStep, isPlural, namesOfStep, type Step } from '../path/steps';
import { failWithFix, problem, ProblemError } from '../problem/problem';
import { freeColumnNames } from '../recipe/edit/columns';
import { withChanges } from '../recipe/edit/fix';
import { bareName, changePaths, steeringPaths } from '../recipe/edit/header-names';
import { nameFrom } from '../recipe/edit/names';
import { keysOf, rulePath } from '../recipe/edit/steps';
import { formulaName, OWN_VALUE, replaceReferences } from '../recipe/formula-references';
import { fullSteps, rowsSteps } from '../recipe/rows-path';
import type { ColumnRule, Recipe } from '../recipe/schema';
import { findMistakes } from '../recipe/validate';
import { areAlike, leaveEmpty, refuseRenames, stepTo, structureOf, unreadTest, wraps, type Rename } from './drift';
import { reach } from './reach';
import { nothing, opened, shapeOf, type Structure } from './structure';

type Steps = readonly Step[];

/** A field that says why a record has no value, and is not that value. */
const TELLS_OF_GAP = /err|fail|reason|message|msg|warn|status|note|comment/i;
/** So many fields have one of these in their name that it shows no kinship. */
const COMMON_WORD = /^(id|name|type|url|key|value|date|time|text|code|status|data|count)$/i;

/** What may have changed in a table's records. */
export interface Suspects {
  /** The table's index in the recipe. */
  table: number;
  /** The member names that no rule reads, and that the last run did not meet. */
  newNames: string[];
  /** The columns that some records lack. */
  columns: Lacked[];
}

export interface Lacked {
  column: number;
  /** Each row had it last time. */
  wasFilled: boolean;
  /** Some rows had it last time, and none has in this run. */
  isGone: boolean;
  /** The rows that lack it are all at the input's start, or all at its end. */
  isOneGap: boolean;
}

type Suspect = Lacked & { steps: Steps };

/** Stops if some records have a new field in place of one that is read. */
export async function refusePartialDrift(input: Input, recipe: Recipe, all: Suspects[]): Promise<void> {
  const structure = await structureOf(input, recipe);
  const unread = unreadTest(structure, recipe);
  for (const suspects of all) {
    const changes = new Changes(structure, unread, recipe, suspects, input.name);
    changes.refuseRespelling();
    changes.refuseRenames();
    changes.refuseMoves();
    changes.refuseErrors();
  }
}

/** Compares one table's paths with an input's structure. */
class Changes {
  readonly #structure: Structure;
  readonly #unread: ReturnType<typeof unreadTest>;
  readonly #recipe: Recipe;
  readonly #index: number;
  readonly #rows: Steps;
  readonly #newNames: string[];
  readonly #suspects: Suspect[];
  readonly #source: string;

  constructor(
    structure: Structure,
    unread: ReturnType<typeof unreadTest>,
    recipe: Recipe,
    { table, newNames, columns }: Suspects,
    source: string,
  ) {
    [this.#structure, this.#unread, this.#recipe, this.#source] = [structure, unread, recipe, source];
    [this.#index, this.#newNames, this.#rows] = [table, newNames, rowsSteps(recipe.tables[table])];
    const rules = recipe.tables[table].columns ?? [];
    this.#suspects = columns.map((about) => ({
      ...about,
      steps: fullSteps(rules[about.column].path as string, this.#rows),
    }));
  }

  /** `Children` for the `children` of `recurse`, and likewise in a test or a dynamic rule. */
  refuseRespelling(): void {
    const recipe = this.#recipe;
    const table = recipe.tables[this.#index];
    for (const steps of steeringPaths(table)) {
      for (let at = this.#rows.length; at < steps.length; at++) {
        // A dynamic rule may read the new name too, which does not mend this path.
        const { old, standIns, had } = this.#gapAt(steps, at, () => true);
        const found = standIns.find((name) => bareName(name) === bareName(old));
        if (found === undefined) continue;
        const start = steps.slice(0, at + 1);
        const readBy = (names: string[]) =>
          changePaths(
            recipe,
            recipe.tables.filter(({ query }) => query === undefined),
            (path) => (startsWith(path, start) ? path.with(at, stepTo(names)) : path),
          );
        const changes = readBy(had > 0 ? [old, found] : [found]);
        // Not every option takes a choice of names.
        const isValid = findMistakes(withChanges(recipe, changes)).length === 0 && (had === 0 || at < steps.length - 1);
        const fix = { label: problem('fixReadRenamed', { missing: [old], unread: [found] }), changes };
        const stopped = problem('nameRespelt', {
          source: this.#source,
          table: table.name,
          missing: [old],
          unread: [found],
        });
        throw new ProblemError({ ...stopped, ...(isValid && { fix }) });
      }
    }
  }

  /** `unitPrice` or `cost` for `price`. */
  refuseRenames(): void {
    const renames = this.#suspects.flatMap((suspect) =>
      suspect.steps.flatMap((_, at) => this.#renameAt(suspect, at)).slice(0, 1),
    );
    const gone = { table: this.#index, columns: renames.map(({ column }) => column), hasOtherRows: true };
    refuseRenames('fieldPartlyRenamed', renames, this.#source, this.#recipe, gone);
  }

  /** `details.price` for `price`; `city` or `to_city` for `to.city`. */
  refuseMoves(): void {
    const rows = this.#rows;
    const namesOf = (path: Steps) => keysOf(path.slice(rows.length)).map((key) => bareName(String(key)));
    const isOneValue = (path: Steps) => startsWith(path, rows) && !path.slice(rows.length).some(isPlural);
    // A column may read a whole object, so what holds an unread field is a candidate too.
    const places = this.#unread.fields.flatMap((field) => field.map((_, at) => field.slice(0, field.length - at)));
    const moves = this.#suspects.flatMap(({ column, steps, wasFilled, isOneGap }) => {
      const lacking = this.#countAt(rows) - this.#countAt(steps);
      if (!wasFilled || !isOneGap || lacking < 2 || !isOneValue(steps)) return [];
      // A name that the rules have elsewhere is never reported as new.
      const hasLeftObject = this.#countAt(steps.slice(0, -1)) === this.#countAt(steps) && namesOf(steps).length > 1;
      const isNew = (to: Steps) =>
        keysOf(to.slice(rows.length)).some((key) => this.#newNames.includes(String(key))) ||
        (hasLeftObject && to.length < steps.length && !COMMON_WORD.test(namesOf(to).join('')));
      const isNamesake = (to: Steps) =>
        namesOf(to).at(-1) === namesOf(steps).at(-1) || namesOf(to).join('') === namesOf(steps).join('');
      const to = places.find(
        (to) => isOneValue(to) && isNew(to) && isNamesake(to) && this.#countAt(to) === lacking && this.#fits(steps, to),
      );
      return to
        ? {
            column,
            to,
            kinds: [steps, to]
              .flatMap((path) => reach(this.#structure, path))
              .flatMap(({ kinds }) => Object.keys(kinds)),
          }
        : [];
    });
    if (moves.length > 0) stopAtMoves(moves, this.#source, this.#recipe, this.#index);
  }

  /** `{"error": "Too many requests"}` among the records, as a script that saves replies leaves it. */
  refuseErrors(): void {
    const table = this.#recipe.tables[this.#index];
    const rows = this.#rows;
    const name = this.#newNames.find(
      (each) => /^errors?$/i.test(each) && this.#countAt([...rows, childStep(each)]) > 0,
    );
    const filled = this.#suspects.filter(({ wasFilled }) => wasFilled);
    const read = (table.columns ?? []).filter(({ path }) => path !== undefined);
    // A record that has any value of its own is one, whatever went wrong with it.
    if (!name || filled.length === 0 || this.#suspects.length < read.length) return;
    const errors = this.#countAt([...rows, childStep(name)]);
    if (filled.some(({ steps }) => this.#countAt(steps) + errors > this.#countAt(rows))) return;
    const path = formatPath({ root: '@', steps: [childStep(name)] });
    const at = ['tables', this.#index];
    const where = table.where === undefined ? `!${path}` : `(${table.where}) && !${path}`;
    const column = {
      at: [...at, 'columns', table.columns?.length ?? 0],
      value: { name: freeColumnNames(table).claim(name), path },
    };
    failWithFix(problem('errorsAmongRecords', { source: this.#source, table: table.name, name, count: errors }), {
      label: problem('fixSkipErrors'),
      changes: [{ at: [...at, 'where'], value: where }],
      once: true,
      or: { label: problem('fixAddColumn', { path }), changes: [column] },
    });
  }

  #renameAt(suspect: Suspect, at: number): Rename | [] {
    const { column, steps, wasFilled, isGone } = suspect;
    const { old, standIns, had, lacking } = this.#gapAt(steps, at);
    const by = (name: string, path = steps) => path.with(at, childStep(name));
    const isList = at < this.#rows.length;
    const holdsRows = (name: string) =>
      2 * this.#suspects.filter((each) => this.#fits(each.steps, by(name, each.steps))).length > this.#suspects.length;
    const holding = standIns.filter(
      (name) => this.#countAt(by(name)) > 0 && (isList || !wraps(this.#structure, steps, at, name)),
    );
    // Where no record has the old name of a filled column, `refuseDrift` has judged already.
    const fitting = holding.filter(
      (name) => had > 0 && (isList ? holdsRows(name) : wasFilled && this.#fits(steps, by(name))),
    );
    const inEachGap = fitting.filter((name) => lacking > 1 && this.#countAt(by(name).slice(0, at + 1)) === lacking);
    const extendsOld = (name: string) =>
      isGone && !isList && !COMMON_WORD.test(old) && areAlike(name, old) && name.length > old.length;
    const renamed =
      holding.find((name) => bareName(name) === bareName(old)) ??
      fitting.find((name) => areAlike(name, old)) ??
      holding.find(extendsOld) ??
      this.#counterpart(suspect, at, inEachGap);
    return renamed === undefined ? [] : { column, steps, at, old, renamed };
  }

  /** Of new names that are unlike the old one. An exporter changes once, while records of another kind come here and there. */
  #counterpart(suspect: Suspect, at: number, names: string[]): string | undefined {
    const { steps, isOneGap } = suspect;
    if (at < this.#rows.length) return names.length === 1 ? names[0] : undefined;
    const candidates = names.filter((name) => isOneGap && !TELLS_OF_GAP.test(name));
    if (candidates.length === 0) return undefined;
    const isRival = (other: Suspect) =>
      other.wasFilled &&
      other.isOneGap &&
      other.steps.length === steps.length &&
      startsWith(other.steps, steps.slice(0, at)) &&
      this.#fits(steps, other.steps);
    const rivals = at < steps.length - 1 ? [suspect] : this.#suspects.filter(isRival);
    return candidates.length === rivals.length ? candidates[rivals.indexOf(suspect)] : undefined;
  }

  /** How many objects have the member at a step, how many lack it, and the new members that just those could have. */
  #gapAt(steps: Steps, at: number, isFree = this.#unread.isUnread) {
    const [old] = namesOfStep(steps[at]);
    const { kinds, members = [] } = opened(reach(this.#structure, steps.slice(0, at))[0] ?? nothing());
    const had = this.#countAt(steps.slice(0, at + 1));
    const lacking = old === undefined ? 0 : (kinds.object ?? 0) - had;
    const standIns = [...members].flatMap(([name, member]) =>
      member.count <= lacking && this.#newNames.includes(name) && isFree(member) ? name : [],
    );
    return { old, had, lacking, standIns };
  }

  #countAt(steps: Steps): number {
    return reach(this.#structure, steps).reduce((sum, { count }) => sum + count, 0);
  }

  /** Whether there are values at `others`, of the kind of any at `steps`. */
  #fits(steps: Steps, others: Steps): boolean {
    const [[place], [other]] = [steps, others].map((path) => reach(this.#structure, path));
    return other !== undefined && (place === undefined || kindOfValues(place) === kindOfValues(other));
  }
}

/** `19.99` and `"19.99"` are of one kind. */
function kindOfValues(place: Structure): string {
  return shapeOf(place) === 'scalar' ? (kindOf(place.example?.replace(/^"|"$/g, '') ?? '') ?? 'text') : shapeOf(place);
}

/** A column's field that some records have at another place, and the kinds of its values at both. */
interface Move {
  column: number;
  to: Steps;
  kinds: string[];
}

/** A formula gets `true` as 1 and `1.50` as 1.5, which some types would then store otherwise than they do now. */
function mayGainFormula({ formula, type = 'auto' }: ColumnRule, kinds: string[]): boolean {
  const keepsDigits = ['text', 'json', 'decimal'].includes(type);
  const isAltered = (kind: string) =>
    kind === 'boolean' ? type !== kind : keepsDigits && ['integer', 'real'].includes(kind);
  return formula !== undefined || !kinds.some(isAltered);
}

/**
 * One path cannot lead to two depths, so the new place gets a column. If that alters no value, the old column takes
 * the new one's where it has none.
 */
function stopAtMoves(moves: Move[], source: string, recipe: Recipe, index: number): never {
  const table = recipe.tables[index];
  const { columns = [] } = table;
  const rows = rowsSteps(table);
  const names = freeColumnNames(table);
  const merges = moves.every(({ column, kinds }) => mayGainFormula(columns[column], kinds));
  const both = columns.flatMap((rule, at): ColumnRule | ColumnRule[] => {
    const to = moves.find(({ column }) => column === at)?.to;
    if (!to) return rule;
    const added = { name: names.claim(nameFrom(keysOf(to.slice(rows.length)))), path: rulePath(to, rows) };
    if (!merges)
      return [
        { ...rule, missing: 'null' },
        { ...rule, ...added },
      ];
    const either = `coalesce(value, ${formulaName(added.name)})`;
    const formula = replaceReferences(columns, at, ({ column, text }) => (column === OWN_VALUE ? either : text));
    // A formula sees only earlier columns.
    return [added, { ...rule, missing: 'null', formula: formula || either }];
  });
  const missing = moves.map(({ column }) => columns[column].path as string);
  const unread = moves.map(({ to }) => rulePath(to, rows));
  return failWithFix(problem('fieldPartlyRenamed', { source, table: table.name, missing, unread }), {
    label: merges
      ? problem('fixReadRenamed', { missing, unread })
      : problem('fixAddColumn', { path: unread.join(', ') }),
    changes: [{ at: ['tables', index, 'columns'], value: both }],
    or: leaveEmpty({ table: index, columns: moves.map(({ column }) => column) }, missing),
  });
}
