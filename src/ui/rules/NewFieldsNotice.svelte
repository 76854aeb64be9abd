<script lang="ts">
  import type { Structure } from '../../suggest/structure';
  import type { UnreadField } from '../../suggest/suggestion';
  import { callSample } from '../../worker/client';
  import Notice from '../controls/Notice.svelte';
  import { toastError } from '../controls/toast.svelte';
  import { createLatest } from '../state/latest';
  import { work } from '../state/work.svelte';
  import { t } from '../strings';
  import { pathsIn, unseenPart } from './seen-paths';
  import { suggestion } from './suggestion.svelte';
  import { survey } from './survey.svelte';

  const MOST_NAMED = 3;

  let found = $state.raw<{ unseen: Structure; fields: UnreadField[] }>();

  const seenPaths = $derived(work.job.seenPaths);
  const hasTables = $derived(work.recipe.tables.length > 0);
  const whole = $derived(survey.current?.final && !survey.current.survey.error ? survey.structure : undefined);
  const unseen = $derived(whole && hasTables ? unseenPart(whole, new Set(seenPaths)) : undefined);
  const fields = $derived(found && found.unseen === unseen ? found.fields : []);
  const whenFree = createLatest();

  $effect(() => {
    if (!unseen) return;
    const request = { structure: unseen, recipe: work.recipe };
    whenFree(async () => {
      // A recipe with a mistake in it gets no answer, and is asked about again when it is put right.
      const unread = await callSample('unreadFields', request).catch(() => undefined);
      if (!unread || request.structure !== unseen) return;
      found = { unseen, fields: unread };
      if (unread.length === 0) work.amendJob((job) => ({ ...job, seenPaths: allSeen() }));
    });
  });

  function allSeen(): string[] {
    return [...new Set([...(seenPaths ?? []), ...(whole ? pathsIn(whole) : [])])];
  }

  async function add() {
    if (!unseen) return;
    const before = work.recipe;
    const recipe = await callSample('addUnreadFields', { structure: unseen, recipe: before });
    if (work.recipe === before) work.editJob((job) => ({ ...job, recipe, seenPaths: allSeen() }));
  }
</script>

{#if fields.length > 0}
  <Notice
    flush
    tone="warning"
    actions={[
      { label: t.rules.addFields(fields.length), onclick: () => add().catch(toastError) },
      { label: t.rules.leaveOut, onclick: () => work.editJob((job) => ({ ...job, seenPaths: allSeen() })) },
      ...(fields.length > MOST_NAMED ? [{ label: t.rules.suggestAgain, onclick: () => suggestion.suggest() }] : []),
    ]}
  >
    {t.rules.newFields(fields.length)}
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
