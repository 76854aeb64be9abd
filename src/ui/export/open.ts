import { TRAITS } from '../../export/request';
import type { Subject } from './choices';
import { exporter } from './exporter.svelte';

/** Opens the export dialog on a table or a query. */
export function openExport(subject: Subject): void {
  const { format } = exporter.choices;
  exporter.choose({ format: TRAITS[format].one ? format : 'csv', subject, allTables: false });
  exporter.isOpen = true;
}
