const ID_PATTERNS = [
  // Numbers, dates, times, versions and IP addresses.
  /^[-+#]?\d[\d.,:/_ TZ+-]*$/,
  // UUIDs and hashes.
  /^(?=.*\d)(0x)?[\da-f-]{12,}$/i,
  /^[^\s@]+@[^\s@]+\.\w+$/,
  // Generated ids, in which letters and digits keep changing places.
  /^(?=[\w-]{8,}$)(?:.*?\d[a-z]){2}/i,
  /^-(?=.*[A-Z])[\w-]{19}$/,
];

/** Whether no one would give a field this name. */
export function isId(key: string): boolean {
  return key.length <= 200 && ID_PATTERNS.some((pattern) => pattern.test(key));
}

/**
 * Whether the keys look as if one rule had made them all: `k81` and `k07`, `USD` and `EUR`, paths, dotted settings.
 * Such names are sometimes given to fields too.
 */
export function arePatterned(keys: string[]): boolean {
  const all = (pattern: RegExp) => keys.every((key) => pattern.test(key));
  const patterns = new Set(keys.map((key) => key.replace(/\d+/g, '0')));
  return (
    (patterns.size === 1 && all(/\d/)) ||
    all(/^[A-Z]{1,5}[-_]?\d[\dA-Z-]*$/) ||
    (all(/^[A-Z]{2,4}$/) && keys.every((key) => key.length === keys[0].length)) ||
    all(/^[a-z]{2}([-_][A-Za-z]{2,4})?$/) ||
    keys.filter((key) => /[./]/.test(key)).length >= keys.length * 0.8
  );
}

/** Whether the keys count up as `field_1`, `field_2`, as the columns of a wide record do. */
export function areNumberedFields(keys: string[]): boolean {
  const numbers = keys.map((key) => Number(/^\p{L}\D*(\d+)$/u.exec(key)?.[1]));
  return numbers[0] <= 1 && numbers.every((number, index) => number === numbers[0] + index);
}
