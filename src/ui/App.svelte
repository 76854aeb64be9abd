<script lang="ts">
  import Button from './controls/Button.svelte';
  import Lazy from './controls/Lazy.svelte';
  import Tabs from './controls/Tabs.svelte';
  import TextArea from './controls/TextArea.svelte';
  import Toasts from './controls/Toasts.svelte';
  import ExportMenu from './export/ExportMenu.svelte';
  import JobBar from './project/JobBar.svelte';
  import ProjectBar from './project/ProjectBar.svelte';
  import RulesPane from './rules/RulesPane.svelte';
  import Split from './shell/Split.svelte';
  import { preferences } from './state/preferences.svelte';
  import { preview } from './state/preview.svelte';
  import { runs } from './state/runs.svelte';
  import { sample } from './state/sample.svelte';
  import { view } from './state/view.svelte';
  import { work } from './state/work.svelte';
  import { t } from './strings';
  import TreePane from './tree/TreePane.svelte';

  sample.follow();
  preview.follow();

  $effect(() => {
    document.documentElement.lang = preferences.language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.dataset.theme = preferences.chosen.theme ?? 'system';
  });
</script>

<div class="app">
  <header>
    <h1>Rowsmith</h1>
    <ProjectBar />
    <Tabs
      variant="pill"
      label={t.shell.screens.label}
      bind:value={view.screen}
      tabs={(['build', 'explore'] as const).map((value) => ({ value, label: t.shell.screens[value] }))}
    />
    <Button variant="primary" onclick={() => runs.run(work.job)}>{t.shell.run}</Button>
    <ExportMenu />
  </header>
  <main>
    {#if view.screen === 'explore'}
      <Lazy load={() => import('./explore/ExploreView.svelte')} />
    {:else}
      <JobBar />
      <Split name="input" label={t.shell.inputTabs.label} direction="row" initial={0.34}>
        {#snippet first()}
          <Tabs
            label={t.shell.inputTabs.label}
            value={work.input.tab}
            onchange={(tab) => work.showTab(tab)}
            tabs={(['paste', 'files', 'rest'] as const).map((value) => ({ value, label: t.shell.inputTabs[value] }))}
          />
          {#if work.input.tab === 'rest'}
            <Lazy load={() => import('./rest/RestTab.svelte')} />
          {:else}
            <TextArea
              aria-label="JSON"
              bind:value={() => work.input.text, (text) => work.editInput({ text }, 'text')}
            />
          {/if}
          <TreePane />
        {/snippet}
        {#snippet second()}<RulesPane />{/snippet}
      </Split>
    {/if}
    <Toasts />
  </main>
</div>

<style>
  .app,
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .app {
    height: 100dvh;
  }

  header {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 8px 12px;
    border-bottom: 1px solid var(--border);
  }

  h1 {
    font-size: var(--size-large);
  }
</style>
