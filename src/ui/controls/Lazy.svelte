<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import { t } from '../strings';
  import Notice from './Notice.svelte';

  let { load, props }: { load(): Promise<{ default: Component<Props> }>; props?: Props } = $props();
</script>

{#await load() then { default: Loaded }}
  <Loaded {...props as Props} />
{:catch}
  <Notice tone="danger" actions={[{ label: t.shell.reload, onclick: () => location.reload() }]}>
    {t.shell.partNotLoaded}
  </Notice>
{/await}
