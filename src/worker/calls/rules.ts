import type { Input } from '../../json/input';
import { findMistakes } from '../../recipe/validate';
import { findValue } from '../../suggest/find-value';
import { outline, type Outline } from '../../suggest/outline';
import type { Control } from '../../task/control';
import { suggestCalls } from './suggest';

type RecordRequest = Parameters<typeof suggestCalls.record>[0];

export const rulesCalls = {
  findMistakes: (recipe: unknown) => findMistakes(recipe),
  findValue: ({ inputs, text }: { inputs: Input[]; text: string }) => findValue(inputs, text),
  async outlineRecord(request: RecordRequest, control?: Control): Promise<Outline | undefined> {
    const json = await suggestCalls.record(request, control);
    return json === undefined ? undefined : outline(json);
  },
};
