import type * as Explore from '../../database/explore';
import type { Area } from '../../database/explore/cells';
import type { Chart } from '../../database/explore/chart';
import type { Listing } from '../../database/explore/listing';
import type { Link } from '../../database/explore/tables';
import type { ExportTools } from '../../export/job';
import type { ExportProgress, ExportRequest } from '../../export/request';
import type { Control } from '../../task/control';
import type { Session } from '../session';

/** `id` is that of an open listing. */
type InListing<Place> = { id: string } & Place;
type CellPlace = InListing<{ row: number; column: number }>;
type ListingExport = ExportRequest & { listing: Listing };

/** How long one call works on a listing or a profile, before other calls get their turn. */
const TURN_MS = 80;

export function exploreCalls(session: Session, tools: ExportTools) {
  let current: Explore.Explorer | undefined;
  const explore = <Result>(task: (explorer: Explore.Explorer, code: typeof Explore) => Result | Promise<Result>) =>
    session.use(async (database) => {
      const code = await import('../../database/explore');
      if (current?.database !== database) {
        current?.close();
        current = new code.Explorer(database);
      }
      return task(current, code);
    });

  return {
    overview: () => explore(({ database }, { overview }) => overview(database)),
    joinQuery: (link: Link) => explore(({ database }, { joinQuery }) => joinQuery(database, link)),
    dropTable: (name: string) => explore(({ database }, { dropTable }) => dropTable(database, name)),
    runScript: ({ script, tab }: { script: string; tab: string }) => explore((explorer) => explorer.run(script, tab)),
    dropResult: (tab: string) => explore((explorer) => explorer.dropResult(tab)),
    checkListing: (listing: Listing) => explore((explorer) => explorer.check(listing)),
    openListing: (listing: Listing) => explore((explorer) => explorer.open(listing, TURN_MS)),
    advanceListing: (id: string) => explore((explorer) => explorer.advance(id, TURN_MS)),
    readCells: (area: InListing<Area>) =>
      explore((explorer, { readCells }) => readCells(explorer.order(area.id), area)),
    readValues: (area: InListing<Area>) =>
      explore((explorer, { readValues }) => readValues(explorer.order(area.id), area)),
    copyCells: (area: InListing<Area>) =>
      explore(async (explorer, { readValues }) => {
        const { clipboardText } = await import('../../export/csv');
        const order = explorer.order(area.id);
        return clipboardText(readValues(order, area), order.rows.columns.slice(area.column));
      }),
    readDetail: ({ id, row, column }: CellPlace) =>
      explore((explorer, { readDetail }) => readDetail(explorer.order(id), row, column)),
    readFile: ({ id, row, column }: CellPlace) =>
      explore((explorer, { readFile }) => readFile(explorer.order(id), row, column)),
    profileColumn: ({ id, column }: InListing<{ column: number }>) =>
      explore((explorer) => explorer.profile(id, column, TURN_MS)),
    chartData: ({ listing, chart }: { listing: Listing; chart: Chart }) =>
      explore((explorer, { chartData }) => chartData(explorer.rowsOf(listing), chart, listing.sort)),
    exportListing: ({ listing, ...request }: ListingExport, control?: Control<ExportProgress>) =>
      explore(async (explorer) => {
        const { exportDatabase } = await import('../../export/export');
        return exportDatabase(explorer.database, request, { ...control, ...tools, listed: explorer.select(listing) });
      }),
    previewListingExport: ({ listing, ...request }: ListingExport, control?: Control<ExportProgress>) =>
      explore(async (explorer) => {
        const { previewExport } = await import('../../export/export');
        return previewExport(explorer.database, request, { ...control, listed: explorer.select(listing) });
      }),
  };
}
