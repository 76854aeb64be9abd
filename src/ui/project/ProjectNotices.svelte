<script lang="ts">
  import Notice from '../controls/Notice.svelte';
  import { t, word } from '../strings';
  import { projectAction } from './lazy-actions';
  import { project } from './project.svelte';

  let storageNoticeDismissed = $state(false);

  const download = $derived({
    label: t.project.download,
    onclick: projectAction((actions) => actions.downloadProject()),
  });
  const retry = $derived({ label: t.project.tryAgain, onclick: projectAction((actions) => actions.retrySaving()) });
  const named = (inputs: string[]) => inputs.map((name) => name || t.project.pastedText);
</script>

{#if project.refused}
  {const { entry, problem } = $derived(project.refused)}
  {const isElsewhere = $derived(problem.code === 'openElsewhere')}
  <Notice
    flush
    tone={isElsewhere ? 'info' : 'danger'}
    actions={[
      {
        label: isElsewhere ? t.project.useHere : t.project.tryAgain,
        onclick: projectAction((actions) => actions.openProject(entry)),
      },
      ...(isElsewhere
        ? []
        : [
            { label: t.project.deleteProject, onclick: projectAction((actions) => actions.deleteClosedProject(entry)) },
          ]),
    ]}
    ondismiss={() => (project.refused = undefined)}
  >
    {isElsewhere ? t.project.elsewhere(entry.name) : t.project.notOpened(entry.name, word(problem))}
  </Notice>
{/if}

{#if project.crash}
  <Notice flush tone="danger" ondismiss={() => (project.crash = undefined)}>{word(project.crash)}</Notice>
{/if}

{#if project.stores && project.problem}
  <Notice flush tone="danger" actions={[download, retry]}>{word(project.problem)}</Notice>
{:else if project.problem && project.open && !storageNoticeDismissed}
  <Notice flush tone="warning" actions={[download]} ondismiss={() => (storageNoticeDismissed = true)}>
    {word(project.problem)}
  </Notice>
{:else if project.leftOut.length > 0}
  <Notice flush tone="warning" actions={[download, retry]}>{t.project.leftOut(named(project.leftOut))}</Notice>
{/if}

{#if project.missingInputs.length > 0}
  <Notice flush tone="warning" ondismiss={() => (project.missingInputs = [])}>
    {t.project.missing(named(project.missingInputs))}
  </Notice>
{/if}
