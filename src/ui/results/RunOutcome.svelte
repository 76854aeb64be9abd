<script lang="ts">
  import { hasWritten, type FinishedRun, type Outcome } from '../../project/runs.svelte';
  import { useProject } from '../context';
  import type { Action } from '../controls/action';
  import { formatDuration } from '../controls/format';
  import Notice from '../controls/Notice.svelte';
  import { jobName } from '../project/job-name';
  import { t, word } from '../strings';
  import { stepsAfterRun, stepsAfterWriting } from './next-steps';
  import { recoveryActions } from './recovery-actions';
  import { headlineOf, toneOf } from './summary';

  let { outcome }: { outcome: Outcome } = $props();
  const project = useProject();
  const { runs, work, view } = project;
  let offered = $state.raw<Action[]>([]);

  const last = $derived(outcome.runs.at(-1) as FinishedRun);
  const isOneOfMany = $derived(outcome.runs.length + outcome.notRun.length > 1);
  const lastIsOutdated = $derived(runs.isOutdated(last));

  // A recovery action answers one refusal, so it is withdrawn once the rules or the input have changed.
  $effect(() => {
    let current = true;
    offered = [];
    if (!lastIsOutdated) void recoveryActions(project, last).then((actions) => current && (offered = actions));
    return () => (current = false);
  });
</script>

{#each outcome.runs as run (run)}
  {const { report, job } = $derived(run)}
  {const isOutdated = $derived(runs.isOutdated(run))}
  <Notice
    flush
    tone={isOutdated ? 'info' : toneOf(run)}
    actions={[
      ...(run === last ? [...offered, ...stepsAfterWriting(project, outcome)] : []),
      ...stepsAfterRun(project, run),
    ]}
    ondismiss={run === outcome.runs[0] ? () => runs.dismiss() : undefined}
  >
    {#if isOneOfMany}{jobName(job)} ·{/if}
    <strong>{headlineOf(run)}</strong>
    {#if report.error && report.status === 'failed'}
      {word(report.error, job.recipe)}
    {:else if isOneOfMany && report.warnings.length > 0}
      {word(report.warnings[0], job.recipe)}
    {:else}
      <span class="muted">{formatDuration(run.milliseconds)}</span>
    {/if}
    {#if isOutdated}<em>{t.shell.outcome.outdated}</em>
    {:else if run.isFromCopies && report.status === 'done'}<em class="muted">{t.shell.outcome.fromCopies}</em>{/if}
  </Notice>
  <!-- Build has its own notice for the recipe that it shows. -->
  {#if hasWritten(run) && !isOutdated && (job.id !== work.job.id || view.screen !== 'build')}
    {#await import('./UnreadFields.svelte') then { default: UnreadFields }}
      <UnreadFields jobId={job.id} />
    {/await}
  {/if}
{/each}
{#if outcome.notRun.length > 0}
  <Notice flush>{t.project.notRun(outcome.notRun.map(jobName))}</Notice>
{/if}

<style>
  strong {
    margin-right: 4px;
    font-weight: 550;
  }

  em {
    margin-left: 8px;
    font-style: normal;
  }

  span {
    white-space: nowrap;
  }
</style>
