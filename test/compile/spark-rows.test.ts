import { describe } from 'vitest';
import { skipsSpark } from '../support/spark';
import { testRows } from '../unit/compile/rows';
import { useSpark } from './engine';

describe.skipIf(skipsSpark)('rows in Spark', () => testRows(useSpark()));
