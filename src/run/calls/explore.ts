import { readCells, readDetail, readFile, readValues, type Area } from '../../database/explore/cells';
import { chartData, type Chart } from '../../database/explore/chart';
import { Explorer } from '../../database/explore/explorer';
import { joinQuery } from '../../database/explore/join';
import type { Listing } from '../../database/explore/listing';
import { dropTable, overview, type Link } from '../../database/explore/tables';
import { clipboardText } from '../../export/csv';
import { exportDatabase, previewExport } from '../../export/export';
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
  let current: Explorer | undefined;
  const explore = <Result>(task: (explorer: Explorer) => Result | Promise<Result>) =>
    session.use((database) => {
      if (current?.database !== database) {
        current?.close();
        current = new Explorer(database);
      }
      return task(current);
    });

  return {
    overview: () => session.use(overview),
    joinQuery: (link: Link) => session.use((database) => joinQuery(database, link)),
    dropTable: (name: string) => session.use((database) => dropTable(database, name)),
    runScript: ({ script, tab }: { script: string; tab: string }) => explore((explorer) => explorer.run(script, tab)),
    dropResult: (tab: string) => explore((explorer) => explorer.dropResult(tab)),
    checkListing: (listing: Listing) => explore((explorer) => explorer.check(listing)),
    openListing: (listing: Listing) => explore((explorer) => explorer.open(listing, TURN_MS)),
    advanceListing: (id: string) => explore((explorer) => explorer.advance(id, TURN_MS)),
    readCells: (area: InListing<Area>) => explore((explorer) => readCells(explorer.order(area.id), area)),
    readValues: (area: InListing<Area>) => explore((explorer) => readValues(explorer.order(area.id), area)),
    copyCells: (area: InListing<Area>) =>
      explore((explorer) => {
        const order = explorer.order(area.id);
        return clipboardText(readValues(order, area), order.rows.columns.slice(area.column));
      }),
    readDetail: ({ id, row, column }: CellPlace) => explore((explorer) => readDetail(explorer.order(id), row, column)),
    readFile: ({ id, row, column }: CellPlace) => explore((explorer) => readFile(explorer.order(id), row, column)),
    profileColumn: ({ id, column }: InListing<{ column: number }>) =>
      explore((explorer) => explorer.profile(id, column, TURN_MS)),
    chartData: ({ listing, chart }: { listing: Listing; chart: Chart }) =>
      explore((explorer) => chartData(explorer.rowsOf(listing), chart, listing.sort)),
    exportListing: ({ listing, ...request }: ListingExport, control?: Control<ExportProgress>) =>
      explore((explorer) =>
        exportDatabase(explorer.database, request, { ...control, ...tools, listed: explorer.select(listing) }),
      ),
    previewListingExport: ({ listing, ...request }: ListingExport, control?: Control<ExportProgress>) =>
      explore((explorer) =>
        previewExport(explorer.database, request, { ...control, listed: explorer.select(listing) }),
      ),
  };
}
