import { serveExtraction } from '../extract/worker-pool';
import { fetchSqlite } from './fetch-sqlite';
import { whenOwned } from './subworkers';

whenOwned((port) => serveExtraction(port, fetchSqlite));
