import { shell } from 'electron';
import { changeSettings, readSettings } from '../../../src-core/store/settings.ts';
import { exportMcpb } from '../../exports/mcpb.ts';
import { remoteSurfaces } from '../../exports/surfaces.ts';
import { hostNamed } from '../../hosts/registry.ts';
import { findRemains } from '../../install/retention.ts';
import { finishInHost, hostStatuses, verifyHosts } from '../../install/status.ts';
import type { Handlers } from '../contract.ts';
import type { Desk } from '../desk.ts';
import { pickDestination, pickFolder } from '../pickers.ts';

export function hostHandlers(desk: Desk): Handlers<'hosts' | 'host'> {
  const { store, installer } = desk;
  return {
    'hosts.status': () => hostStatuses(installer, { language: desk.language }),
    'hosts.verify': ({ host }) => verifyHosts(installer, { host, language: desk.language }),
    'hosts.extras': () => ({
      remote: remoteSurfaces.map(({ name }) => name),
      remainingBytes: store.attempt(() => findRemains(installer))?.bytes,
    }),
    'hosts.exportExtension': async () => {
      const file = await pickDestination('qiongli.mcpb');
      if (file) await exportMcpb(installer.executable, file, { replace: true });
      return file ?? null;
    },
    'host.finish': ({ host }) => finishInHost(installer, host),
    'host.openFinish': async ({ host }) => {
      const link = hostStatuses(installer, { host }).hosts[0]!.finish?.link;
      if (link) await shell.openExternal(link);
    },
    'host.setFolder': async ({ host, to }) => {
      const { id } = hostNamed(host);
      const picked = to === 'picked' ? await pickFolder() : undefined;
      if (to === 'picked' && !picked) return;
      const { [id]: _earlier, ...others } = readSettings(store.get()).hostFolders;
      changeSettings(store.get(), { hostFolders: picked ? { ...others, [id]: picked } : others });
    },
  };
}
