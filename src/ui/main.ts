import { createPageApi } from '../worker/page-api';

Object.assign(window, { rowsmith: createPageApi(() => 'en') });
