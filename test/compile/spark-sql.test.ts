import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { lines, recipe } from '../support/runs';
import { skipsSpark, sparkEnvironment } from '../support/spark';
import { compile } from '../unit/compile/support';

/**
 * Has `auto_integer` fail the first time that each column meets 20 or 70, in the middle of a task. In local mode all tasks
 * share one JVM, so a system property remembers it: `setProperty` gives the value that it had before.
 */
function withFailures(script: string): string {
  const isFirstTime = `java_method('java.lang.System', 'setProperty', col || to_json(v), 'failed') = 'null'`;
  const failure = `CASE WHEN to_json(v) IN ('20', '70') THEN CASE WHEN ${isFirstTime} THEN raise_error('The task is lost') END END`;
  return script.replace(/FUNCTION auto_integer\(.*\s+coalesce\(/, `$& ${failure},`);
}

// Unlike the session of the other tests, the command splits the script, fills in variables, and generates code.
test.skipIf(skipsSpark)(
  'spark-sql -f takes a script as it is, and rows join across the parts of a file and retried tasks',
  async () => {
    const folder = fs.mkdtempSync(`${os.tmpdir()}/rowsmith-spark-sql-`);
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const keys = ["it's; -- a", '"/* b', '${env:HOME}\\'];
    const record = (id: number) => ({ id, o: Object.fromEntries(keys.map((key) => [key, key])), items: [id, id] });
    const input = lines(...Array.from({ length: 100 }, (_, id) => record(id)));
    fs.mkdirSync(`${folder}/it's;in`);
    fs.writeFileSync(`${folder}/it's;in/a.jsonl`, input);
    const job = recipe({ id: '$.id' }, { dynamic: [{ path: '$.o' }] });
    job.tables.push({ name: 'items', rows: '$.items[*]', parent: 't', columns: [{ name: 'n', path: '@' }] });
    const script = await compile({ recipe: job, input, to: 'spark', from: `${folder}/it's;in/*.jsonl` });
    const failures = ['t.id20', 't.id70', 'items.n20', 'items.n70'];
    const checks = [
      'SELECT * EXCEPT (_id) FROM t WHERE id = 7',
      'SELECT count(*), count(DISTINCT _id), count(DISTINCT part) > 1 FROM (SELECT _id, shiftright(_id, 33) AS part FROM t)',
      'SELECT count(*), count_if(n = id) FROM items LEFT JOIN t ON _parent_id = _id',
      `SELECT ${failures.map((name) => `java_method('java.lang.System', 'getProperty', '${name}')`)}`,
    ];
    fs.writeFileSync(`${folder}/script.sql`, `${withFailures(script)}${checks.join(';\n')};`);

    const settings = [
      // Two tasks at a time, each with up to three attempts.
      'master=local[2,3]',
      'sql.shuffle.partitions=1',
      'ui.enabled=false',
      'sql.catalogImplementation=in-memory',
      'driver.host=127.0.0.1',
      'driver.bindAddress=127.0.0.1',
      'driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
      'sql.files.maxPartitionBytes=4000',
    ];
    const words = [...settings.flatMap((setting) => ['--conf', `spark.${setting}`]), '-S', '-f', 'script.sql'];
    const { stdout } = await promisify(execFile)('spark-sql', words, { cwd: folder, env: sparkEnvironment });
    expect(
      stdout
        .trim()
        .split('\n')
        .slice(-4)
        .map((row) => row.split('\t')),
    ).toEqual([['7', ...keys], ['100', '100', 'true'], ['200', '200'], failures.map(() => 'failed')]);
  },
);
