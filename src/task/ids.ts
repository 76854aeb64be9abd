/** An id that no other tab, worker or visit has made. `crypto.randomUUID` is missing on plain HTTP. */
export function freshId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** A short stand-in for a JSON value, to tell later whether it has changed. Two 32-bit multiplicative hashes. */
export function hashOf(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  let [one, other] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    one = Math.imul(one ^ unit, 0x01000193);
    other = Math.imul(other ^ (other >>> 15) ^ unit, 0x5bd1e995);
  }
  return `${(one >>> 0).toString(36)}.${(other >>> 0).toString(36)}`;
}
