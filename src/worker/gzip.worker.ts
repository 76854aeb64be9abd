import { gzipHere } from '../export/gzip';
import { serve } from './channel';
import { whenOwned } from './subworkers';

const { write, finish } = gzipHere();
whenOwned((port) => serve({ write, finish }, port));
