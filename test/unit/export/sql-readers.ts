import type { ServerName } from '../../support/sql-servers';
import type { ColumnName, RandomRow } from './random-table';

export const hex = (value: unknown) =>
  Buffer.from(value instanceof Uint8Array ? value : String(value))
    .toString('hex')
    .toUpperCase();

/** SQL for a text in hexadecimal. */
export function hexOf(server: ServerName, text: string): string {
  if (server === 'postgres') return `upper(encode(convert_to(${text}::text, 'UTF8'), 'hex'))`;
  return `CASE WHEN ${text} IS NOT NULL THEN hex(${text}) END`;
}

const PG_TIME = `'YYYY-MM-DD"T"HH24:MI:SS.MS'`;

const SPECIAL: Record<ServerName, Partial<Record<ColumnName, string>>> = {
  sqlite: {
    fraction: `CASE WHEN fraction NOT NULL THEN ieee754_mantissa(fraction) || ' ' || ieee754_exponent(fraction) END`,
    price: `CASE WHEN price NOT NULL THEN printf('%.4f', price) END`,
  },
  postgres: {
    flag: 'flag::int',
    clock: `to_char(clock, ${PG_TIME})`,
    instant: `to_char(instant AT TIME ZONE 'UTC', ${PG_TIME}) || 'Z'`,
    bytes: `upper(encode(bytes, 'hex'))`,
  },
  mysql: { clock: `replace(clock, ' ', 'T')`, instant: `concat(replace(instant, ' ', 'T'), 'Z')` },
};

const IN_HEX = ['words', 'short', 'nested', 'bytes', 'mixed'];

/** The SQL that prints a column of the random table exactly. */
export function printer(server: ServerName, name: ColumnName): string {
  return SPECIAL[server][name] ?? (IN_HEX.includes(name) ? hexOf(server, name) : name);
}

export function expected(name: ColumnName, value: RandomRow[ColumnName]): string {
  return value === null ? 'NULL' : IN_HEX.includes(name) ? hex(value) : String(value);
}

/** Each database spells a double in its own way. */
export function respelled(name: ColumnName, printed: string): string {
  if (name !== 'fraction' || printed === 'NULL') return printed;
  const [mantissa, exponent = 0] = printed.split(' ').map(Number);
  return String(mantissa * 2 ** Math.ceil(exponent / 2) * 2 ** Math.floor(exponent / 2));
}
