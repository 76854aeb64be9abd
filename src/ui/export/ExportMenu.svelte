<script lang="ts">
  import Boxes from '@lucide/svelte/icons/boxes';
  import Database from '@lucide/svelte/icons/database';
  import Download from '@lucide/svelte/icons/download';
  import FileCode from '@lucide/svelte/icons/file-code';
  import FileText from '@lucide/svelte/icons/file-text';
  import Sheet from '@lucide/svelte/icons/sheet';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import Terminal from '@lucide/svelte/icons/terminal';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { onMount } from 'svelte';
  import type { Format } from '../../export/request';
  import { foldName } from '../../recipe/names';
  import { createLatest } from '../../task/pacing';
  import { useProject } from '../context';
  import type { MenuItem } from '../controls/action';
  import Lazy from '../controls/Lazy.svelte';
  import Menu from '../controls/Menu.svelte';
  import { toastError } from '../controls/toast.svelte';
  import { t } from '../strings';
  import { FIRST_CHOICES, labelOf, type Subject } from './choices';
  import { Exporter } from './exporter.svelte';

  const project = useProject();
  const { work, view, runs, callDatabase, onDatabaseChange } = project;
  const exporter = project.part(Exporter);

  onMount(() => {
    const whenFree = createLatest();
    const list = async () => {
      exporter.exportable = await callDatabase('exportable', undefined).catch(() => exporter.exportable);
    };
    whenFree(list);
    return onDatabaseChange(() => whenFree(list));
  });

  /** The rows on screen, or else the first table. */
  const subject: Subject | undefined = $derived.by(() => {
    const names = [...exporter.exportable.tables, ...exporter.exportable.views];
    const shown = foldName(view.table?.name ?? '');
    const table = names.find((name) => foldName(name) === shown) ?? names.at(0);
    return exporter.onScreen ?? (table === undefined ? undefined : { table });
  });
  const label = $derived(subject && labelOf(subject));
  const hasRecipe = $derived(work.recipe.tables.length > 0);
  const hasTables = $derived(exporter.exportable.tables.length > 0);

  function quick(format: Format, allTables: boolean) {
    function onclick() {
      exporter.choose({ ...FIRST_CHOICES, format, subject, allTables });
      void exporter.start('download');
    }
    return { label: t.export.formats[format], disabled: !subject, onclick };
  }

  function openDialog() {
    if (subject?.listing) return exporter.open(subject);
    exporter.choose({ subject, allTables: true });
    exporter.isOpen = true;
  }

  let isCompiling = $state(false);
  const openCompiler = () => void (isCompiling = true);

  const copyCommand = () => import('./command').then(({ copyRunCommand }) => copyRunCommand(project), toastError);

  const runFirst: MenuItem[] = $derived([
    {
      label: t.export.runFirst,
      description: t.export.outdated,
      icon: TriangleAlert,
      disabled: !runs.canRun,
      onclick: () => runs.run(work.job),
    },
    'separator',
  ]);
  const items: MenuItem[] = $derived([
    ...(runs.tablesAreOutdated ? runFirst : []),
    { ...quick('csv', false), icon: FileText, description: label ?? t.export.nothingYet },
    { ...quick('xlsx', !subject?.listing), icon: Sheet, description: subject?.listing ? label : t.export.allTables },
    { ...quick('sql', true), icon: FileCode, description: t.export.allForSqlite, disabled: !hasTables },
    { ...quick('sqlite', true), icon: Database, description: t.export.wholeDatabase },
    {
      label: t.export.more,
      description: t.export.moreFormats,
      icon: SlidersHorizontal,
      disabled: !subject,
      onclick: openDialog,
    },
    'separator',
    {
      label: t.export.copyCommand,
      description: t.export.commandHint,
      icon: Terminal,
      disabled: !hasRecipe,
      onclick: copyCommand,
    },
    {
      label: t.export.compile,
      description: t.export.compileHint,
      icon: Boxes,
      disabled: !hasRecipe,
      onclick: openCompiler,
    },
  ]);
</script>

<Menu
  label={t.export.title}
  icon={Download}
  {items}
  disabled={!subject && !hasRecipe}
  title={subject || hasRecipe ? undefined : t.export.nothingYet}
/>
{#if exporter.isOpen}<Lazy load={() => import('./ExportDialog.svelte')} />{/if}
{#if isCompiling}
  <Lazy load={() => import('../compile/CompileDialog.svelte')} props={{ onclose: () => (isCompiling = false) }} />
{/if}
