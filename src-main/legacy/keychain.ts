import fs from 'node:fs';
import path from 'node:path';
import { legacyFault } from './faults.ts';

/** Leaves out keytar's read functions, so that no code here can read a secret. */
type Keytar = Pick<typeof import('keytar'), 'deletePassword' | 'setPassword'>;

const UNLOCK_CHECK = ['qiongli', 'unlock-check'] as const;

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
    const keytar = await loadKeytar(dataFolder);
    if (await keytar.deletePassword(service, account)) return true;
    if (process.platform !== 'linux') return false;
    // A locked Linux keyring also answers "no such item". Storing an item asks the user to unlock it, or fails.
    await keytar.setPassword(...UNLOCK_CHECK, 'not a secret');
    await keytar.deletePassword(...UNLOCK_CHECK);
    return await keytar.deletePassword(service, account);
  } catch {
    throw legacyFault('keychain-unavailable');
  }
}
