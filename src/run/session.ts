import { Database } from '../database/database';
import type { FileImage } from '../database/segmented-file';
import type { Sqlite } from '../database/sqlite';
import { createQueue } from '../task/queue';

/** The open database, and the queue in which calls wait their turn at it. */
export class Session {
  readonly #queue = createQueue();
  #database: Promise<Database>;

  constructor(sqlite: Promise<Sqlite>) {
    this.#database = sqlite.then((loaded) => new Database(loaded));
  }

  /** Runs a task when all earlier ones have ended. It must leave no transaction or cursor open. */
  use<Result>(task: (database: Database) => Result | Promise<Result>): Promise<Result> {
    return this.#queue(async () => task(await this.#database));
  }

  /** Swaps the database for the image that `read` gives, or an empty one. If that fails, the old one stays. */
  replace(read: () => Promise<FileImage | undefined>): Promise<void> {
    return this.use(async (old) => {
      this.#database = Promise.resolve(new Database(old.sqlite, await read()));
      old.close();
    });
  }
}
