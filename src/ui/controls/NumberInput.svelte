<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import TextInput from './TextInput.svelte';

  interface Props extends Omit<ComponentProps<typeof TextInput>, 'value'> {
    /** A whole number, or nothing while the box is empty. */
    value?: number;
  }

  let { value = $bindable(), ...rest }: Props = $props();

  function type(text = '') {
    if (/^\d{0,15}$/.test(text)) value = text === '' ? undefined : Number(text);
  }
</script>

<TextInput inputmode="numeric" bind:value={() => String(value ?? ''), type} {...rest} />
