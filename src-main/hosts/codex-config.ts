import path from 'node:path';
import { z } from 'zod';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import { hostFault } from './faults.ts';
import { foldersUpToGitRoot, readConfig, readHint } from './host-files.ts';
import type { Condition, Inquiry, Place, HostReport } from './host.ts';

export const PLUGIN_ID = 'qiongli@qiongli-desktop';

const Switch = z.object({ enabled: z.boolean().optional() });
const Config = z.object({
  features: z.object({ plugins: z.boolean().optional() }).default({}),
  plugins: z.record(z.string(), Switch.extend({ mcp_servers: z.record(z.string(), Switch).optional() })).default({}),
  mcp_servers: z.object({ qiongli: z.unknown().optional() }).default({}),
  projects: z.record(z.string(), z.object({ trust_level: z.string().optional() })).default({}),
  desktop: z.object({ runCodexInWindowsSubsystemForLinux: z.unknown().optional() }).default({}),
});
type Config = z.infer<typeof Config>;

function isEnabled({ plugins }: Config, id: string): boolean {
  return plugins[id]?.enabled ?? plugins._default?.enabled ?? true;
}

interface Layer {
  file: string;
  config: Config;
}

/** For each switch, the last layer that names it decides. */
function findDisablingSwitch(layers: Layer[]): { file: string; cause: QiongliError } | undefined {
  function offIn(...switches: ((config: Config) => boolean | undefined)[]): string | undefined {
    const named = switches.flatMap((read) => layers.map(({ file, config }) => ({ file, isOn: read(config) })));
    const last = named.findLast(({ isOn }) => isOn !== undefined);
    return last?.isOn === false ? last.file : undefined;
  }
  const all = offIn(({ features }) => features.plugins);
  if (all) return { file: all, cause: hostFault('plugins-switched-off', all) };
  const plugin = offIn(
    ({ plugins }) => plugins._default?.enabled,
    ({ plugins }) => plugins[PLUGIN_ID]?.enabled,
  );
  if (plugin) return { file: plugin, cause: hostFault('plugin-disabled', 'Codex', plugin, '/plugins') };
  const server = offIn(({ plugins }) => plugins[PLUGIN_ID]?.mcp_servers?.qiongli?.enabled);
  return server ? { file: server, cause: hostFault('server-disabled', 'Codex', server) } : undefined;
}

function checkShadowingServer({ file, config }: Layer): Condition[] {
  if (config.mcp_servers.qiongli === undefined) return [];
  return [{ kind: 'obstacle', cause: hostFault('server-shadowed', file), setsNo: ['active'] }];
}

function checkManagedConfig(user: Layer, file: string): Condition[] {
  const config = readHint(file, Config);
  if (!config || findDisablingSwitch([user, { file, config }])?.file !== file) return [];
  return [{ kind: 'obstacle', cause: hostFault('policy-blocks-plugin', file, PLUGIN_ID), setsNo: ['enabled'] }];
}

/** Each folder from the Git root down to the project can hold a layer. */
function readProject(user: Layer, project: string): { project: string; isOn: boolean; conditions: Condition[] } {
  const { folders, gitRoot } = foldersUpToGitRoot(project);
  try {
    const layers = (gitRoot ? folders.toReversed() : [project])
      .map((folder) => path.join(folder, '.codex', 'config.toml'))
      .filter((file) => file !== user.file)
      .map((file) => ({ file, config: readConfig(file, Config) }));
    const choice = findDisablingSwitch([user, ...layers]);
    const conditions = layers.flatMap(checkShadowingServer);
    if (choice && choice.file !== user.file) {
      conditions.push({ kind: 'choice', cause: hostFault('disabled-in-project', choice.file), setsNo: ['enabled'] });
    }
    return { project, isOn: !choice, conditions };
  } catch (error) {
    return {
      project,
      isOn: false,
      conditions: [{ kind: 'obstacle', cause: explain(error), setsUnknown: ['enabled'] }],
    };
  }
}

export function readCodexConfig({ machine, folder, projects }: Inquiry): Required<HostReport> {
  const file = path.join(folder, 'config.toml');
  const config = readConfig(file, Config);
  const user = { file, config };
  // On Windows, Codex stores a folder in lower case.
  const toKey = (named: string): string => (machine.platform === 'win32' ? named.toLowerCase() : named);
  const trustedKeys = Object.entries(config.projects).flatMap(([named, { trust_level: level }]) =>
    level === 'trusted' ? toKey(named) : [],
  );
  const trusted = projects.filter((project) =>
    [project, foldersUpToGitRoot(project).gitRoot ?? project].some((named) => trustedKeys.includes(toKey(named))),
  );
  // Codex ignores the configuration of a project that it does not trust.
  const read = trusted.map((project) => readProject(user, project));
  const managed = path.join(machine.platform === 'win32' ? folder : '/etc/codex', 'managed_config.toml');
  const conditions = [...checkManagedConfig(user, managed), ...checkShadowingServer(user)];
  const choice = findDisablingSwitch([user]);
  if (choice) {
    const except = read.filter(({ isOn }) => isOn).map(({ project }) => project);
    conditions.push({ kind: 'choice', cause: choice.cause, setsNo: ['enabled'], except });
  }
  for (const id of Object.keys(config.plugins)) {
    if (id === PLUGIN_ID || !id.startsWith('qiongli@') || !isEnabled(config, id)) continue;
    conditions.push({ kind: 'obstacle', cause: hostFault('plugin-duplicated', id) });
  }
  if (machine.platform === 'win32' && config.desktop.runCodexInWindowsSubsystemForLinux === true) {
    conditions.push({ kind: 'obstacle', cause: hostFault('codex-runs-in-wsl', file), setsUnknown: ['mcpReady'] });
  }
  for (const { project, conditions: its } of read)
    conditions.push(...its.map((condition) => ({ ...condition, project })));
  return { conditions, trusted };
}

export function readCodexVersion({ folder }: Place): string | undefined {
  return readHint(path.join(folder, 'models_cache.json'), z.object({ client_version: z.string() }))?.client_version;
}
