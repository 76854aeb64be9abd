<script lang="ts">
  import { withSeen } from '../../run/suggested-rules';
  import type { Structure } from '../../suggest/structure';
  import type { UnreadField } from '../../suggest/suggestion';
  import { useProject } from '../context';
  import Notice from '../controls/Notice.svelte';
  import { toastError } from '../controls/toast.svelte';
  import { createLatest } from '../../task/pacing';
  import { suggestionStrings } from '../strings/suggestion';

  const { work, survey, suggestion, callSample } = useProject();

  const MOST_NAMED = 3;

  let found = $state.raw<{ structure: Structure; fields: UnreadField[] }>();

  const strings = $derived(suggestionStrings());
  const seen = $derived(work.job.seenPaths);
  const whole = $derived(survey.current?.final && !survey.current.survey.error ? survey.structure : undefined);
  const hasUnseen = $derived(whole !== undefined && withSeen({ seenPaths: seen }, whole).seenPaths !== seen);
  const structure = $derived(hasUnseen && work.recipe.tables.length > 0 ? whole : undefined);
  const fields = $derived(found && found.structure === structure ? found.fields : []);
  const whenFree = createLatest();

  $effect(() => {
    if (!structure) return;
    const request = { structure, recipe: work.recipe, seen };
    let isCurrent = true;
    whenFree(async () => {
      // A recipe with a bad path gets no answer, and is asked about again when that is put right.
      const unread = await callSample('unreadFields', request).catch(() => undefined);
      if (!unread || !isCurrent) return;
      found = { structure: request.structure, fields: unread };
      if (unread.length === 0) work.amendJob(withSeen(work.job, request.structure));
    });
    // An answer may come after an undo has taken the input, and this notice, away.
    return () => (isCurrent = false);
  });

  async function add(structure: Structure) {
    const before = work.recipe;
    const recipe = await callSample('addUnreadFields', { structure, recipe: before, seen });
    if (work.recipe === before) work.editJob((job) => withSeen({ ...job, recipe }, structure));
  }
</script>

{#if structure && fields.length > 0}
  <Notice
    flush
    tone="warning"
    actions={[
      { label: strings.addFields(fields.length), onclick: () => add(structure).catch(toastError) },
      { label: strings.leaveOut, onclick: () => work.editJob((job) => withSeen(job, structure)) },
      ...(fields.length > MOST_NAMED
        ? [{ label: strings.suggestAgain, onclick: () => suggestion.suggest().catch(toastError) }]
        : []),
    ]}
  >
    {strings.newFields(fields.length)}
    <code
      title={fields
        .slice(0, 50)
        .map(({ path }) => path)
        .join('\n')}
    >
      {fields
        .slice(0, MOST_NAMED)
        .map(({ path }) => path)
        .join(', ')}{fields.length > MOST_NAMED ? ', …' : ''}
    </code>
  </Notice>
{/if}
