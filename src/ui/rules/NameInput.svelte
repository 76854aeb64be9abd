<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { problem } from '../../problem/problem';
  import TextInput from '../controls/TextInput.svelte';
  import { word } from '../strings';

  interface Props extends Omit<ComponentProps<typeof TextInput>, 'onchange'> {
    value: string;
    /** Whether another table or column has the name. */
    isTaken(name: string): boolean;
    /** Says why what is typed has not been taken up. */
    refusal?: string;
    onchange(name: string): void;
  }

  let { value, isTaken, refusal = $bindable(), onchange, invalid, ...rest }: Props = $props();

  // A name that is empty or taken stays out of the recipe, where the keys and links of two rules would be mixed up.
  let draft = $state<string>();
  let atFocus = '';

  function type(name = '') {
    const fault =
      name === ''
        ? problem('optionEmpty', { option: 'name' })
        : isTaken(name)
          ? problem('nameTwice', { name })
          : undefined;
    refusal = fault && word(fault);
    draft = fault && name;
    if (!fault) onchange(name);
  }

  function leave() {
    if (draft !== undefined && value !== atFocus) onchange(atFocus);
    draft = refusal = undefined;
  }
</script>

<TextInput
  bind:value={() => draft ?? value, type}
  invalid={invalid || refusal !== undefined}
  onfocus={() => (atFocus = value)}
  onblur={leave}
  {...rest}
/>
