<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    value?: string;
    mono?: boolean;
    /** Shows its box only when pointed at or focused. */
    quiet?: boolean;
    invalid?: boolean;
    element?: HTMLInputElement;
  }

  let { value = $bindable(), element = $bindable(), mono, quiet, invalid, class: extra, ...rest }: Props = $props();
</script>

<input
  bind:this={element}
  bind:value
  class={['input', { mono, quiet }, extra]}
  aria-invalid={invalid || undefined}
  autocomplete="off"
  autocapitalize="off"
  spellcheck="false"
  {...rest}
/>
