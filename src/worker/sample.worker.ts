import { previewCalls } from './calls/preview';
import { rulesCalls } from './calls/rules';
import { suggestCalls } from './calls/suggest';
import { serve } from './serve';

// Work that needs no database has a worker of its own, so that a run or a query never holds up the preview.
const calls = { ...previewCalls, ...rulesCalls, ...suggestCalls };
export type SampleCalls = typeof calls;

serve(calls);
