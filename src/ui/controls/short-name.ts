import { textWidth } from './measure';

const LONG_NAME_WIDTH = 180;
/** To leave out less than this would hide more than it gains. */
const LONG_START_WIDTH = 96;

/** The long names of linked tables differ only at their ends, so the start that repeats another name is left out. */
export function shortName(name: string, tables: readonly { name: string }[]): string {
  if (textWidth(name) <= LONG_NAME_WIDTH) return name;
  const ends = tables
    .filter((other) => name.startsWith(`${other.name}_`) && textWidth(other.name) > LONG_START_WIDTH)
    .map((other) => name.slice(other.name.length))
    .filter((end) => /\p{L}/u.test(end))
    .sort((one, other) => one.length - other.length);
  return ends.length > 0 ? `…${ends[0]}` : name;
}
