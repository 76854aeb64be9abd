/** An id that no other tab, worker or visit has made. `crypto.randomUUID` is missing on plain HTTP. */
export function freshId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
