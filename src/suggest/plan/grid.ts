import { childStep, WILDCARD, type Step } from '../../path/steps';
import { MAX_COLUMNS } from '../../recipe/names';
import { labelsBeside } from '../profile/header';
import { scalarCount, shapeOf, valuesIn, type Structure } from '../structure';
import type { Part, Site, Table } from './plan';

const AFTER_FIRST: Step = { descends: false, selectors: [{ kind: 'slice', start: 1 }] };

type PartAt = (structure: Structure, site: Site) => Part;

/** The table for an array of arrays, with a column for each name, or else for each index. */
export function gridOf({ elements: row, header }: Structure, site: Site, partAt: PartAt): Table | undefined {
  if (!row?.elements || shapeOf(row) !== 'array' || scalarCount(row.elements) * 2 < row.elements.count)
    return undefined;
  const rows = [...site.steps, header ? AFTER_FIRST : WILDCARD];
  const inside = { keys: [], steps: rows, isOuter: false, inputs: site.inputs, planning: site.planning };
  const labels = header ? undefined : labelsBeside(site.owner, row);
  const parts = header
    ? cellsUnder(header, row, inside, partAt)
    : cellsOf(labels?.isFixed === false ? { ...row, positions: undefined } : row, inside, partAt, labels?.names);
  if (!parts) return undefined;
  const count = row.count - (header ? (site.owner ?? { count: site.inputs }).count : 0);
  const way = [{ keys: site.keys, steps: [...site.steps, WILDCARD], structure: row }];
  const grid: Table = { kind: 'grid', way, rows, keys: site.keys, count, values: valuesIn(row), parts };
  if (header) return { ...grid, header: [...site.steps, childStep(0), WILDCARD], madeBy: 'header' };
  return labels ? { ...grid, header: [...site.steps.slice(0, -1), ...labels.steps] } : grid;
}

/** The table for lines that are arrays. */
export function linesOf(
  lines: Structure,
  site: Site,
  partAt: PartAt,
): Pick<Table, 'parts' | 'header' | 'madeBy'> | undefined {
  const { headerLine } = lines;
  const parts = headerLine ? cellsUnder(headerLine, lines, site, partAt) : cellsOf(lines, site, partAt);
  return parts && (headerLine ? { parts, header: true, madeBy: 'header' } : { parts });
}

/** What was counted at each index includes the header, and says little of the rest. */
function cellsUnder(header: string[], row: Structure, site: Site, partAt: PartAt): Part[] | undefined {
  const parts = cellsOf({ ...row, positions: undefined }, site, partAt, header);
  return parts?.map((part, index) => ({ ...part, name: header.at(index) }));
}

function cellsOf(row: Structure, site: Site, partAt: PartAt, names: string[] = []): Part[] | undefined {
  const width = Math.max(row.length?.most ?? 0, names.length);
  if (width === 0 || width > MAX_COLUMNS - 2) return undefined;
  return Array.from({ length: width }, (_, index) => {
    const name = names.at(index);
    const cell = { keys: [name ?? `column_${index + 1}`], steps: [...site.steps, childStep(name ?? index)] };
    return row.positions?.[index] ? partAt(row.positions[index], { ...site, ...cell }) : cell;
  });
}
