<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { ComponentProps } from 'svelte';
  import type { MenuItem } from './action';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';
  import MenuList from './MenuList.svelte';

  interface Props extends Omit<ComponentProps<typeof Button>, 'children'> {
    label: string;
    items: readonly MenuItem[];
    /** Shows the icon alone. */
    iconOnly?: boolean;
  }

  let { label, items, icon, iconOnly, ...rest }: Props = $props();
  let anchor = $state<HTMLElement>();

  const trigger = $derived({
    'aria-haspopup': 'menu' as const,
    'aria-expanded': anchor !== undefined,
    onclick: (event: MouseEvent) => (anchor = anchor ? undefined : (event.currentTarget as HTMLElement)),
    ...rest,
  });
</script>

{#if iconOnly && icon}
  <IconButton {icon} {label} {...trigger} />
{:else}
  <Button {icon} {...trigger}><span class="truncate">{label}</span><ChevronDown size={13} /></Button>
{/if}
{#if anchor}<MenuList {label} {items} {anchor} onclose={() => (anchor = undefined)} />{/if}
