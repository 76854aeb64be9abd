export type Queue = <Result>(task: () => Result | Promise<Result>) => Promise<Result>;

/** Runs tasks one at a time, in the order given. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
