import { describe } from 'vitest';
import { skipsSpark } from '../support/spark';
import { testValues } from '../unit/compile/values';
import { useSpark } from './engine';

describe.skipIf(skipsSpark)('values in Spark', () => testValues(useSpark(), { isSlow: true }));
