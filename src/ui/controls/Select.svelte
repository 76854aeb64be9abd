<script lang="ts" generics="Value extends string | number">
  import type { HTMLSelectAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLSelectAttributes, 'onchange'> {
    value: Value;
    options: readonly { value: Value; label: string; disabled?: boolean }[];
    onchange?: (value: Value) => void;
    /** Shows its box only when pointed at or focused. */
    quiet?: boolean;
  }

  let { value = $bindable(), options, onchange, quiet, class: extra, ...rest }: Props = $props();

  function choose(chosen: Value) {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<select class={['input', { quiet }, extra]} bind:value={() => value, choose} {...rest}>
  {#each options as option (option.value)}
    <option value={option.value} disabled={option.disabled}>{option.label}</option>
  {/each}
</select>

<style>
  select.input.input.input {
    padding-right: 24px;
    background-image: url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='%23838996' stroke-width='2.5' stroke-linecap='round' stroke-linejoin='round'%3E%3Cpath d='m6 9 6 6 6-6'/%3E%3C/svg%3E");
    background-position: right 6px center;
    background-repeat: no-repeat;
    background-size: 13px;
    appearance: none;
    cursor: pointer;
  }

  option {
    background: var(--bg-raised);
  }
</style>
