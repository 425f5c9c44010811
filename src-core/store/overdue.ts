import { timeOf, type Store } from './store.ts';

const DAY_MS = 86_400_000;

export function daysAgo(store: Store, days: number): string {
  return new Date(store.machine.now().getTime() - days * DAY_MS).toISOString();
}

/**
 * A clock can be wrong by years, so nothing is deleted on one reading of it. Give the ids of everything of one `kind`
 * that is now older than `days`. This returns those that were already so `days` ago, and at every call since.
 */
export function confirmOverdue(store: Store, kind: string, ids: string[], days: number): Set<string> {
  const { db } = store;
  const values = [kind, JSON.stringify(ids), timeOf(store)];
  return db.transaction(() => {
    db.run(
      'DELETE FROM overdue WHERE kind = ?1 AND (id NOT IN (SELECT value FROM json_each(?2)) OR noticed_at > ?3)',
      ...values,
    );
    db.run('INSERT OR IGNORE INTO overdue (kind, id, noticed_at) SELECT ?1, value, ?3 FROM json_each(?2)', ...values);
    const sql = 'SELECT id FROM overdue WHERE kind = ? AND noticed_at < ?';
    return new Set(db.all<{ id: string }>(sql, kind, daysAgo(store, days)).map(({ id }) => id));
  });
}
