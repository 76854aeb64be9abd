/** Resolves once what is on the page now has been drawn. A hidden page draws nothing, and does not wait. */
export function painted(): Promise<void> {
  return new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(() => setTimeout(resolve))));
}
