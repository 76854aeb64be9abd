<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';

  interface Props extends HTMLTextareaAttributes {
    value?: string;
    invalid?: boolean;
    element?: HTMLTextAreaElement;
  }

  let { value = $bindable(), element = $bindable(), invalid, class: extra, ...rest }: Props = $props();
</script>

<textarea
  bind:this={element}
  bind:value
  class={['input mono', extra]}
  aria-invalid={invalid || undefined}
  autocapitalize="off"
  spellcheck="false"
  {...rest}></textarea>

<style>
  textarea {
    display: block;
    width: 100%;
    padding: 6px 8px;
    line-height: 1.5;
    resize: vertical;
    tab-size: 2;
  }
</style>
