/** Resolves once what is on the page now has been drawn. A hidden page draws nothing, and does not wait. */
export function painted(): Promise<void> {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    const done = () => {
      document.removeEventListener('visibilitychange', done);
      setTimeout(resolve);
    };
    document.addEventListener('visibilitychange', done);
    requestAnimationFrame(done);
  });
}
