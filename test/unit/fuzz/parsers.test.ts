import { expect, test } from 'vitest';
import { FUZZ_SEED, fuzzRuns } from '../../support/fuzz';
import { fuzz } from '../../support/mutation';
import { FILE_PARSERS } from './files';
import { RECIPE_PARSERS } from './recipes';
import { REQUEST_PARSERS } from './requests';

// For a long run: RUNS=1e9 FUZZ_SECONDS=60 SEED=2 npx vitest run test/unit/fuzz -t 'a zip'
const isLong = process.env.RUNS !== undefined;
const seconds = Number(process.env.FUZZ_SECONDS ?? Infinity);

test.each(Object.entries({ ...REQUEST_PARSERS, ...FILE_PARSERS, ...RECIPE_PARSERS }))(
  '%s: damaged input is read rightly or refused in words',
  async (name, parser) => {
    const { faults, ...counts } = await fuzz(parser, {
      seed: FUZZ_SEED,
      cases: fuzzRuns(150),
      seconds,
      isTimed: isLong,
    });
    if (isLong) console.log(name, JSON.stringify(counts));
    expect(counts.accepted).toBeGreaterThanOrEqual(parser.seeds.length);
    if (faults.length > 0) expect.fail(faults.join('\n'));
  },
  isLong ? 0 : undefined,
);
