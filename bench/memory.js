import fs from 'node:fs';

const SAMPLE_MS = 50;

/** Memory that is not backed by files, in bytes, of all the processes beneath this one. Needs Linux's /proc. */
function browserMemory(pid = process.pid) {
  try {
    const tasks = fs.readdirSync(`/proc/${pid}/task`);
    const children = tasks.flatMap((task) =>
      fs.readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
    );
    const fields =
      pid === process.pid ? [] : fs.readFileSync(`/proc/${pid}/status`, 'utf8').matchAll(/Rss(?:Anon|Shmem):\s*(\d+)/g);
    const own = [...fields].reduce((sum, [, kilobytes]) => sum + kilobytes * 1024, 0);
    return children.reduce((sum, child) => sum + browserMemory(child), own);
  } catch {
    return 0;
  }
}

/** Does the work, and gives the most megabytes by which the browser stood above its level at the start. */
export async function peakDuring(work) {
  const idle = browserMemory();
  let peak = idle;
  const sample = () => (peak = Math.max(peak, browserMemory()));
  const timer = setInterval(sample, SAMPLE_MS);
  await work().finally(() => clearInterval(timer));
  return (sample() - idle) / 1e6;
}
