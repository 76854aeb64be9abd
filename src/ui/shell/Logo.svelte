<script lang="ts"></script>

<svg viewBox="0 0 24 24" width="20" height="20" aria-hidden="true">
  <rect width="24" height="24" rx="6" fill="var(--accent-solid)" />
  <path
    d="M9 6.5c-1.5 0-2 .7-2 2V10c0 1.2-.6 2-1.8 2 1.2 0 1.8.8 1.8 2v1.5c0 1.3.5 2 2 2M12.5 8h6m-6 4h6m-6 4h6"
    fill="none"
    stroke="var(--on-accent)"
    stroke-width="1.7"
    stroke-linecap="round"
    stroke-linejoin="round"
  />
</svg>
