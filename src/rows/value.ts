/** A value as SQLite holds it. Integers past 2^53 are bigint. */
export type Value = null | number | bigint | string | Uint8Array;
