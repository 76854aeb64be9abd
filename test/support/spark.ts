import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** The folder of Spark's commands and of the Python that has pyspark: SPARK_BIN, or else the first such on PATH. */
const sparkBin = [process.env.SPARK_BIN ?? [], process.env.PATH?.split(path.delimiter) ?? []]
  .flat()
  .find((folder) => ['spark-sql', 'python3'].every((name) => fs.existsSync(path.join(folder, name))));

/** In CI a missing Spark is a failure. */
export const skipsSpark = !sparkBin && process.env.CI !== 'true';

export const sparkEnvironment = {
  ...process.env,
  PATH: `${sparkBin}${path.delimiter}${process.env.PATH}`,
  SPARK_LOCAL_IP: '127.0.0.1',
};

/** Starts one session. `ask` runs statements, and gives the rows of each SELECT and DESCRIBE. */
export function startSpark() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rowsmith-spark-'));
  const script = fileURLToPath(new URL('spark.py', import.meta.url));
  const session = spawn('python3', [script, folder], { env: sparkEnvironment, cwd: folder });
  const replies = createInterface({ input: session.stdout })[Symbol.asyncIterator]();
  const ended = new Promise((resolve) => session.on('close', resolve));
  let log = '';
  session.stderr.on('data', (text) => (log = (log + text).slice(-2000)));
  return {
    async ask(statements: string[]): Promise<unknown[][][]> {
      session.stdin.write(`${JSON.stringify(statements)}\n`);
      const { value, done } = await replies.next();
      const { results, error } = done ? { results: [], error: `INTERNAL: Spark ended.\n${log}` } : JSON.parse(value);
      if (error) throw new Error(error);
      return results;
    },
    async stop() {
      session.stdin.end();
      await ended;
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}
