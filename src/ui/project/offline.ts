import { toast } from '../controls/toast.svelte';
import { t } from '../strings';

/** Has the site's files cached for use offline. Where service workers are missing or refused, it needs the network. */
export async function keepOffline(): Promise<void> {
  const registration = await navigator.serviceWorker?.register('./sw.js').catch(() => undefined);
  const tellOfUpdate = () => {
    if (registration?.waiting && registration.active) toast(t.project.updateReady);
  };
  registration?.addEventListener('updatefound', () => {
    registration.installing?.addEventListener('statechange', tellOfUpdate);
  });
  tellOfUpdate();
}
