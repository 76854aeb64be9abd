import { afterAll, beforeAll, describe } from 'vitest';
import { skipsSpark, startSpark } from '../support/spark';
import { testScripts } from '../unit/compile/scripts';
import { sparkEngine } from './engine';

describe.skipIf(skipsSpark)('scripts in Spark', () => {
  let spark: ReturnType<typeof startSpark>;
  beforeAll(() => void (spark = startSpark()));
  afterAll(() => spark.stop());
  testScripts(() => sparkEngine(spark.ask), { isSlow: true });
});
