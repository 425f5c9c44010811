// Claude Code's layers of settings. They can prove that Qiongli is blocked, but not that it is allowed.
import path from 'node:path';
import { z } from 'zod';
import { isTable } from '../../src-core/changes/formats/document.ts';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import { pathsOf, type Machine } from '../../src-core/machine.ts';
import { hostFault } from './faults.ts';
import { listEntries, foldersUpToGitRoot, readConfig, readHint } from './host-files.ts';
import type { Condition, Inquiry } from './host.ts';

export const SERVER_NAME = 'plugin:qiongli:qiongli';
const PLUGIN_ID = 'qiongli@skills-dir';

const ServerRules = z.array(z.object({ serverName: z.string().optional(), serverCommand: z.unknown().optional() }));
const Sources = z.array(z.object({ source: z.string().optional() }));
const ClaudeSettings = z.object({
  enabledPlugins: z.record(z.string(), z.union([z.boolean(), z.array(z.string())])).optional(),
  deniedMcpServers: ServerRules.optional(),
  permissions: z.object({ deny: z.array(z.string()).optional() }).optional(),
});
const Policy = ClaudeSettings.extend({
  allowedMcpServers: ServerRules.optional(),
  strictKnownMarketplaces: Sources.optional(),
  allowedMarketplaces: Sources.optional(),
  blockedMarketplaces: Sources.optional(),
  strictPluginOnlyCustomization: z.unknown().optional(),
  allowManagedPermissionRulesOnly: z.boolean().optional(),
});
type ClaudeSettings = z.infer<typeof ClaudeSettings>;
type Policy = z.infer<typeof Policy>;

function namesServer(rules: z.infer<typeof ServerRules> = []): boolean {
  return rules.some(({ serverName }) => serverName === SERVER_NAME);
}

function namesSkillsFolder(sources: z.infer<typeof Sources> = []): boolean {
  return sources.some(({ source }) => source === 'skills-dir');
}

function findDenial(settings: ClaudeSettings | undefined, file: string): QiongliError | undefined {
  if (namesServer(settings?.deniedMcpServers)) return hostFault('server-denied', file);
  const rule = settings?.permissions?.deny?.find((denied) => /^mcp__plugin_qiongli_qiongli(__|$)/.test(denied));
  return rule ? hostFault('tools-denied', file, rule) : undefined;
}

/** The last layer that mentions the plugin decides. */
function readProject(project: string, userFile: string): { project: string; isOn: boolean; cause?: QiongliError } {
  const { gitRoot = project } = foldersUpToGitRoot(project);
  const layers = [
    path.join(project, '.claude', 'settings.json'),
    path.join(gitRoot, '.claude', 'settings.local.json'),
    path.join(project, '.claude', 'settings.local.json'),
  ]
    .filter((file) => file !== userFile)
    .map((file) => ({ file, settings: readHint(file, ClaudeSettings) }));
  const last = layers.findLast(({ settings }) => settings?.enabledPlugins?.[PLUGIN_ID] !== undefined);
  if (last?.settings?.enabledPlugins?.[PLUGIN_ID] === false) {
    return { project, isOn: false, cause: hostFault('disabled-in-project', last.file) };
  }
  return { project, isOn: !!last, cause: layers.map(({ file, settings }) => findDenial(settings, file)).find(Boolean) };
}

function checkUserSettings(file: string, except: string[]): Condition[] {
  try {
    const settings = readConfig(file, ClaudeSettings);
    const denial = findDenial(settings, file);
    const conditions: Condition[] = denial ? [{ kind: 'choice', cause: denial, setsNo: ['enabled'] }] : [];
    if (settings.enabledPlugins?.[PLUGIN_ID] !== false) return conditions;
    const cause = hostFault('plugin-disabled', 'Claude Code', file, '/plugin');
    return [{ kind: 'choice', cause, setsNo: ['enabled'], except }, ...conditions];
  } catch (error) {
    return [{ kind: 'obstacle', cause: explain(error), setsUnknown: ['enabled'] }];
  }
}

export function checkSettings({ folder, projects }: Inquiry): Condition[] {
  const file = path.join(folder, 'settings.json');
  const read = projects.map((project) => readProject(project, file));
  const switchedOn = read.filter(({ isOn }) => isOn).map(({ project }) => project);
  return [
    ...checkUserSettings(file, switchedOn),
    ...read.flatMap(({ project, cause }): Condition[] =>
      cause ? [{ kind: 'choice', cause, setsNo: ['enabled'], project }] : [],
    ),
  ];
}

export function locatePolicies(machine: Machine): string {
  if (machine.platform === 'darwin') return '/Library/Application Support/ClaudeCode';
  if (machine.platform !== 'win32') return '/etc/claude-code';
  return pathsOf(machine).join(machine.env.ProgramFiles || 'C:\\Program Files', 'ClaudeCode');
}

/** The setting that keeps the plugin from loading, if any. */
function findPluginBlock(policy: Policy): string | undefined {
  const allowed = policy.strictKnownMarketplaces ?? policy.allowedMarketplaces;
  if (Object.keys(policy.enabledPlugins ?? {}).some((id) => id.startsWith('qiongli@'))) return 'enabledPlugins';
  if (allowed && !namesSkillsFolder(allowed)) {
    return policy.strictKnownMarketplaces ? 'strictKnownMarketplaces' : 'allowedMarketplaces';
  }
  if (namesSkillsFolder(policy.blockedMarketplaces)) return 'blockedMarketplaces';
  return policy.strictPluginOnlyCustomization === true ? 'strictPluginOnlyCustomization' : undefined;
}

function findServerBlock({ allowedMcpServers: allowed, deniedMcpServers }: Policy): string | undefined {
  if (namesServer(deniedMcpServers)) return 'deniedMcpServers';
  // A rule by command may match our server, so it is not reported as a block.
  const mayAllow = namesServer(allowed) || allowed?.some(({ serverCommand }) => serverCommand);
  return allowed && !mayAllow ? 'allowedMcpServers' : undefined;
}

export function checkPolicy(folder: string): Condition[] {
  const blocked = { kind: 'obstacle', setsNo: ['enabled'] } satisfies Partial<Condition>;
  const conditions: Condition[] = [];
  try {
    const dropIns = listEntries(path.join(folder, 'managed-settings.d'))
      .filter(({ name }) => name.endsWith('.json') && !name.startsWith('.'))
      .map(({ parentPath, name }) => path.join(parentPath, name));
    const files = [path.join(folder, 'managed-settings.json'), ...dropIns.sort()];
    const policy: Policy = files.map((file) => readConfig(file, Policy)).reduce(mergePolicies);
    const plugin = findPluginBlock(policy);
    const server = findServerBlock(policy);
    if (plugin) conditions.push({ ...blocked, cause: hostFault('policy-blocks-plugin', folder, plugin) });
    if (server) conditions.push({ ...blocked, cause: hostFault('policy-blocks-server', folder, server) });
    if (policy.allowManagedPermissionRulesOnly) {
      conditions.push({ kind: 'note', cause: hostFault('policy-sets-permissions', folder) });
    }
  } catch (error) {
    return [{ kind: 'obstacle', cause: hostFault('policy-unreadable', explain(error)), setsUnknown: ['enabled'] }];
  }
  if (listEntries(folder).some(({ name }) => name === 'managed-mcp.json')) {
    conditions.push({ ...blocked, cause: hostFault('policy-blocks-server', folder, 'managed-mcp.json') });
  }
  return conditions;
}

/** A later file adds to an earlier one's lists and tables, and replaces its other values. */
function mergePolicies(earlier: Policy, later: Policy): Policy {
  const merged = Object.entries(later).map(([name, value]) => {
    const old: unknown = earlier[name as keyof Policy];
    if (Array.isArray(old) && Array.isArray(value)) return [name, [...old, ...value]];
    return [name, isTable(old) && isTable(value) ? { ...old, ...value } : value];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}
