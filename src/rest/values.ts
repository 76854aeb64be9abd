import type { Variables } from '../json/input';
import { fail } from '../problem/problem';
import type { Value } from '../rows/batch';

/** A variable's value. A cursor that no scalar holds exactly (a list, an object, a fraction) is kept as its JSON. */
export type VariableValue = Variables[string] | { json: string };

export type Values = ReadonlyMap<string, VariableValue>;

export function variableText(value: VariableValue): string {
  return String(plain(value) ?? '');
}

export function variableJson(value: VariableValue): string {
  if (typeof value === 'bigint') return String(value);
  return typeof value === 'object' && value ? value.json : JSON.stringify(value);
}

export function toVariables(values: Values, alterText = (text: string) => text): Variables {
  return Object.fromEntries(
    [...values].map(([name, value]) => {
      const scalar = plain(value);
      return [name, typeof scalar === 'string' ? alterText(scalar) : scalar];
    }),
  );
}

/** Text that is the same just when the values are. */
export function fingerprint(values: Values): string {
  return JSON.stringify([...values].map(([name, value]) => [name, variableJson(value)]));
}

/** Later sets win. A script may pass `undefined`, which is no value. */
export function valuesFrom(...sets: (Variables | undefined)[]): Values {
  return new Map(sets.flatMap((set) => Object.entries(set ?? {}).map(([name, value]) => [name, value ?? null])));
}

export function fromSql(name: string, value: Value): VariableValue {
  return value instanceof Uint8Array ? fail('blobAsVariable', { name }) : value;
}

function plain(value: VariableValue): Variables[string] {
  return typeof value === 'object' && value ? value.json : value;
}
