import fs from 'node:fs';
import path from 'node:path';
import { legacyFault } from './faults.ts';

/** Deleting is all that Qiongli can do with a keychain. */
type Keytar = Pick<typeof import('keytar'), 'deletePassword'>;

async function loadKeytar(scratchParent: string): Promise<Keytar> {
  const sea = process.versions.electron ? undefined : process.getBuiltinModule('node:sea');
  if (!sea?.isSea()) return (await import('keytar')).default;
  // The single executable carries the addon inside it, and the system loads an addon only from a file.
  const folder = fs.mkdtempSync(path.join(scratchParent, 'keytar-'));
  const file = path.join(folder, 'keytar.node');
  const addon = { exports: {} as Keytar };
  try {
    fs.writeFileSync(file, new Uint8Array(sea.getRawAsset('keytar')));
    process.dlopen(addon, file);
    return addon.exports;
  } finally {
    // Windows does not let go of a loaded file.
    await fs.promises.rm(folder, { recursive: true }).catch(() => {});
  }
}

/** False when the keychain shows no such item. The system's own error is dropped, since it may name the account. */
export async function deleteKeychainItem(dataFolder: string, service: string, account: string): Promise<boolean> {
  try {
    return await (await loadKeytar(dataFolder)).deletePassword(service, account);
  } catch {
    throw legacyFault('keychain-unavailable');
  }
}
