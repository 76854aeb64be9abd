<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { onMount } from 'svelte';
  import type { MenuAction, MenuItem } from './action';
  import { moveFocus } from './arrow-keys';
  import Popover from './Popover.svelte';

  interface Props {
    label: string;
    items: readonly MenuItem[];
    /** The menu shows beside this, and gives the focus back to it. */
    anchor: HTMLElement;
    onclose(): void;
  }

  let { label, items, anchor, onclose }: Props = $props();
  let list: HTMLElement;

  onMount(() => list.querySelector<HTMLElement>('button:enabled')?.focus());

  function close() {
    anchor.focus();
    onclose();
  }

  function choose(item: MenuAction) {
    close();
    item.onclick();
  }

  function onkeydown(event: KeyboardEvent) {
    event.stopPropagation();
    if (event.key === 'Tab') close();
    else moveFocus(event, 'column');
  }
</script>

<Popover {anchor} {onclose}>
  <div role="menu" aria-label={label} tabindex="-1" bind:this={list} {onkeydown}>
    {#each items as item, index (index)}
      {#if item === 'separator'}
        <hr />
      {:else}
        <button
          type="button"
          role={item.checked === undefined ? 'menuitem' : 'menuitemradio'}
          aria-checked={item.checked}
          class={{ danger: item.danger }}
          disabled={item.disabled}
          tabindex="-1"
          onclick={() => choose(item)}
          onpointermove={(event) => event.currentTarget.focus()}
        >
          {#if item.icon}<item.icon size={15} />{/if}
          <span>
            {item.label}
            {#if item.description}<small class="muted">{item.description}</small>{/if}
          </span>
          {#if item.checked}<Check size={15} />{/if}
        </button>
      {/if}
    {/each}
  </div>
</Popover>

<style>
  div {
    min-width: 170px;
    max-width: 360px;
  }

  button {
    display: flex;
    gap: 8px;
    width: 100%;
    padding: 5px 8px;
    border: 0;
    border-radius: 5px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  button:focus {
    background: var(--bg-hover);
  }

  button:disabled {
    opacity: 0.45;
    cursor: default;
  }

  button :global(svg) {
    margin-top: 2px;
    opacity: 0.7;
  }

  .danger {
    color: var(--danger);
  }

  span {
    flex: 1;
    overflow-wrap: anywhere;
  }

  small {
    display: block;
    font-size: var(--size-small);
  }

  hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
