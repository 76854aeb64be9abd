<!--
  Draws a Lucide icon, in place of that library's own component (see vite.config.ts), whose making of each stroke as a
  dynamic element took a quarter of the time to show a list of rules.
-->
<script lang="ts">
  import type { LucideIconData } from '@lucide/svelte';

  let { icon, size = 24, strokeWidth = 2 }: { icon: LucideIconData; size?: number; strokeWidth?: number } = $props();

  function draw(svg: SVGSVGElement) {
    for (const [tag, attributes] of icon.node) {
      const stroke = svg.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));
      for (const name in attributes) stroke.setAttribute(name, String(attributes[name]));
    }
  }
</script>

<svg aria-hidden="true" viewBox="0 0 24 24" width={size} height={size} stroke-width={strokeWidth} {@attach draw}></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
