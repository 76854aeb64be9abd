/** Whether an error may have torn through SQLite's own code, after which nothing in its memory can be trusted. */
export function isCrash(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || /allocation failed|out of memory/i.test(rangeMessage(error));
}

const rangeMessage = (error: unknown) => (error instanceof RangeError ? error.message : '');
