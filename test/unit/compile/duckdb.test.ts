import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { MENU } from './menu';
import { testRows } from './rows';
import { hasDuckDb, openDuckDb, type Engine } from './support';
import { testValues } from './values';

describe.skipIf(!hasDuckDb && process.env.CI !== 'true')('scripts in DuckDB', () => {
  let engine: Engine;
  beforeAll(async () => void (engine = await openDuckDb()));
  testValues(() => engine);
  testRows(() => engine);
});

test('each kind of cleaning step has an example for the engines', () => {
  const source = fs.readFileSync(new URL('../../../src/recipe/edit/clean.ts', import.meta.url), 'utf8');
  const kinds = [...source.matchAll(/^ {2}\| \{\s+kind: '(\w+)'/gm)].map(([, kind]) => kind);
  expect(Object.keys(MENU).sort()).toEqual(kinds.sort());
});
