import { afterAll, beforeAll } from 'vitest';
import { startSpark } from '../support/spark';
import type { Engine } from '../unit/compile/support';

const quoted = (name: string) => `\`${name.replaceAll('`', '``')}\``;

/** One session for the tests of a suite. */
export function useSpark(): () => Engine {
  let spark: ReturnType<typeof startSpark>;
  beforeAll(() => void (spark = startSpark()));
  afterAll(() => spark.stop());
  return () => sparkEngine(spark.ask);
}

function sparkEngine(ask: (statements: string[]) => Promise<unknown[][][]>): Engine {
  async function types(table: string): Promise<Record<string, string>> {
    const [columns] = await ask([`DESCRIBE ${quoted(table)}`]);
    return Object.fromEntries(columns.map(([name, type]) => [name, String(type).toUpperCase()]));
  }
  return {
    to: 'spark',
    types,
    // No text in a script for Spark has a line break as it is.
    run: async (script) => void (await ask([`SET TIME ZONE 'America/St_Johns'`, ...script.split(';\n').slice(0, -1)])),
    async read(table) {
      const columns = Object.entries(await types(table));
      const printed = columns.map(([, type], at) => {
        if (!type.startsWith('TIMESTAMP')) return `string(${type === 'BOOLEAN' ? `int(c${at})` : `c${at}`})`;
        return `date_format(c${at}, "yyyy-MM-dd'T'HH:mm:ss.SSSSSS${type === 'TIMESTAMP' ? "'Z'" : ''}")`;
      });
      const select = `SELECT ${printed} FROM ${quoted(table)} AS renamed(${columns.map((_, at) => `c${at}`)})`;
      const [rows] = await ask([`SET TIME ZONE 'UTC'`, select]);
      return rows.map((row) => Object.fromEntries(columns.map(([name], at) => [name, row[at]])));
    },
    drop: async (tables) => void (await ask(tables.map((table) => `DROP TABLE IF EXISTS ${quoted(table)}`))),
  };
}
