<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Button from '../controls/Button.svelte';
  import EmptyState from '../controls/EmptyState.svelte';
  import { formatBytes, formatDuration, formatNumber } from '../controls/format';
  import { runs } from '../state/runs.svelte';
  import { t, word } from '../strings';
  import { fetched } from './fetched.svelte';

  const AT_A_TIME = 200;
  const COLUMNS = ['page', 'request', 'status', 'items', 'size', 'time', 'note'] as const;
  const TEXT_COLUMNS = ['request', 'note'];

  let shown = $state(AT_A_TIME);
  const words = $derived(t.rest.log);
  const log = $derived(fetched.state?.log ?? []);
  // Newest first, so that why paging ended is at the top.
  const rows = $derived(log.slice(-shown).reverse());
</script>

{#if log.length > 0}
  <table class="facts">
    <caption>{words.title(log.length)}</caption>
    <thead>
      <tr>
        {#each COLUMNS as column (column)}
          <th scope="col" class={{ number: !TEXT_COLUMNS.includes(column) }}>{words.columns[column]}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as entry, index (index)}
        {const values = $derived(Object.entries(entry.variables).map(([name, value]) => `${name}=${value}`))}
        {const request = $derived([entry.method, entry.url, ...(entry.method === 'GET' ? [] : values)].join(' '))}
        {const remarks = $derived([
          entry.reused && words.reused,
          entry.relayed && words.relayed,
          entry.attempts > 1 && words.attempts(entry.attempts),
        ])}
        <tr>
          <td class="number muted">{formatNumber(entry.page)}</td>
          <td class="request mono truncate" title={request}>{request}</td>
          <td class={['number', { bad: (entry.status ?? 500) >= 300 }]}>{entry.status ?? words.noReply}</td>
          <td class="number">{entry.items === undefined ? '' : formatNumber(entry.items)}</td>
          <td class="number">{formatBytes(entry.bytes)}</td>
          <td class="number">{formatDuration(entry.ms)}</td>
          <td class="note">
            {#if entry.ending}{word(entry.ending)}{/if}
            <span class="muted">{remarks.filter(Boolean).join(' · ')}</span>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if log.length > shown}
    <p><Button small onclick={() => (shown += AT_A_TIME)}>{words.earlier}</Button></p>
  {/if}
{:else if runs.log.length === 0}
  <EmptyState icon={ArrowLeftRight} {...words.none} />
{/if}

<style>
  table {
    width: 100%;
    min-width: 640px;
  }

  caption,
  p {
    padding: 8px 12px 4px;
    font-weight: 550;
    text-align: left;
  }

  .number {
    width: 0;
    white-space: nowrap;
  }

  .request {
    width: 45%;
    max-width: 0;
  }

  .note {
    overflow-wrap: anywhere;
  }

  .bad {
    color: var(--danger);
  }
</style>
