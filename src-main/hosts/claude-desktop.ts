import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { faults } from '../../src-core/errors.ts';
import { localAppData, pathsOf, type Machine } from '../../src-core/machine.ts';
import { claudeCode } from './claude-code.ts';
import { listEntries } from './host-files.ts';
import type { Condition, Host, KeyInFile, Place } from './host.ts';

const CONFIG = 'claude_desktop_config.json';

const desktopFault = faults({
  'desktop-quit-first': () => ({
    en: [
      'While Claude Desktop runs, it may write its own settings over this change.',
      'Quit it first, from its menu or its icon by the clock: closing its window leaves it running. Open it again afterwards.',
    ],
    zh: [
      'Claude Desktop 运行时，可能会用它自己的设置覆盖这次更改。',
      '请先从它的菜单或时钟旁的图标退出（只关闭窗口，它仍在运行），更改完成后再重新打开。',
    ],
  }),
  'desktop-lists-twice': () => ({
    en: [
      'Qiongli is installed in both Claude Desktop and Claude Code, so the Code tab of Claude Desktop may list its tools twice.',
      'Both lead to the same runs and drafts. If you use only the Code tab, remove Qiongli from Claude Desktop and keep it in Claude Code.',
    ],
    zh: [
      '穷理同时安装在 Claude Desktop 和 Claude Code 中，因此 Claude Desktop 的 Code 标签页可能会把它的工具列出两次。',
      '两者指向相同的运行和草稿。如果只使用 Code 标签页，请从 Claude Desktop 中移除穷理，保留 Claude Code 中的那一份。',
    ],
  }),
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
function packagedFolders(machine: Machine): string[] {
  if (machine.platform !== 'win32') return [];
  const packages = path.join(localAppData(machine), 'Packages');
  return listEntries(packages)
    .filter(({ name }) => name.startsWith('Claude_'))
    .map(({ name }) => path.join(packages, name, 'LocalCache', 'Roaming', 'Claude'))
    .filter((folder) => fs.existsSync(path.join(folder, CONFIG)))
    .sort();
}

function locateClassicFolder(machine: Machine): string {
  const { platform, env, home } = machine;
  const paths = pathsOf(machine);
  if (platform === 'darwin') return paths.join(home, 'Library', 'Application Support', 'Claude');
  if (platform === 'win32') return paths.join(env.APPDATA || paths.join(home, 'AppData', 'Roaming'), 'Claude');
  return paths.join(env.XDG_CONFIG_HOME || paths.join(home, '.config'), 'Claude');
}

function buildEntry({ folder }: Place): KeyInFile {
  return { file: path.join(folder, CONFIG), format: 'json', key: ['mcpServers', 'qiongli'] };
}

const OurEntry = z.object({ env: z.object({ QIONGLI_HOST: z.literal('claude-desktop') }) });

function checkOtherSettings({ machine, folder }: Place): Condition[] {
  return packagedFolders(machine)
    .filter((other) => other !== folder)
    .map((other) => ({
      kind: 'note',
      cause: desktopFault('desktop-config-elsewhere', other),
      setsUnknown: ['registered'],
    }));
}

/** The Code tab is Claude Code, which there loads Claude Desktop's servers as well as its own plugins. */
function checkCodeTab({ machine }: Place): Condition[] {
  const { file } = claudeCode.entry({ machine, folder: claudeCode.folder(machine) });
  return fs.existsSync(file) ? [{ kind: 'note', cause: desktopFault('desktop-lists-twice') }] : [];
}

export const claudeDesktop: Host = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  qualifiedWith: null,
  capabilities: { loadsSkills: false, readsStructuredContent: false, startsInProject: false },
  publicNames: { variables: [], files: [CONFIG] },
  folder: (machine) => packagedFolders(machine)[0] ?? locateClassicFolder(machine),
  ownFiles: [CONFIG, 'config.json', 'Local State'],
  entry: buildEntry,
  project: (place, server) => ({
    files: {},
    keys: [{ ...buildEntry(place), value: { ...server }, isOurs: (found) => OurEntry.safeParse(found).success }],
  }),
  read: (place) => ({ conditions: [...checkOtherSettings(place), ...checkCodeTab(place)] }),
  changeWarning: () => desktopFault('desktop-quit-first'),
};
