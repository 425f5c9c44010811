import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { faults } from '../../src-core/errors.ts';
import { pathsOf, type Machine } from '../../src-core/machine.ts';
import { listEntries } from './host-files.ts';
import type { Host, KeyInFile, Place } from './host.ts';

const CONFIG = 'claude_desktop_config.json';

const desktopFault = faults({
  'desktop-config-elsewhere': (folder: string) => ({
    en: [
      `Claude Desktop also has settings in ${folder}, and may read those instead.`,
      'If Qiongli does not appear, remove it, choose that folder for Claude Desktop in the app, and install again.',
    ],
    zh: [
      `Claude Desktop 在 ${folder} 中也有设置，可能会改读那一份。`,
      '如果看不到穷理，请先移除，在应用中为 Claude Desktop 选择该文件夹，再重新安装。',
    ],
  }),
});

/** Windows redirects a packaged (MSIX) app's AppData into its package, and the app prefers a file it finds there. */
function packagedFolders({ platform, env, home }: Machine): string[] {
  if (platform !== 'win32') return [];
  const packages = path.join(env.LOCALAPPDATA || path.join(home, 'AppData', 'Local'), 'Packages');
  return listEntries(packages)
    .filter(({ name }) => name.startsWith('Claude_'))
    .map(({ name }) => path.join(packages, name, 'LocalCache', 'Roaming', 'Claude'))
    .filter((folder) => fs.existsSync(path.join(folder, CONFIG)))
    .sort();
}

function classicFolder(machine: Machine): string {
  const { platform, env, home } = machine;
  const paths = pathsOf(machine);
  if (platform === 'darwin') return paths.join(home, 'Library', 'Application Support', 'Claude');
  if (platform === 'win32') return paths.join(env.APPDATA || paths.join(home, 'AppData', 'Roaming'), 'Claude');
  return paths.join(env.XDG_CONFIG_HOME || paths.join(home, '.config'), 'Claude');
}

function entry({ folder }: Place): KeyInFile {
  return { file: path.join(folder, CONFIG), format: 'json', key: ['mcpServers', 'qiongli'] };
}

const OurEntry = z.object({ env: z.object({ QIONGLI_HOST: z.literal('claude-desktop') }) });

export const claudeDesktop: Host = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  qualifiedWith: null,
  capabilities: { loadsSkills: false, readsStructuredContent: false, startsInProject: false },
  publicNames: { variables: [], files: [CONFIG] },
  folder: (machine) => packagedFolders(machine)[0] ?? classicFolder(machine),
  entry,
  project: (place, server) => ({
    files: {},
    keys: [{ ...entry(place), value: { ...server }, isOurs: (found) => OurEntry.safeParse(found).success }],
  }),
  read: ({ machine, folder }) => ({
    conditions: packagedFolders(machine)
      .filter((other) => other !== folder)
      .map((other) => ({
        kind: 'note',
        cause: desktopFault('desktop-config-elsewhere', other),
        setsUnknown: ['registered'],
      })),
  }),
};
