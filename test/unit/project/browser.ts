import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';
import { nodeHttp } from '../../../src/cli/http-host';
import { Workspace } from '../../../src/project/workspace.svelte';
import { memoryPageStore } from '../../support/memory-page-store';
import { databaseCalls } from '../../../src/run/calls/database';
import { restCalls } from '../../../src/run/calls/rest';
import { sampleCalls } from '../../../src/run/calls/sample';
import { storageCalls } from '../../../src/run/calls/storage';
import { Session } from '../../../src/run/session';
import { serve } from '../../../src/worker/channel';
import { callOnDemand } from '../../../src/worker/on-demand';
import { emptyDatabase, sqlite } from '../../support/database';

/** A worker's calls, served in this thread through a real channel, so that all they get and give is cloned. */
function workerWith(calls) {
  const { port1, port2 } = new MessageChannel();
  serve(calls, port2);
  port1.unref();
  port2.unref();
  return Object.assign(port1, { terminate: () => port1.close() });
}

/** The part of Web Locks that the page uses, which Node 20 lacks. */
function lockManager() {
  const held = new Set();
  const pending = [];
  return {
    query: async () => ({ pending }),
    async request(name, { ifAvailable, signal }, hold) {
      if (held.has(name) && ifAvailable) return hold(null);
      if (held.has(name)) {
        const waiter = { name };
        pending.push(waiter);
        await new Promise((grant, refuse) => {
          waiter.grant = grant;
          signal.onabort = refuse;
        }).finally(() => pending.splice(pending.indexOf(waiter), 1));
      }
      held.add(name);
      await hold({ name });
      const next = pending.find((waiter) => waiter.name === name);
      if (next) next.grant();
      else held.delete(name);
    },
  };
}

/** A browser with empty storage. It gives the way to open a tab, whose `reload` gives the tab anew. */
export function newBrowser() {
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('navigator', { locks: lockManager() });
  const pages = memoryPageStore();
  const loadSqlite = async () => sqlite;

  return async function openTab(remembered = new Map()) {
    const notices = [];
    const workspace = new Workspace({
      startDatabaseWorker() {
        const session = new Session(Promise.resolve(emptyDatabase()));
        return workerWith({ ...databaseCalls(session), ...storageCalls(session) });
      },
      callSample: callOnDemand(() => workerWith(sampleCalls(loadSqlite))),
      callRest: callOnDemand(() => workerWith(restCalls({ http: nodeHttp, pages, sqlite: loadSqlite }))),
      tabStorage: () => ({ getItem: (key) => remembered.get(key), setItem: (key, id) => remembered.set(key, id) }),
      language: () => 'en',
      untitled: () => 'Untitled',
      painted: async () => {},
      notify: ({ code }) => notices.push(code),
      confirmDiscard: async () => false,
    });
    onTestFinished(() => workspace.close());
    await workspace.whenOpen();

    const tab = {
      workspace,
      notices,
      get project() {
        return workspace.project;
      },
      rows: async (sql) => (await tab.project.callDatabase('query', { sql, parameters: [] })).rows,
      /** Runs the job on screen, and gives its report. */
      async run(options?) {
        await tab.project.runs.run(tab.project.work.job, options);
        return tab.project.runs.last.report;
      },
      /** Pastes a value as JSON, and waits until it has rules. */
      async paste(value) {
        const { work, survey } = tab.project;
        work.editInput({ tab: 'paste', text: JSON.stringify(value) });
        await vi.waitUntil(() => survey.current?.final && work.recipe.tables.length > 0, {
          timeout: 20_000,
          interval: 5,
        });
      },
      async reload() {
        await tab.project.save();
        await workspace.close();
        return openTab(remembered);
      },
    };
    return tab;
  };
}
