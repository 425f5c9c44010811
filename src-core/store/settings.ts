import { z } from 'zod';
import type { Store } from './store.ts';

export const Settings = z.object({
  language: z.enum(['system', 'en', 'zh']).default('system'),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** Configuration folders that the user picked, by host id. */
  hostFolders: z.record(z.string(), z.string()).default({}),
  /** Hosts can be set to accept forms unattended, so the user may rule out every channel but the app. */
  approveOnlyInApp: z.boolean().default(false),
  /** Look-ups in outside services. Only a person turns them on. */
  online: z.boolean().default(false),
  /** The services whose key is in the keychain. */
  keyedServices: z.array(z.string()).default([]),
});
export type Settings = z.infer<typeof Settings>;

/** A later version may have stored a choice that this one does not offer. */
const Stored = Settings.extend({
  language: Settings.shape.language.catch('system'),
  theme: Settings.shape.theme.catch('system'),
});

export function readSettings(store: Store): Settings {
  const rows = store.db.all<{ name: string; value: string }>('SELECT name, value FROM settings');
  return Stored.parse(Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])));
}

export function changeSettings(store: Store, changed: Partial<Settings>): void {
  store.db.transaction(() => {
    for (const [name, value] of Object.entries(changed)) {
      store.db.run('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)', name, JSON.stringify(value));
    }
  });
}
