/** An English count with its noun: "1 row", "1,200 rows". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;
}

/** A Chinese count with its measure word: "1,200 行". */
export function measure(amount: number, unit: string): string {
  return `${amount.toLocaleString('zh')} ${unit}`;
}
