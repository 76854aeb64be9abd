import { SvelteMap } from 'svelte/reactivity';
import type { ScriptOutcome } from '../../../database/explore/explorer';
import type { Link } from '../../../database/explore/tables';
import { problemOf } from '../../../problem/problem';
import { ProjectPart } from '../../../project/part';
import { nameFrom } from '../../../recipe/edit/names';
import { addQueryTable } from '../../../recipe/edit/tables';
import { tokensOf, type Span } from '../../../sql/lexer';
import { selectFault } from '../../../sql/select';
import type { SavedQuery } from '../../../storage/contents';
import { freshId } from '../../../task/ids';
import { toast, toastError } from '../../controls/toast.svelte';
import { t, word } from '../../strings';
import { Activity } from '../state/activity.svelte';
import { Browser } from '../state/browser.svelte';
import { Navigation } from '../state/navigation.svelte';

interface QueryOutcome extends ScriptOutcome {
  milliseconds: number;
  /** The editor's text at the time, in which a failure's span lies. */
  text: string;
  browser?: Browser;
}

/** The SQL editor's tabs, which are the project's saved queries, and what came of running each. */
export class Queries extends ProjectPart {
  /** The id of the query that is running. */
  runningId = $state<string>();
  /** Types at the editor's cursor, while the editor is on screen. */
  insert?: (text: string) => void;
  #chosenId = $state<string>();
  /** The id of the tab that a project with no queries shows. It is saved once it is typed in. */
  #blankId = $state(freshId());
  readonly #outcomes = new SvelteMap<string, QueryOutcome>();

  readonly tabs: SavedQuery[] = $derived(
    this.project.savedQueries.length > 0
      ? this.project.savedQueries
      : [{ id: this.#blankId, name: t.explore.sql.numbered(1), sql: '' }],
  );
  readonly current = $derived(this.tabs.find(({ id }) => id === this.#chosenId) ?? this.tabs[0]);
  readonly outcome = $derived(this.#outcomes.get(this.current.id));

  choose(id: string): void {
    this.#chosenId = id;
    this.project.part(Navigation).showSql();
  }

  edit(change: Partial<SavedQuery>): void {
    const { current } = this;
    this.project.savedQueries = this.tabs.map((tab) => (tab === current ? { ...tab, ...change } : tab));
  }

  add(sql = '', name = this.#freeName()): void {
    const id = freshId();
    this.project.savedQueries = [...this.tabs, { id, name, sql }];
    this.choose(id);
  }

  /** Shows some SQL without writing over any: in the tab that has it, in the present one if it is empty, or in a new one. */
  open(sql: string, name?: string): void {
    const holder = this.tabs.find((tab) => tab.sql.trim() === sql);
    if (!holder && this.current.sql.trim()) return this.add(sql, name);
    if (!holder) this.edit({ sql, name: name ?? this.current.name });
    this.choose((holder ?? this.current).id);
  }

  /** The text goes to the history, so that nothing typed is lost. */
  close(): void {
    const { current, tabs } = this;
    const others = tabs.filter((tab) => tab !== current);
    if (current.sql.trim()) this.project.addToHistory(current.sql.trim());
    this.#chosenId = others[Math.max(0, tabs.indexOf(current) - 1)]?.id;
    this.#blankId = freshId();
    this.project.savedQueries = others;
    if (this.#outcomes.delete(current.id)) this.project.callDatabase('dropResult', current.id).catch(toastError);
  }

  /** Runs the selected part of the text, or else all of it. */
  async run(selection?: Span): Promise<void> {
    const { id, name, sql: text } = this.current;
    const part = selection && selection.to > selection.from ? selection : { from: 0, to: text.length };
    const script = text.slice(part.from, part.to);
    if (this.runningId || script.trim() === '') return;
    this.project.addToHistory(script.trim());
    this.runningId = id;
    this.#outcomes.delete(id);
    const started = performance.now();
    const outcome = await this.project
      .part(Activity)
      .call('runScript', { script, tab: id })
      .catch((error): ScriptOutcome => ({ statements: 0, changes: 0, failure: { problem: problemOf(error) } }));
    const { result, failure } = outcome;
    if (failure?.span) failure.span = { from: part.from + failure.span.from, to: part.from + failure.span.to };
    const browser = result && new Browser(this.project, name, result, result.columns);
    this.#outcomes.set(id, { ...outcome, text, browser, milliseconds: performance.now() - started });
    this.runningId = undefined;
  }

  async join(link: Link): Promise<void> {
    try {
      this.open(await this.project.callDatabase('joinQuery', link), t.explore.sql.joined(link.child));
      await this.run();
    } catch (error) {
      toastError(error);
    }
  }

  addToRecipe(): void {
    const { name, sql } = this.current;
    const { work, view } = this.project;
    const fault = selectFault(sql);
    if (fault) return toast(word(fault), { tone: 'danger' });
    const { recipe, table } = addQueryTable(
      work.recipe,
      sql.slice(0, tokensOf(sql).at(-1)?.to).trim(),
      nameFrom([name], 'query'),
    );
    work.editRecipe(() => recipe);
    view.tableIndex = table;
    const action = { label: t.explore.goToBuild, onclick: () => (view.screen = 'build') };
    toast(t.explore.sql.added(recipe.tables[table].name), { tone: 'success', action });
  }

  #freeName(): string {
    for (let number = this.tabs.length + 1; ; number++) {
      const name = t.explore.sql.numbered(number);
      if (!this.tabs.some((tab) => tab.name === name)) return name;
    }
  }
}
