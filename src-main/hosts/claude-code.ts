import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { skillTexts } from '../../src-core/assets.ts';
import { explain } from '../../src-core/errors.ts';
import { pathsOf, type Machine } from '../../src-core/machine.ts';
import { checkPolicy, locatePolicies, SERVER_NAME, checkSettings } from './claude-settings.ts';
import { hostFault } from './faults.ts';
import { listEntries, foldersUpToGitRoot, formatJson, noteOlderVersion, readConfig, readHint } from './host-files.ts';
import type { Condition, Host, Inquiry, Place, HostReport } from './host.ts';
import { findClaudeLeftovers } from './leftovers.ts';
import { buildPluginManifest } from './manifest.ts';
import { renderSkillFiles, type SkillStyle } from './skills.ts';

const FAILURE_REMEMBERED_MS = 15 * 60_000;

const Servers = z.record(z.string(), z.object({ command: z.unknown().optional(), args: z.unknown().optional() }));
const ClaudeCodeState = z.object({
  lastReleaseNotesSeen: z.string().optional(),
  mcpServers: Servers.default({}),
  projects: z
    .record(
      z.string(),
      z.object({ hasTrustDialogAccepted: z.boolean().optional(), disabledMcpServers: z.array(z.string()).optional() }),
    )
    .default({}),
});
type ClaudeCodeState = z.infer<typeof ClaudeCodeState>;

function locateUsualFolder(machine: Machine): string {
  return pathsOf(machine).join(machine.home, '.claude');
}

function locatePlugin({ folder }: Place): string {
  return path.join(folder, 'skills', 'qiongli');
}

function locateEntryFile(place: Place): string {
  return path.join(locatePlugin(place), '.mcp.json');
}

/** Beside the usual folder, but inside a relocated one. */
function stateFile({ machine, folder }: Place): string {
  const isUsual = !machine.env.CLAUDE_CONFIG_DIR && folder === locateUsualFolder(machine);
  return path.join(isUsual ? machine.home : folder, '.claude.json');
}

/** A plugin's id comes from its manifest, so a renamed copy of our folder competes with it. */
function checkSiblingPlugins(place: Place): Condition[] {
  const skills = path.dirname(locatePlugin(place));
  const Manifest = z.object({ name: z.literal('qiongli') });
  return listEntries(skills)
    .filter(({ name }) => name !== 'qiongli' && !name.startsWith('.'))
    .map(({ name }) => path.join(skills, name))
    .filter((sibling) => readHint(path.join(sibling, '.claude-plugin', 'plugin.json'), Manifest))
    .map((sibling) => ({ kind: 'obstacle', cause: hostFault('plugin-sibling', sibling), setsNo: ['registered'] }));
}

/** A marketplace plugin of the same name wins even while it is disabled, until its marketplace's folder is gone. */
function checkShadowingPlugins({ machine, folder }: Place): Condition[] {
  const plugins = machine.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || path.join(folder, 'plugins');
  const Installed = z.object({ plugins: z.record(z.string(), z.unknown()) });
  const Known = z.record(z.string(), z.object({ installLocation: z.string().optional() }));
  const known = readHint(path.join(plugins, 'known_marketplaces.json'), Known);
  return Object.keys(readHint(path.join(plugins, 'installed_plugins.json'), Installed)?.plugins ?? {})
    .filter((id) => id.startsWith('qiongli@'))
    .filter((id) => fs.existsSync(known?.[id.slice('qiongli@'.length)]?.installLocation ?? plugins))
    .map((id) => ({ kind: 'obstacle', cause: hostFault('plugin-shadowed', id), setsNo: ['registered'] }));
}

/** The failure is keyed by the server's entry, so one from before the entry was last written no longer counts. */
function checkRememberedFailure(place: Place): Condition[] {
  const Failures = z.object({ [SERVER_NAME]: z.object({ timestamp: z.number() }) });
  const failedAt = readHint(path.join(place.folder, 'mcp-needs-auth-cache.json'), Failures)?.[SERVER_NAME].timestamp;
  if (!failedAt || !fs.existsSync(locateEntryFile(place))) return [];
  const since = Math.max(
    fs.statSync(locateEntryFile(place)).mtimeMs,
    place.machine.now().getTime() - FAILURE_REMEMBERED_MS,
  );
  return failedAt > since ? [{ kind: 'damage', cause: hostFault('failure-remembered'), setsNo: ['active'] }] : [];
}

function checkOtherServers(
  { mcpServers }: ClaudeCodeState,
  { command, args }: Inquiry['server'],
  file: string,
): Condition[] {
  return Object.entries(mcpServers).flatMap(([name, other]): Condition[] => {
    if (other.command === command && isDeepStrictEqual(other.args, args)) {
      return [{ kind: 'obstacle', cause: hostFault('server-replaced', name, file), setsNo: ['active'] }];
    }
    return name === 'qiongli' ? [{ kind: 'note', cause: hostFault('server-same-name', file) }] : [];
  });
}

function readState(inquiry: Inquiry): HostReport {
  const file = stateFile(inquiry);
  const state = readConfig(file, ClaudeCodeState);
  const conditions = [
    ...checkOtherServers(state, inquiry.server, file),
    ...noteOlderVersion(claudeCode, state.lastReleaseNotesSeen),
  ];
  const recordOf = (folder: string): ClaudeCodeState['projects'][string] | undefined =>
    state.projects[folder] ?? state.projects[folder.replaceAll(path.sep, '/')];
  const trusted: string[] = [];
  for (const project of inquiry.projects) {
    const { folders, gitRoot } = foldersUpToGitRoot(project);
    if (folders.some((folder) => recordOf(folder)?.hasTrustDialogAccepted)) trusted.push(project);
    if (recordOf(gitRoot ?? project)?.disabledMcpServers?.includes(SERVER_NAME)) {
      const cause = hostFault('server-disabled-in-project', project);
      conditions.push({ kind: 'choice', cause, setsNo: ['enabled'], project });
    }
  }
  return { conditions, trusted };
}

export const claudeSkillStyle: SkillStyle = {
  toolPrefix: 'mcp__plugin_qiongli_qiongli__',
  namePrefix: '',
  subagents: skillTexts['shared/claude-code.md'],
  agentPrefix: 'qiongli:',
  listsAllowedTools: true,
};

export const claudeCode: Host = {
  id: 'claude-code',
  name: 'Claude Code',
  qualifiedWith: '2.1.358',
  capabilities: { loadsSkills: true, readsStructuredContent: true, startsInProject: true },
  publicNames: {
    variables: ['CLAUDE_CONFIG_DIR'],
    files: [
      'settings.json',
      'settings.local.json',
      'managed-settings.json',
      '.claude.json',
      'plugin.json',
      '.mcp.json',
      'SKILL.md',
    ],
  },
  folder: (machine) => pathsOf(machine).resolve(machine.env.CLAUDE_CONFIG_DIR || locateUsualFolder(machine)),
  ownFiles: ['settings.json', '.claude.json', '.credentials.json', 'history.jsonl', 'shell-snapshots'],
  root: locatePlugin,
  entry: (place) => ({ file: locateEntryFile(place), format: 'json', key: ['mcpServers', 'qiongli'] }),
  findLeftovers: (place) => findClaudeLeftovers(place, stateFile(place)),

  project(_place, server, version) {
    return {
      files: {
        ...renderSkillFiles(claudeSkillStyle),
        '.mcp.json': formatJson({ mcpServers: { qiongli: server } }),
        '.claude-plugin/plugin.json': formatJson(buildPluginManifest(version)),
      },
      keys: [],
    };
  },

  read(inquiry) {
    const conditions = [
      ...checkPolicy(locatePolicies(inquiry.machine)),
      ...checkSettings(inquiry),
      ...checkSiblingPlugins(inquiry),
      ...checkShadowingPlugins(inquiry),
      ...checkRememberedFailure(inquiry),
    ];
    if (/\$\{.+\}/.test(inquiry.server.command)) {
      conditions.push({
        kind: 'obstacle',
        cause: hostFault('path-expanded', inquiry.server.command),
        setsNo: ['active'],
      });
    }
    try {
      const state = readState(inquiry);
      return { conditions: [...conditions, ...state.conditions], trusted: state.trusted };
    } catch (error) {
      const unread: Condition = { kind: 'obstacle', cause: explain(error), setsUnknown: ['enabled', 'trusted'] };
      return { conditions: [...conditions, unread], trusted: [] };
    }
  },
};
