import type { Structure, ValueKind } from '../../suggest/structure';
import { formatNumber } from '../controls/format';

/** The kinds at a place, commonest first. Integers among fractions count as fractions, and null comes last. */
export function kindsOf({ kinds }: Structure): ValueKind[] {
  const weight = (kind: ValueKind) => (kind === 'null' ? 0 : (kinds[kind] ?? 0));
  return (Object.keys(kinds) as ValueKind[])
    .filter((kind) => kinds[kind] && !(kind === 'integer' && kinds.real))
    .sort((one, other) => weight(other) - weight(one));
}

/** `[0–7]` for arrays, `{3}` for objects. */
export function sizeOf({ kinds, length, members, entries }: Structure): string {
  const { least, most } = length ?? { least: 0, most: 0 };
  const range = least === most ? formatNumber(most) : `${formatNumber(least)}–${formatNumber(most)}`;
  if (kinds.array) return `[${range}]`;
  return kinds.object ? `{${entries ? range : formatNumber(members?.size ?? 0)}}` : '';
}
