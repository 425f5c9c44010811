import { withStoreOrEmpty } from '../install/installer.ts';
import { readBackendStatus } from '../legacy/backend.ts';
import { findLeftovers } from '../legacy/leftovers.ts';
import { gatherBundle, saveBundle, type BundleFile } from '../support/bundle.ts';
import type { Handlers } from './contract.ts';
import type { AppContext } from './context.ts';
import { pickDestination } from './pickers.ts';

export function createSupportHandlers({ installer }: AppContext): Handlers<'support'> {
  const { machine } = installer;
  let shown: BundleFile[] = [];
  return {
    'support.earlier': () => ({
      leftovers: withStoreOrEmpty(machine, findLeftovers),
      backend: readBackendStatus(machine),
    }),
    'support.gather': async () => (shown = await gatherBundle(installer)),
    'support.save': async () => {
      const file = await pickDestination('qiongli-support.zip');
      if (file) saveBundle(shown, file, { replace: true });
      return file ?? null;
    },
  };
}
