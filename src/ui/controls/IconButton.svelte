<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { ComponentProps } from 'svelte';
  import Button from './Button.svelte';

  interface Props extends Omit<ComponentProps<typeof Button>, 'children'> {
    icon: LucideIcon;
    label: string;
  }

  let { label, ...rest }: Props = $props();
</script>

<Button variant="ghost" aria-label={label} title={label} {...rest} />
