/** What the calls in `run/calls/explore.ts` use. They load it when Explore is first opened. */
export { readCells, readDetail, readFile, readValues } from './cells';
export { chartData } from './chart';
export { Explorer } from './explorer';
export { joinQuery } from './join';
export { dropTable, overview } from './tables';
