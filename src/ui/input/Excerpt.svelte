<script lang="ts">
  import type { Place } from '../../problem/problem';

  let { place }: { place: Place } = $props();

  const CONTEXT = 36;
  const before = $derived([...place.before.trimStart()].slice(-CONTEXT).join(''));
  const [spot = ' ', ...after] = $derived([...place.after].slice(0, CONTEXT));
</script>

<pre><span class="muted">{place.line}</span>{before}<mark>{spot}</mark>{after.join('')}</pre>

<style>
  pre {
    margin: 6px 0 2px;
    padding: 5px 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg);
    white-space: pre-wrap;
    word-break: break-all;
  }

  span {
    margin-right: 12px;
    user-select: none;
  }

  mark {
    border-radius: 2px;
    background: var(--danger);
    color: var(--bg);
  }
</style>
