import fs from 'node:fs';
import path from 'node:path';
import { skillTexts } from '../../src-core/assets.ts';
import { followLinks } from '../../src-core/changes/disk.ts';
import { readValueAt } from '../../src-core/changes/formats/document.ts';
import { sha256 } from '../../src-core/digest.ts';
import { dataFolder, localAppData, pathsOf, type Machine } from '../../src-core/machine.ts';
import { listCachedVersions, checkCache } from './codex-cache.ts';
import { readCodexVersion, PLUGIN_ID, readCodexConfig } from './codex-config.ts';
import { compareVersions, formatJson, noteOlderVersion } from './host-files.ts';
import type { Host, KeyInFile, Place } from './host.ts';
import { findCodexLeftovers } from './leftovers.ts';
import { buildPluginManifest } from './manifest.ts';
import { renderSkillFiles, type SkillStyle } from './skills.ts';

const MARKETPLACE = 'qiongli-desktop';
const PLUGIN = 'plugins/qiongli';

/** One marketplace for each Codex folder, so that removing Qiongli from one leaves another working. */
function locateMarketplace({ machine, folder }: Place): string {
  return path.join(dataFolder(machine), 'marketplaces', `codex-${sha256(followLinks(folder)).slice(0, 8)}`);
}

function cacheFolder({ folder }: Place): string {
  return path.join(folder, 'plugins', 'cache', MARKETPLACE);
}

function locateEntry(plugin: string): KeyInFile {
  return { file: path.join(plugin, '.mcp.json'), format: 'json', key: ['mcpServers', 'qiongli'] };
}

const marketplace = {
  name: MARKETPLACE,
  plugins: [
    {
      name: 'qiongli',
      source: { source: 'local', path: `./${PLUGIN}` },
      policy: { installation: 'AVAILABLE', authentication: 'ON_INSTALL' },
      category: 'Productivity',
    },
  ],
};

/** Where Codex's desktop app, its installer, npm and nvm put the program. Of several versions, the newest is first. */
function listProgramFolders(machine: Machine): string[] {
  const { home, platform, env } = machine;
  const under = (cwd: string, ...patterns: string[]): string[] =>
    patterns.flatMap((pattern) =>
      fs
        .globSync(pattern, { cwd })
        .sort((one, other) => compareVersions(other, one))
        .map((found) => path.join(cwd, found)),
    );
  if (platform === 'win32') {
    const npm = path.join(env.APPDATA || path.join(home, 'AppData', 'Roaming'), 'npm/node_modules/@openai/codex');
    return [
      ...under(localAppData(machine), 'Programs/OpenAI/Codex/bin', 'OpenAI/Codex/bin', 'OpenAI/Codex/bin/*'),
      ...under(npm, 'node_modules/@openai/codex-win32-*/vendor/*/bin'),
    ];
  }
  const applications = platform === 'darwin' ? ['/Applications', path.join(home, 'Applications')] : [];
  return [
    ...applications.flatMap((folder) => under(folder, '{ChatGPT,Codex}.app/Contents/Resources{,/codex-cli/bin}')),
    path.join(home, '.local', 'bin'),
    ...under(env.NVM_DIR || path.join(home, '.nvm'), 'versions/node/*/bin'),
  ];
}

/** Codex takes permissions from the tools' annotations, and offers no plugin's agents. */
export const codexSkillStyle: SkillStyle = {
  toolPrefix: 'mcp__qiongli__',
  namePrefix: '',
  subagents: skillTexts['shared/codex.md'],
  listsAllowedTools: false,
};

/** Codex gives a sidecar only the variables that it is told to. Look-ups need the proxy, and on Linux the keychain's bus. */
const FORWARDED_VARIABLES = [
  'HTTPS_PROXY',
  'https_proxy',
  'HTTP_PROXY',
  'http_proxy',
  'NO_PROXY',
  'no_proxy',
  'DBUS_SESSION_BUS_ADDRESS',
  'QIONGLI_SERVICES',
];

/**
 * `apply` asks the researcher itself. Since it is declared destructive, Codex would otherwise ask before it too, or
 * refuse it where its policy is never to ask.
 */
export const codexServerSettings = { tools: { apply: { approval_mode: 'approve' } }, env_vars: FORWARDED_VARIABLES };

export const codex: Host = {
  id: 'codex',
  name: 'Codex',
  qualifiedWith: '0.177.3',
  capabilities: {
    loadsSkills: true,
    readsStructuredContent: true,
    dropsImageBesideStructured: true,
    startsInProject: true,
  },
  publicNames: {
    variables: ['CODEX_HOME'],
    files: ['config.toml', 'managed_config.toml', 'marketplace.json', 'plugin.json', '.mcp.json', 'SKILL.md'],
  },
  folder: (machine) =>
    pathsOf(machine).resolve(machine.env.CODEX_HOME || pathsOf(machine).join(machine.home, '.codex')),
  ownFiles: ['config.toml', 'auth.json', 'history.jsonl', 'version.json', 'models_cache.json'],
  root: locateMarketplace,
  entry: (place) => locateEntry(path.join(locateMarketplace(place), PLUGIN)),

  project(place, server, version) {
    const plugin = {
      ...renderSkillFiles(codexSkillStyle),
      '.mcp.json': formatJson({ mcpServers: { qiongli: { ...server, ...codexServerSettings } } }),
      '.codex-plugin/plugin.json': formatJson({
        ...buildPluginManifest(version),
        skills: './skills/',
        mcpServers: './.mcp.json',
      }),
    };
    const config = { file: path.join(place.folder, 'config.toml'), format: 'toml' } as const;
    return {
      files: {
        ...Object.fromEntries(Object.entries(plugin).map(([name, text]) => [`${PLUGIN}/${name}`, text])),
        '.agents/plugins/marketplace.json': formatJson(marketplace),
      },
      keys: [
        {
          ...config,
          key: ['marketplaces', MARKETPLACE],
          value: { source_type: 'local', source: locateMarketplace(place) },
          // Matches the end of the path only, so that it still works after the data folder is deleted or the home is moved.
          isOurs: (found) => /[\\/]marketplaces[\\/]codex-[\da-f]{8}$/.test(String(readValueAt(found, ['source']))),
        },
        { ...config, key: ['plugins', PLUGIN_ID], value: { enabled: true }, isOurs: () => true, initial: true },
      ],
    };
  },

  read(inquiry) {
    const { conditions, trusted } = readCodexConfig(inquiry);
    // Codex refreshes its copy when the user opens /plugins to switch Qiongli back on.
    const isOff = conditions.some(
      ({ cause, except }) => ['plugin-disabled', 'plugins-switched-off'].includes(cause.code) && !except?.length,
    );
    const cache = isOff ? [] : checkCache(cacheFolder(inquiry), path.join(locateMarketplace(inquiry), PLUGIN));
    return { conditions: [...conditions, ...cache, ...noteOlderVersion(codex, readCodexVersion(inquiry))], trusted };
  },

  copies: (place) => ({ folder: cacheFolder(place), entries: listCachedVersions(cacheFolder(place)).map(locateEntry) }),

  findLeftovers: findCodexLeftovers,

  finish: ({ machine, folder }) => ({
    program: 'codex',
    folders: listProgramFolders(machine),
    args: ['plugin', 'add', PLUGIN_ID],
    env: { CODEX_HOME: folder },
    link: `codex://plugins/install/qiongli?marketplace=${MARKETPLACE}`,
    menu: '/plugins',
    rewrites: followLinks(path.join(folder, 'config.toml')),
  }),
};
