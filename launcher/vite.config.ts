import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: 'launcher/main.ts',
    outDir: 'dist-launcher',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'rowsmith.js' } },
  },
});
