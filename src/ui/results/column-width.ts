import type { PreviewCell, TablePreview } from '../../extract/preview-types';
import { clamp, textWidth } from '../controls/measure';

const ROWS_MEASURED = 30;
const [LEAST_WIDTH, MOST_WIDTH] = [68, 316];
const DYNAMIC_MARK = 22;
const LATER_TAG = 97;

/** A width in pixels that fits the column's name and its first values. */
export function columnWidth({ columns, rows }: TablePreview, index: number): number {
  const { name, dynamic } = columns[index];
  const widths = rows.slice(0, ROWS_MEASURED).map(({ cells }) => cellWidth(cells[index]));
  return clamp(Math.max(textWidth(name) + (dynamic ? DYNAMIC_MARK : 0), ...widths), LEAST_WIDTH, MOST_WIDTH);
}

function cellWidth(cell: PreviewCell | undefined): number {
  if (cell?.kind === 'dirty') return MOST_WIDTH;
  if (cell?.kind === 'later') return LATER_TAG;
  return cell?.kind === 'value' ? textWidth(String(cell.value)) : 0;
}
