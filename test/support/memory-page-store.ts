import type { PageStore, StoredFetch, StoredPage } from '../../src/rest/page-store';

/** Lasts as long as the object does, which may be longer than a service that uses it. */
export function memoryPageStore(): PageStore {
  const stored = new Map<string, { fetch: StoredFetch; pages: Map<string, StoredPage> }>();
  return {
    keys: async (prefix) => [...stored.keys()].filter((key) => key.startsWith(prefix)),
    async read(key) {
      const found = stored.get(key);
      return found && { fetch: found.fetch, pages: [...found.pages.values()].map((page) => ({ ...page })) };
    },
    putFetch: async (key, fetch) => void stored.set(key, { fetch, pages: stored.get(key)?.pages ?? new Map() }),
    putPage: async (key, page) => void stored.get(key)?.pages.set(page.id, { ...page }),
    removePage: async (key, id) => void stored.get(key)?.pages.delete(id),
    remove: async (key) => void stored.delete(key),
  };
}
