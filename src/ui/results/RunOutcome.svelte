<script lang="ts">
  import type { Action } from '../controls/action';
  import { formatDuration } from '../controls/format';
  import Notice from '../controls/Notice.svelte';
  import { runs, type FinishedRun } from '../state/runs.svelte';
  import { word } from '../strings';
  import { nextSteps } from './next-steps';
  import { headlineOf, toneOf } from './summary';
  import { waysOn } from './ways-on';

  let { run }: { run: FinishedRun } = $props();
  let offered = $state.raw<Action[]>([]);

  // A way on answers one refusal, so it is withdrawn once the rules or the input have changed.
  $effect(() => {
    let current = true;
    offered = [];
    if (run === runs.standing) void waysOn(run).then((actions) => current && (offered = actions));
    return () => (current = false);
  });
</script>

<Notice flush tone={toneOf(run)} actions={[...offered, ...nextSteps(run)]} ondismiss={() => runs.dismiss()}>
  <strong>{headlineOf(run)}</strong>
  {#if run.report.error && run.report.status === 'failed'}
    {word(run.report.error)}
  {:else}
    <span class="muted">{formatDuration(run.milliseconds)}</span>
  {/if}
</Notice>

<style>
  strong {
    margin-right: 4px;
    font-weight: 550;
  }

  span {
    white-space: nowrap;
  }
</style>
