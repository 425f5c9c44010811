import { timeOf, type Store } from './store.ts';

export function recordActivation(store: Store, host: string, installId: string): void {
  store.db.run(
    'INSERT OR REPLACE INTO activations (host, install_id, at) VALUES (?, ?, ?)',
    host,
    installId,
    timeOf(store),
  );
}

/** When this host last started this install's sidecar. */
export function readLastActivation(store: Store, host: string, installId: string): string | undefined {
  return store.db.get<{ at: string }>('SELECT at FROM activations WHERE host = ? AND install_id = ?', host, installId)
    ?.at;
}
