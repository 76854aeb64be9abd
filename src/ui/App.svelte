<script lang="ts">
  import Lazy from './controls/Lazy.svelte';
  import Toasts from './controls/Toasts.svelte';
  import DropOverlay from './input/DropOverlay.svelte';
  import JobBar from './project/JobBar.svelte';
  import { project } from './project/project.svelte';
  import ProjectNotices from './project/ProjectNotices.svelte';
  import RunBar from './results/RunBar.svelte';
  import { onShortcut } from './shell/shortcuts';
  import StartScreen from './shell/StartScreen.svelte';
  import TopBar from './shell/TopBar.svelte';
  import { preferences } from './state/preferences.svelte';
  import { preview } from './state/preview.svelte';
  import { sample } from './state/sample.svelte';
  import { view } from './state/view.svelte';

  const loadWorkbench = () => import('./shell/Workbench.svelte');

  sample.follow();
  preview.follow();

  $effect(() => {
    document.documentElement.lang = preferences.language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.dataset.theme = preferences.chosen.theme ?? 'system';
  });
</script>

<!-- Captured, as an editor would otherwise take Ctrl+Enter for itself. -->
<svelte:window onkeydowncapture={onShortcut} />

<div class="app">
  <TopBar />
  <main>
    <ProjectNotices />
    <div class="screen" hidden={view.screen !== 'build'}>
      <JobBar />
      {#if project.ready}
        {#if view.atStart}<StartScreen />{:else}<Lazy load={loadWorkbench} />{/if}
      {/if}
    </div>
    {#if view.screen === 'explore'}
      <div class="screen"><Lazy load={() => import('./explore/ExploreView.svelte')} /></div>
    {/if}
    <RunBar />
    <Toasts />
    {#if project.ready}<DropOverlay />{/if}
  </main>
</div>

<style>
  .app,
  main,
  .screen {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .app {
    height: 100dvh;
  }

  .screen {
    position: relative;
    overflow: auto;
  }
</style>
