import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { explain } from '../../src-core/errors.ts';
import { pathsOf, type Machine } from '../../src-core/machine.ts';
import { policyFindings, policyFolder, SERVER_NAME, settingsFindings } from './claude-settings.ts';
import { hostFault } from './faults.ts';
import { entriesOf, foldersUpToGitRoot, jsonText, olderThanTested, readConfig, readHint } from './host-files.ts';
import type { Finding, Host, Inquiry, Place, Reading } from './host.ts';
import { pluginManifest } from './manifest.ts';
import { skillFiles } from './skills.ts';

const FAILURE_REMEMBERED_MS = 15 * 60_000;

const Servers = z.record(z.string(), z.object({ command: z.unknown().optional(), args: z.unknown().optional() }));
const State = z.object({
  lastReleaseNotesSeen: z.string().optional(),
  mcpServers: Servers.default({}),
  projects: z
    .record(
      z.string(),
      z.object({ hasTrustDialogAccepted: z.boolean().optional(), disabledMcpServers: z.array(z.string()).optional() }),
    )
    .default({}),
});
type State = z.infer<typeof State>;

function usualFolder(machine: Machine): string {
  return pathsOf(machine).join(machine.home, '.claude');
}

function root({ folder }: Place): string {
  return path.join(folder, 'skills', 'qiongli');
}

function entryFile(place: Place): string {
  return path.join(root(place), '.mcp.json');
}

/** Beside the usual folder, but inside a relocated one. */
export function stateFile({ machine, folder }: Place): string {
  const isUsual = !machine.env.CLAUDE_CONFIG_DIR && folder === usualFolder(machine);
  return path.join(isUsual ? machine.home : folder, '.claude.json');
}

/** A plugin's id comes from its manifest, so a renamed copy of our folder competes with it. */
function siblingFindings(place: Place): Finding[] {
  const skills = path.dirname(root(place));
  const Manifest = z.object({ name: z.literal('qiongli') });
  return entriesOf(skills)
    .filter(({ name }) => name !== 'qiongli' && !name.startsWith('.'))
    .map(({ name }) => path.join(skills, name))
    .filter((sibling) => readHint(path.join(sibling, '.claude-plugin', 'plugin.json'), Manifest))
    .map((sibling) => ({ kind: 'obstacle', cause: hostFault('plugin-sibling', sibling), denies: ['registered'] }));
}

/** A marketplace plugin of the same name wins even while it is disabled, until its marketplace's folder is gone. */
function shadowFindings({ machine, folder }: Place): Finding[] {
  const plugins = machine.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || path.join(folder, 'plugins');
  const Installed = z.object({ plugins: z.record(z.string(), z.unknown()) });
  const Known = z.record(z.string(), z.object({ installLocation: z.string().optional() }));
  const known = readHint(path.join(plugins, 'known_marketplaces.json'), Known);
  return Object.keys(readHint(path.join(plugins, 'installed_plugins.json'), Installed)?.plugins ?? {})
    .filter((id) => id.startsWith('qiongli@'))
    .filter((id) => fs.existsSync(known?.[id.slice('qiongli@'.length)]?.installLocation ?? plugins))
    .map((id) => ({ kind: 'obstacle', cause: hostFault('plugin-shadowed', id), denies: ['registered'] }));
}

/** The failure is keyed by the server's entry, so one from before the entry was last written no longer counts. */
function failureFindings(place: Place): Finding[] {
  const Failures = z.object({ [SERVER_NAME]: z.object({ timestamp: z.number() }) });
  const failedAt = readHint(path.join(place.folder, 'mcp-needs-auth-cache.json'), Failures)?.[SERVER_NAME].timestamp;
  if (!failedAt || !fs.existsSync(entryFile(place))) return [];
  const since = Math.max(fs.statSync(entryFile(place)).mtimeMs, place.machine.now().getTime() - FAILURE_REMEMBERED_MS);
  return failedAt > since ? [{ kind: 'damage', cause: hostFault('failure-remembered'), denies: ['active'] }] : [];
}

function serverFindings({ mcpServers }: State, { command, args }: Inquiry['server'], file: string): Finding[] {
  return Object.entries(mcpServers).flatMap(([name, other]): Finding[] => {
    if (other.command === command && isDeepStrictEqual(other.args, args)) {
      return [{ kind: 'obstacle', cause: hostFault('server-replaced', name, file), denies: ['active'] }];
    }
    return name === 'qiongli' ? [{ kind: 'note', cause: hostFault('server-same-name', file) }] : [];
  });
}

function readState(inquiry: Inquiry): Reading {
  const file = stateFile(inquiry);
  const state = readConfig(file, State);
  const findings = [
    ...serverFindings(state, inquiry.server, file),
    ...olderThanTested(claudeCode, state.lastReleaseNotesSeen),
  ];
  const recordOf = (folder: string): State['projects'][string] | undefined =>
    state.projects[folder] ?? state.projects[folder.replaceAll(path.sep, '/')];
  const trusted: string[] = [];
  for (const project of inquiry.projects) {
    const { folders, gitRoot } = foldersUpToGitRoot(project);
    if (folders.some((folder) => recordOf(folder)?.hasTrustDialogAccepted)) trusted.push(project);
    if (recordOf(gitRoot ?? project)?.disabledMcpServers?.includes(SERVER_NAME)) {
      const cause = hostFault('server-disabled-in-project', project);
      findings.push({ kind: 'choice', cause, denies: ['enabled'], project });
    }
  }
  return { findings, trusted };
}

export const claudeCode: Host = {
  id: 'claude-code',
  name: 'Claude Code',
  qualifiedWith: '2.1.358',
  folder: (machine) => pathsOf(machine).resolve(machine.env.CLAUDE_CONFIG_DIR || usualFolder(machine)),
  root,
  entry: (place) => ({ file: entryFile(place), format: 'json', key: ['mcpServers', 'qiongli'] }),

  project(_place, server, version) {
    return {
      files: {
        ...skillFiles('claude-code'),
        '.mcp.json': jsonText({ mcpServers: { qiongli: server } }),
        '.claude-plugin/plugin.json': jsonText(pluginManifest(version)),
      },
      keys: [],
    };
  },

  read(inquiry) {
    const findings = [
      ...policyFindings(policyFolder(inquiry.machine)),
      ...settingsFindings(inquiry),
      ...siblingFindings(inquiry),
      ...shadowFindings(inquiry),
      ...failureFindings(inquiry),
    ];
    if (/\$\{.+\}/.test(inquiry.server.command)) {
      findings.push({
        kind: 'obstacle',
        cause: hostFault('path-expanded', inquiry.server.command),
        denies: ['active'],
      });
    }
    try {
      const state = readState(inquiry);
      return { findings: [...findings, ...state.findings], trusted: state.trusted };
    } catch (error) {
      const unread: Finding = { kind: 'obstacle', cause: explain(error), clouds: ['enabled', 'trusted'] };
      return { findings: [...findings, unread], trusted: [] };
    }
  },
};
