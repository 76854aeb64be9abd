import { expect, test } from 'vitest';
import { axisKind, defaultChart, timeOf } from '../../../src/ui/explore/chart/axes';

const chartOf = (columns: Record<string, (string | number | null)[]>) => {
  const cells = Object.values(columns);
  return defaultChart(
    Object.keys(columns),
    cells[0].map((_, row) => cells.map((column) => column[row])),
  );
};

test('the first chart suits the columns, and passes over ids', () => {
  expect(chartOf({ id: [1, 2], day: ['2024-01-01', null], n: [5, 6], at: ['2024-01-01', '2024-02-01'] })).toMatchObject(
    { kind: 'line', x: 3, y: 2 },
  );
  expect(chartOf({ _id: [1, 2], city: ['Oslo', 'Rome'], total: [5, 6] })).toMatchObject({ kind: 'bar', x: 1, y: 2 });
  expect(chartOf({ depth: [9, 2], size: [5, 6] })).toMatchObject({ kind: 'scatter', x: 0, y: 1 });
  expect(chartOf({ year: [2023, 2024], size: [5, 6] })).toMatchObject({ kind: 'line', x: 0, y: 1 });
  expect(chartOf({ city: ['Oslo'] })).toMatchObject({ kind: 'bar', x: 0, y: undefined });
  expect(chartOf({ empty: [] })).toMatchObject({ kind: 'bar', x: 0 });
});

test('only ISO times make a time axis, and the zone of the machine plays no part', () => {
  expect(timeOf('2024-03-04 02:00')).toBe(Date.UTC(2024, 2, 4, 2));
  expect(timeOf('2024-03-04T10:00:00+08:00')).toBe(Date.UTC(2024, 2, 4, 2));
  expect([['2024-03'], ['March 4'], ['2024-03', 5]].map(axisKind)).toEqual(['time', 'category', 'category']);
});
