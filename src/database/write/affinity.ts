import type { Value } from '../../rows/batch';

/** As SQLite tells them. */
export const LOOKS_NUMERIC = /^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$/;

/**
 * For a declared type whose affinity turns text into numbers, a test of whether it would alter a value.
 * With `isDecimal` the text is a number already, padded with zeros that may go.
 */
export function alterationTest(declaredType: string, isDecimal: boolean): ((value: Value) => boolean) | undefined {
  // The rules of sqlite.org/datatype3.html, section 3.1, in their order.
  const isInteger = /INT/i.test(declaredType);
  if (!isInteger && /CHAR|CLOB|TEXT|BLOB|^$/i.test(declaredType)) return undefined;
  const isReal = !isInteger && /REAL|FLOA|DOUB/i.test(declaredType);
  const altersInteger = (integer: bigint) =>
    BigInt.asIntN(64, integer) !== integer || (isReal && BigInt(Number(integer)) !== integer);
  return (value) => {
    if (typeof value === 'bigint') return altersInteger(value);
    if (typeof value !== 'string' || !LOOKS_NUMERIC.test(value)) return false;
    const text = isDecimal && value.includes('.') ? value.replace(/\.?0+$/, '') : value;
    return /^(0|-?[1-9]\d{0,18})$/.test(text) ? altersInteger(BigInt(text)) : String(Number(text)) !== text;
  };
}
