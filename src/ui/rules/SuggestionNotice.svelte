<script lang="ts">
  import Eraser from '@lucide/svelte/icons/eraser';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import X from '@lucide/svelte/icons/x';
  import { useProject } from '../context';
  import Button from '../controls/Button.svelte';
  import { formatShare } from '../controls/format';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../strings';
  import { suggestionStrings } from '../strings/suggestion';
  import { decisionChoices, layoutChoices, layoutName, offerChoices } from '../suggestion/choices';

  const project = useProject();
  const { work, survey, suggestion } = project;

  const strings = $derived(suggestionStrings());
  const shown = $derived(suggestion.shown);
  const first = $derived(work.recipe.tables.at(0));
</script>

{#if shown && first && first.rows === shown.recipe.tables[0]?.rows}
  {const records = $derived(shown.records)}
  <div class="bar">
    <div class="choices">
      <span class="summary truncate" role="status" title={records.path}>
        {#if survey.isReading}
          {strings.suggestedSoFar(formatShare(survey.current?.survey.read ?? 0))}
        {:else if records.path === '$'}
          {strings.suggestedForDocuments(records.count)}
        {:else}
          {strings.suggestedFor(records.count)} <code>{records.path}</code>
        {/if}
      </span>
      {#if !survey.isReading}
        {const decisions = $derived(decisionChoices(project))}
        {const [offer, ...moreOffers] = $derived(offerChoices(project, shown))}
        <Menu small label={layoutName(shown)} items={layoutChoices(project, shown)} />
        {#if decisions.length > 0}
          {const line = $derived(decisions.flatMap(({ label, checked }) => (checked ? label : [])))}
          <Menu
            small
            variant="ghost"
            class="decisions"
            label={strings.decided(line)}
            title={line.join('\n')}
            items={decisions}
          />
        {/if}
        <span class="gap"></span>
        {#if offer}
          <Button
            small
            class="offer"
            icon={Lightbulb}
            title={[offer.label, offer.description].filter(Boolean).join('\n')}
            onclick={offer.onclick}
          >
            <span class="truncate">{offer.label}</span>
          </Button>
        {/if}
        {#if moreOffers.length > 0}
          <Menu small variant="ghost" label={strings.more(moreOffers.length)} items={moreOffers} />
        {/if}
      {/if}
    </div>
    <IconButton small icon={Eraser} label={strings.startFromNothing} onclick={() => suggestion.startFromNothing()} />
    <IconButton small icon={X} label={t.shell.dismiss} onclick={() => suggestion.dismiss()} />
  </div>
{/if}

<style>
  .bar {
    display: flex;
    flex: none;
    gap: 4px;
    align-items: start;
    padding: 3px 6px 3px 12px;
    border-bottom: 1px solid color-mix(in srgb, var(--accent) 22%, transparent);
    background: var(--accent-soft);
  }

  .choices {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 4px;
    align-items: center;
    align-self: center;
    min-width: 0;
  }

  .summary {
    flex: none;
    max-width: 360px;
    margin-right: 4px;
  }

  .gap {
    flex: 1;
  }

  /* The line of decisions gives way. An offer must be read whole, so it goes to a second line if it has to. */
  .bar :global(.decisions) {
    flex: 1 1 122px;
    min-width: 122px;
    max-width: max-content;
    font-weight: normal;
  }

  .bar :global(.offer) {
    max-width: 100%;
  }
</style>
