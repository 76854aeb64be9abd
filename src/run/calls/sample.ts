import type { SqliteLoader } from '../../extract/formulas/load';
import { compileCalls } from './compile';
import { inputCalls } from './input';

import { ruleCalls } from './rules';
import { pausableProfile, suggestCalls } from './suggest';

/** The work that needs no database, so that a run or a query never holds up the preview. */
export const sampleCalls = (sqlite: SqliteLoader) => ({
  ...compileCalls(sqlite),
  ...inputCalls,

  ...ruleCalls(sqlite),
  ...suggestCalls,
  ...pausableProfile(),
});
