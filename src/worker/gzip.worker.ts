import { gzipHere } from '../export/gzip';
import { serve } from './channel';

const { write, finish } = gzipHere();
serve({ write, finish });
