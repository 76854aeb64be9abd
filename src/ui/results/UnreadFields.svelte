<script lang="ts">
  import { getAbortSignal, untrack } from 'svelte';
  import { surveyOptions } from '../../run/suggested-rules';
  import { givenInput, type Job } from '../../storage/work';
  import { useProject } from '../context';
  import Notice from '../controls/Notice.svelte';
  import { jobName } from '../project/job-name';
  import { Fetched } from '../rest/fetched.svelte';
  import { t } from '../strings';

  let { jobId }: { jobId: string } = $props();
  const project = useProject();
  const { work, view, survey, callSample } = project;
  let count = $state(0);

  const job = $derived(work.jobWith(jobId));
  const pages = $derived(job?.input.tab === 'rest' ? project.part(Fetched).pagesOf(jobId) : undefined);

  async function countUnread(job: Job, signal: AbortSignal): Promise<number> {
    const input = givenInput(job.input);
    const request = { ...(input === undefined ? { inputs: pages ?? [] } : { input }), ...surveyOptions(job, []) };
    const { profile } = (await survey.ofJob(job.id))?.survey ?? (await callSample('profile', request, { signal }));
    const asked = { structure: profile.structure, recipe: job.recipe, seen: job.seenPaths };
    return (await callSample('unreadFields', asked, { signal })).length;
  }

  $effect(() => {
    const [asked, signal] = [job, getAbortSignal()];
    if (!asked || pages?.length === 0) return;
    // Input that cannot be read now is reported when its recipe is shown.
    untrack(() => countUnread(asked, signal)).then(
      (found) => signal.aborted || (count = found),
      () => {},
    );
  });

  function show() {
    work.showJob(jobId);
    view.screen = 'build';
  }
</script>

{#if job && count > 0}
  <Notice flush tone="warning" actions={[{ label: t.shell.outcome.showFields, onclick: show }]}>
    {jobName(job)} · {t.shell.outcome.unreadFields(count)}
  </Notice>
{/if}
