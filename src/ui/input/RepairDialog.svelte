<script lang="ts">
  import { onMount } from 'svelte';
  import { unbundled } from '../../input/bundle';
  import { problemOf, type Problem } from '../../problem/problem';
  import type { Repair } from '../../input/repair/review';
  import { inputOptionsOf } from '../../recipe/input-options';
  import { useProject } from '../context';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Notice from '../controls/Notice.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { t, word } from '../strings';
  import { textFile } from './receive';

  const { work, originals, sample, callSample } = useProject();

  /** `name` is the input's `source`: a file's name or its path in a zip, or empty for pasted text. */
  let { name, onclose }: { name: string; onclose(): void } = $props();
  let repair = $state.raw<Repair>();
  let problem = $state.raw<Problem>();

  const input = sample.given ?? '';
  const isText = typeof input === 'string';
  const position = $derived(isText ? -1 : unbundled(input).findIndex((given) => given.name === name));

  /** The recipe's `repair` refuses what was cut short, so such a file gives way to a copy. One in a zip cannot. */
  const outcome = $derived(isText ? 'text' : !repair?.cutShort ? 'recipe' : position >= 0 ? 'copy' : 'none');

  onMount(() => {
    const closed = new AbortController();
    callSample('repair', { ...inputOptionsOf(work.recipe), input, name }, { signal: closed.signal }).then(
      (result) => (repair = result),
      (error) => (problem = problemOf(error)),
    );
    return () => closed.abort();
  });

  function accept() {
    const text = repair?.text ?? '';
    if (outcome === 'recipe') work.editRecipe((recipe) => ({ ...recipe, repair: true }));
    else if (outcome === 'text') work.editInput({ text });
    else work.editInput({ files: originals.replace(work.input.files, position, textFile(text, name)) });
    onclose();
  }
</script>

<Dialog title={name ? t.shell.repair.titleOf(name) : t.shell.repair.title} width={720} {onclose}>
  {#if problem}
    <Notice tone="danger">{word(problem)}</Notice>
  {:else if !repair}
    <ProgressBar label={t.shell.repair.title} />
  {:else}
    <p>
      {t.shell.repair.summary(repair.changeCount, repair.changes.length, repair.text === undefined)}
      {#if outcome !== 'text'}{t.shell.repair.outcomes[outcome]}{/if}
    </p>
    {#if repair.cutShort}<Notice tone="warning">{t.shell.repair.cutShort}</Notice>{/if}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="changes" tabindex="0" role="group" aria-label={t.shell.repair.change}>
      <table class="facts">
        <thead><tr><th>{t.shell.repair.place}</th><th>{t.shell.repair.change}</th></tr></thead>
        <tbody>
          {#each repair.changes as { line, column, before, removed, added, after }, index (index)}
            <tr>
              <td class="mono muted">{line}:{column}</td>
              <td class="mono text">{before}<del>{removed}</del><ins>{added}</ins>{after}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>{t.shell.cancel}</Button>
    <Button variant="primary" disabled={!repair || outcome === 'none'} onclick={accept}>{t.shell.repair.accept}</Button>
  {/snippet}
</Dialog>

<style>
  .changes {
    overflow: auto;
  }

  table,
  .text {
    width: 100%;
  }

  .text {
    white-space: pre-wrap;
    word-break: break-all;
  }

  :is(del, ins):not(:empty) {
    padding: 1px 2px;
    border-radius: 3px;
  }

  del {
    background: var(--danger-soft);
    color: var(--danger);
  }

  ins {
    background: var(--success-soft);
    color: var(--success);
  }
</style>
