/** Text that a spreadsheet would take for a formula. A signed number is none. */
export const FORMULA = /^(?![+-](\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** By byte: 1 if a formula can start with it. */
export const FORMULA_STARTS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(FORMULA.test(String.fromCharCode(byte))),
);
