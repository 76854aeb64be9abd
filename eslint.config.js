import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of src/ imports only from groups before its own. */
const GROUPS = [
  ['problem', 'task'],
  ['json', 'sql'],
  ['path'],
  ['recipe'],
  ['rows'],
  ['input', 'database'],
  ['extract', 'rest'],
  ['suggest'],
  ['export', 'storage', 'compile'],
  ['run'],
  ['worker', 'cli'],
  ['project'],
  ['ui'],
];

const oneWayImports = GROUPS.flatMap((group, level) =>
  group.map((folder) => {
    const barred = GROUPS.slice(level)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      { regex: `^(\\.\\./)+(${barred.join('|')})/`, message: 'Imports run one way: see docs/architecture.md.' },
      ...(folder === 'database' ? [] : [{ regex: '^sql\\.js(?!.*\\?url$)', message: 'Only database/ knows sql.js.' }]),
    ];
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

export default defineConfig(
  globalIgnores(['dist', 'dist-cli', 'test-results']),
  js.configs.recommended,
  typescript.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  // Not every Map or Set in a store is state: some are caches and lists of listeners.
  { files: ['src/project/**'], rules: { 'svelte/prefer-svelte-reactivity': 'off' } },
  { ...compat.configs['flat/recommended'], files: ['src/**'], ignores: ['src/cli/**'] },
  // The plugin above misses this one.
  {
    rules: {
      'no-restricted-properties': ['error', { object: 'URL', property: 'parse', message: 'It needs Safari 18.' }],
    },
  },
  {
    files: ['src/**'],
    ignores: ['src/cli/**', 'src/worker/browser-workers.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name=Worker]', message: 'Only the page starts workers: see subworkers.ts.' },
      ],
    },
  },
  oneWayImports,
);
