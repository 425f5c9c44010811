import { shell } from 'electron';
import { listKeptEdits } from '../../src-core/changes/edits.ts';
import { changeSettings, readSettings } from '../../src-core/store/settings.ts';
import { exportMcpb } from '../exports/mcpb.ts';
import { remoteSurfaces } from '../exports/surfaces.ts';
import { findHost } from '../hosts/registry.ts';
import { findRemains, isInAnyHost } from '../install/retention.ts';
import { finishInHost, readHostStatuses } from '../install/status.ts';
import type { Handlers } from './contract.ts';
import type { AppContext } from './context.ts';
import { pickDestination, pickFolder } from './pickers.ts';

export function createHostHandlers(context: AppContext): Handlers<'hosts' | 'host'> {
  const { store, installer } = context;
  return {
    'hosts.status': () => context.readHostStatuses(),
    'hosts.verify': ({ host }) => context.verifyHosts(host),
    'hosts.extras': () => ({
      remote: remoteSurfaces.map(({ name }) => name),
      remainingBytes: store.attempt(() => findRemains(installer))?.bytes,
      keptEdits: store.attempt((open) => (isInAnyHost(open) ? 0 : listKeptEdits(open).length)),
    }),
    'hosts.exportExtension': async () => {
      const file = await pickDestination('qiongli.mcpb');
      if (file) await exportMcpb(installer.executable, file, { replace: true });
      return file ?? null;
    },
    'host.finish': ({ host }) => finishInHost(installer, host),
    'host.openFinish': async ({ host }) => {
      const link = readHostStatuses(installer, { host }).hosts[0]!.finish?.link;
      if (link) await shell.openExternal(link);
    },
    'host.setFolder': async ({ host, to }) => {
      const { id } = findHost(host);
      const picked = to === 'picked' ? await pickFolder() : undefined;
      if (to === 'picked' && !picked) return;
      const { [id]: _earlier, ...others } = readSettings(store.get()).hostFolders;
      changeSettings(store.get(), { hostFolders: picked ? { ...others, [id]: picked } : others });
    },
  };
}
