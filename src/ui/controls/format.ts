import { t } from '../strings';

// English and Chinese group digits alike.
const grouped = new Intl.NumberFormat('en');
const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatNumber(value: number | bigint): string {
  return grouped.format(value);
}

export function formatBytes(bytes: number): string {
  let unit = 0;
  for (; bytes >= 999.5 && unit < BYTE_UNITS.length - 1; unit++) bytes /= 1000;
  return `${rounded(bytes)} ${BYTE_UNITS[unit]}`;
}

export function formatDuration(milliseconds: number): string {
  const { ms, s, min, h } = t.shell.units;
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ${ms}`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${rounded(milliseconds / 1000)} ${s}`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} ${min} ${seconds % 60} ${s}`;
  return `${Math.floor(minutes / 60)} ${h} ${minutes % 60} ${min}`;
}

/** Only all is 100%, and only none is 0%. */
export function formatShare(share: number): string {
  if (share >= 1) return '100%';
  return share < 0.01 ? '<1%' : `${Math.min(99, Math.round(share * 100))}%`;
}

function rounded(value: number): number {
  return Number(value.toFixed(value < 10 ? 1 : 0));
}
