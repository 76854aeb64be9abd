<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import Button from '../controls/Button.svelte';
  import { t } from '../strings';
  import { activity } from './state/activity.svelte';
</script>

<Button small variant="danger" icon={Square} onclick={() => activity.stop()}>{t.explore.stop}</Button>
