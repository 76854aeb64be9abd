<script lang="ts">
  import { untrack } from 'svelte';
  import type { Project } from '../project/project.svelte';
  import { provideProject } from './context';
  import Lazy from './controls/Lazy.svelte';
  import Toasts from './controls/Toasts.svelte';
  import DropOverlay from './input/DropOverlay.svelte';
  import JobBar from './project/JobBar.svelte';
  import ProjectNotices from './project/ProjectNotices.svelte';
  import RunBar from './results/RunBar.svelte';
  import { onShortcut } from './shell/shortcuts';
  import StartScreen from './shell/StartScreen.svelte';
  import TopBar from './shell/TopBar.svelte';

  let props: { project: Project } = $props();
  const project = provideProject(untrack(() => props.project));
  const { view } = project;

  const loadWorkbench = () => import('./shell/Workbench.svelte');

  $effect(() => {
    if (!view.expectsInput) return;
    // Whatever fails here is reported when it is used.
    void Promise.allSettled([
      loadWorkbench(),
      import('./project/actions'),
      import('./controls/place-popover'),
      project.callSample('decode', { input: [] }),
    ]);
  });
</script>

<!-- Captured, as an editor would otherwise take Ctrl+Enter for itself. -->
<svelte:window onkeydowncapture={(event) => onShortcut(project, event)} />

<div class="app">
  <TopBar />
  <main>
    <ProjectNotices />
    <div class="screen" hidden={view.screen !== 'build'}>
      <JobBar />
      {#if view.atStart}<StartScreen />{:else}<Lazy load={loadWorkbench} />{/if}
    </div>
    {#if view.screen === 'explore'}
      <div class="screen"><Lazy load={() => import('./explore/ExploreView.svelte')} /></div>
    {/if}
    <RunBar />
    <Toasts />
    <DropOverlay />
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
