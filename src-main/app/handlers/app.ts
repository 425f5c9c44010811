import { clipboard } from 'electron';
import { version } from '../../../src-core/assets.ts';
import { dataFolder } from '../../../src-core/machine.ts';
import { changeSettings, readSettings } from '../../../src-core/store/settings.ts';
import { hosts } from '../../hosts/registry.ts';
import { pathStatus } from '../../install/on-path.ts';
import type { Handlers } from '../contract.ts';
import type { Desk } from '../desk.ts';
import { showEditMenu } from '../menu.ts';
import { whatWaits } from '../notifications.ts';

export function appHandlers(desk: Desk): Handlers<'app' | 'settings'> {
  const { store, sidecar, installer } = desk;
  return {
    'app.state': () => ({
      version,
      language: desk.language,
      data: dataFolder(installer.machine),
      hostNames: Object.fromEntries(hosts.map(({ id, name }) => [id, name])),
      sidecar: sidecar.health,
      waiting: store.attempt(whatWaits)?.count ?? 0,
    }),
    'app.copy': ({ text }) => clipboard.writeText(text),
    'app.editMenu': showEditMenu,
    'app.acknowledgeStop': () => sidecar.acknowledge(),
    'settings.read': () => readSettings(store.get()),
    'settings.change': (changed) => {
      changeSettings(store.get(), changed);
      desk.followSettings();
    },
    'settings.path': () => pathStatus(installer),
  };
}
