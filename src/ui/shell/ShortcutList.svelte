<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';
  import { t } from '../strings';
  import { commands, keysOf, type CommandName } from './shortcuts';

  let { onclose }: { onclose(): void } = $props();
</script>

<Dialog title={t.shell.commands.shortcuts} width={400} {onclose}>
  <dl>
    {#each Object.keys(commands) as CommandName[] as name (name)}
      <dt>{t.shell.commands[name]}</dt>
      <dd>
        {#each keysOf(name) as key (key)}<kbd>{key}</kbd>{/each}
      </dd>
    {/each}
  </dl>
  <p class="muted">{t.shell.arrowKeys}</p>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 10px 16px;
    align-items: center;
    margin: 4px 0;
  }

  dd {
    display: flex;
    gap: 4px;
    justify-content: flex-end;
    margin: 0;
  }

  kbd {
    min-width: 22px;
    padding: 1px 6px;
    border: 1px solid var(--border-strong);
    border-radius: 4px;
    background: var(--bg-subtle);
    font: inherit;
    font-size: var(--size-small);
    text-align: center;
  }
</style>
