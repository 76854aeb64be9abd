import { whole, type Input } from '../json/input';
import type { Problem } from '../problem/problem';
import { inputOptionsOf, type InputOptions } from '../recipe/input-options';
import type { ReadControl } from './bytes';
import { decodeFile } from './decode';
import { FileSource, type ListControl } from './files';

export type { ReadControl };

/** Thousands of files may all call for the same notice. */
const NOTICES_OF_A_KIND = 5;

/**
 * The one way from pasted text and files to the inputs that the scanner reads: unpack, decode, repair, unwrap.
 * For a caller that `canStream`, the last of those steps may have only begun: see `Input.rest`.
 */
export async function* readInputs(
  given: string | Blob | Blob[],
  options: InputOptions,
  control: ListControl = {},
): AsyncGenerator<Input> {
  const told = new Map<string, number>();
  function onNotice(notice: Problem) {
    const count = told.get(notice.code) ?? 0;
    told.set(notice.code, count + 1);
    if (count < NOTICES_OF_A_KIND) control.onNotice?.(notice);
  }

  const decodeOptions = { ...inputOptionsOf(options), ...control, onNotice };
  const source = new FileSource(options, control);
  let grownBy = 0;
  for await (const file of source.files(given)) {
    const grownBefore = grownBy - file.bytes.size;
    function expect(bytes: number) {
      grownBy = grownBefore + bytes;
      control.onTotalBytes?.(source.totalBytes + grownBy);
    }
    const input = await unwrapped(await decodeFile(file, decodeOptions), options, control);
    if (input.rest) input.rest.watchSize(expect);
    else expect(input.bytes.size);
    yield input;
  }
}

/** Applies `unwrap`. A fetched page comes here after paging has read it, as a cursor must go back as it came. */
export async function unwrapped(input: Input, { unwrap }: InputOptions, control: ReadControl = {}): Promise<Input> {
  if (!unwrap || input.format === 'csv' || input.bytes.size === 0) return input;
  const { unwrapInput } = await import('./unwrap/unwrap');
  return unwrapInput(await whole(input), unwrap, control);
}
