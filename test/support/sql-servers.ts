// Private database servers on unix sockets, reached through each database's own client.
import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface SqlServer {
  /** Runs a script, and returns what it printed: a line a row, with tabs between values. Throws at the first error. */
  run(script: string | Buffer): string;
  /** Starts again with no tables. */
  clear(): void;
  stop(): Promise<void>;
}

const POSTGRES_HOME = '/usr/lib/postgresql';
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const launch = (command: string, ...options: string[]) => promisify(execFile)(command, options, { env, cwd: '/' });
const isOnPath = (command: string) => !spawnSync(command, ['--version'], { env }).error;

function client(command: string, ...options: string[]): SqlServer['run'] {
  return (input) =>
    execFileSync(command, options, { input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }).replace(/\n$/, '');
}

const SERVERS = {
  sqlite: {
    isInstalled: () => isOnPath('sqlite3'),
    start: async (folder: string) => ({
      run: client('sqlite3', '-bail', '-tabs', '-nullvalue', 'NULL', `${folder}/db`),
      clear: () => fs.rmSync(`${folder}/db`, { force: true }),
      stop: async () => {},
    }),
  },

  postgres: {
    isInstalled: () => isOnPath('psql') && fs.existsSync(POSTGRES_HOME),
    async start(folder: string) {
      const bin = `${POSTGRES_HOME}/${fs.readdirSync(POSTGRES_HOME).at(-1)}/bin`;
      // PostgreSQL refuses to run as root.
      const asOwner = (...command: string[]) =>
        process.getuid() === 0 ? launch('runuser', '-u', 'postgres', '--', ...command) : launch(...command);
      const control = (...options: string[]) => asOwner(`${bin}/pg_ctl`, '-D', `${folder}/db`, ...options);
      await asOwner(
        `${bin}/initdb`,
        '-A',
        'trust',
        '-U',
        'postgres',
        '-E',
        'UTF8',
        '--no-locale',
        '-N',
        `${folder}/db`,
      );
      // Settings that a script must not depend on.
      const settings = '-c timezone=Asia/Shanghai -c standard_conforming_strings=off -c client_encoding=LATIN1';
      await control('-l', `${folder}/log`, '-o', `-F -k ${folder} -h '' ${settings}`, 'start');
      const run = client(
        'psql',
        '-XqAt',
        '-h',
        folder,
        '-U',
        'postgres',
        '-F',
        '\t',
        '-P',
        'null=NULL',
        '-v',
        'ON_ERROR_STOP=1',
      );
      return {
        run,
        clear: () => void run('SET client_min_messages = error; DROP SCHEMA public CASCADE; CREATE SCHEMA public;'),
        stop: async () => void (await control('-m', 'immediate', 'stop')),
      };
    },
  },

  mysql: {
    isInstalled: () => isOnPath('mariadb') && isOnPath('mariadbd'),
    async start(folder: string) {
      const common = ['--no-defaults', `--datadir=${folder}/db`, `--user=${os.userInfo().username}`];
      fs.mkdirSync(`${folder}/db/test`, { recursive: true });
      const access = ['--skip-networking', `--socket=${folder}/socket`, '--skip-grant-tables', '--debug-no-sync'];
      // Settings that a script must not depend on.
      const settings = ['--sql-mode=NO_BACKSLASH_ESCAPES', '--default-time-zone=+08:00'];
      const server = spawn('mariadbd', [...common, ...access, ...settings], { env, stdio: 'ignore' });
      const exit = once(server, 'exit');
      while (server.exitCode === null && !fs.existsSync(`${folder}/socket`)) await sleep(50);
      const run = client(
        'mariadb',
        '--no-defaults',
        '-S',
        `${folder}/socket`,
        '--default-character-set=gbk',
        '-NB',
        'test',
      );
      return {
        run,
        clear: () => void run('DROP DATABASE test; CREATE DATABASE test;'),
        async stop() {
          server.kill('SIGKILL');
          await exit;
        },
      };
    },
  },
};

export type ServerName = keyof typeof SERVERS;

export const isInstalled = (name: ServerName) => SERVERS[name].isInstalled();

export async function startServer(name: ServerName): Promise<SqlServer> {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/rowsmith-${name}-`);
  fs.chmodSync(folder, 0o777);
  const server = await SERVERS[name].start(folder);
  return {
    ...server,
    async stop() {
      await server.stop();
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
