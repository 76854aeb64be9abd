import { PREVIEW_BYTES } from '../../extract/preview';
import type { Input } from '../../json/input';
import { decode } from '../../source/decode';
import type { Control } from '../../task/control';

export const sampleCalls = {
  /** As many of the inputs, and as much of each, as a preview reads. */
  async decodeStart({ given, encoding }: { given: string | File[]; encoding?: string }, control?: Control) {
    const inputs: Input[] = [];
    let bytes = 0;
    for (const one of typeof given === 'string' ? [given] : given) {
      // One input past the preview's reach tells it that there is more.
      const isLast = bytes >= PREVIEW_BYTES;
      const input = await decode(one, { encoding, atMost: PREVIEW_BYTES, signal: control?.signal });
      inputs.push(input);
      bytes += input.bytes.size;
      if (isLast) break;
    }
    return inputs;
  },
};
