import type { PreviewCell, TablePreview } from '../../extract/preview-types';

const ROWS_MEASURED = 30;
const [LEAST_CHARACTERS, MOST_CHARACTERS] = [6, 40];
const CHARACTER_PX = 7.3;
const PADDING_PX = 24;

/** A width in pixels that fits the column's name and its first values. */
export function columnWidth({ columns, rows }: TablePreview, index: number): number {
  const { name, dynamic } = columns[index];
  let characters = Math.max(LEAST_CHARACTERS, widthOf(name) + (dynamic ? 3 : 0));
  for (const { cells } of rows.slice(0, ROWS_MEASURED)) characters = Math.max(characters, cellWidth(cells[index]));
  return Math.ceil(Math.min(characters, MOST_CHARACTERS) * CHARACTER_PX) + PADDING_PX;
}

function cellWidth(cell: PreviewCell | undefined): number {
  if (cell?.kind === 'dirty') return MOST_CHARACTERS;
  if (cell?.kind === 'later') return 10;
  return cell?.kind === 'value' ? widthOf(String(cell.value)) : 0;
}

/** East Asian characters take about twice the room. */
function widthOf(text: string): number {
  const length = Math.min(text.length, MOST_CHARACTERS);
  let width = length;
  for (let index = 0; index < length; index++) if (text.charCodeAt(index) >= 0x2e80) width += 0.7;
  return width;
}
