<script lang="ts">
  import { t } from '../strings';
  import { project } from './project.svelte';

  const status = $derived.by(() => {
    if (project.opening) return 'opening';
    if (project.problem) return 'unsaved';
    if (!project.saved) return 'saving';
    return project.leftOut.length > 0 ? 'partly' : 'saved';
  });
</script>

<!-- Not a live region: it changes at each key press, and a failure has a notice of its own. -->
<span class={['muted', status]}>{t.project.status[status]}</span>

<style>
  span {
    flex: none;
    min-width: 64px;
    padding-left: 6px;
    font-size: var(--size-small);
    white-space: nowrap;
  }

  .unsaved,
  .partly {
    color: var(--warning);
    font-weight: 500;
  }
</style>
