<script lang="ts">
  import type { Fix, Problem } from '../../problem/problem';
  import { withChanges } from '../../recipe/edit/fix';
  import { withStart } from '../../rest/fixes';
  import { pagingRowOf } from '../../rest/types';
  import { useProject } from '../context';
  import type { Action } from '../controls/action';
  import Button from '../controls/Button.svelte';
  import Notice from '../controls/Notice.svelte';
  import { t, word } from '../strings';
  import { findPaging, useSource } from './actions';
  import { describeProposal } from './describe-proposal';
  import { Fetched } from './fetched.svelte';
  import { copyRelayCommand } from './relay-command';
  import RetryWait from './RetryWait.svelte';
  import { Trials } from './trial.svelte';

  const project = useProject();
  const { work } = project;
  const trials = project.part(Trials);
  const fetched = project.part(Fetched);

  const ROUTINE_NOTES = ['curlHeadersDropped', 'curlSecretsMoved', 'curlMerged'];

  const { notes = [], reply, proposed, problem: failure, controller, log = [], retry } = $derived(trials.current);
  const words = $derived(t.rest.proposal);
  const { proposal, lacksPaging } = $derived(trials);
  const sentences = $derived(proposed && proposal ? describeProposal(proposal, proposed.from) : []);
  const hiddenLink = $derived(proposal?.items && !proposal.source.paging ? reply?.linkMayBeHidden : undefined);
  const dismissProposal = () => trials.update({ proposed: undefined });

  /** What the kept pages say of pages that were not fetched, unless a proposal or the run's outcome is on that already. */
  const unfetched = $derived.by(() => {
    const { error, warnings = [] } = fetched.state ?? {};
    if (work.recipe.source?.paging || controller || lacksPaging || proposal?.trouble || failure) return undefined;
    return [...(error && !fetched.hasOutcome ? [error] : []), ...warnings].find(
      (found) => pagingRowOf(found) !== undefined,
    );
  });

  /** The ways on from a problem of this tab. */
  function actionsFor(found: Problem): Action[] {
    const row = pagingRowOf(found);
    const find = row === undefined ? [] : [{ label: words.find, onclick: () => findPaging(project, work.job.id, row) }];
    const { fix } = found;
    const apply = (changes: Fix['changes']) => {
      work.editRecipe((recipe) => withChanges(recipe, changes));
      trials.update({ problem: undefined, proposed: undefined });
    };
    const fixes = fix && !fix.once ? [{ label: word(fix.label), onclick: () => apply(fix.changes) }] : [];
    return [...find, ...fixes, ...copyRelayCommand(found)];
  }
</script>

{#if failure}
  <Notice flush tone="danger" actions={actionsFor(failure)} ondismiss={() => trials.update({ problem: undefined })}>
    {word(failure)}
  </Notice>
{:else if reply?.trouble}
  <Notice flush tone="danger">{word(reply.trouble)}</Notice>
{:else if proposal?.trouble}
  <Notice flush tone="warning" actions={actionsFor(proposal.trouble)} ondismiss={dismissProposal}>
    {word(proposal.trouble)}
  </Notice>
{:else if unfetched}
  <Notice flush tone="warning" actions={actionsFor(unfetched)}>{word(unfetched)}</Notice>
{:else if controller && log.length > 1}
  <Notice flush>
    {words.trying(log.length)}
    {#if retry}<RetryWait {retry} />{/if}
  </Notice>
{:else if hiddenLink}
  <Notice flush actions={copyRelayCommand({ details: hiddenLink })} ondismiss={dismissProposal}>
    {t.rest.relay.linkMayBeHidden} <code>{hiddenLink.command}</code>
  </Notice>
{/if}

{#if proposal && sentences.length > 0}
  <Notice flush ondismiss={dismissProposal}>
    <strong>{lacksPaging ? words.paged : words.enveloped}</strong>
    {sentences.join(words.gap)}
    {#snippet buttons()}
      {#if proposal.startUnsure}
        {#each [0, 1] as start (start)}
          <Button small onclick={() => useSource(project, withStart(proposal.source, start))}>
            {words.startAt(start)}
          </Button>
        {/each}
      {:else}
        <Button
          small
          variant="primary"
          disabled={controller !== undefined}
          onclick={() => useSource(project, proposal.source)}
        >
          {lacksPaging ? words.usePaging : words.useTest}
        </Button>
      {/if}
    {/snippet}
  </Notice>
{:else if lacksPaging}
  <Notice flush ondismiss={dismissProposal}><strong>{words.paged}</strong> {words.testAgain}</Notice>
{/if}

{#if notes.length > 0 && !reply && !failure}
  <Notice
    flush
    tone={notes.every(({ code }) => ROUTINE_NOTES.includes(code)) ? 'info' : 'warning'}
    actions={notes.flatMap(copyRelayCommand).slice(0, 1)}
    ondismiss={() => trials.update({ notes: [] })}
  >
    {#each notes as note (note)}<p>{word(note)}</p>{/each}
  </Notice>
{/if}

<style>
  strong {
    font-weight: 550;
  }

  p + p {
    margin-top: 4px;
  }
</style>
