import { loadKeytar } from '../../src-core/keytar.ts';
import { legacyFault } from './faults.ts';

/** Leaves out keytar's read functions, so that no code here can read a secret. */
type Keytar = Pick<typeof import('keytar'), 'deletePassword' | 'setPassword'>;

const UNLOCK_CHECK = ['qiongli', 'unlock-check'] as const;

/** False when the keychain shows no such item. The system's own error is dropped, since it may name the account. */
export async function deleteKeychainItem(dataFolder: string, service: string, account: string): Promise<boolean> {
  try {
    const keytar: Keytar = await loadKeytar(dataFolder);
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
