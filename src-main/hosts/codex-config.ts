import path from 'node:path';
import { z } from 'zod';
import { explain, type QiongliError } from '../../src-core/errors.ts';
import { hostFault } from './faults.ts';
import { foldersUpToGitRoot, readConfig, readHint } from './host-files.ts';
import type { Finding, Inquiry, Place, Reading } from './host.ts';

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
function choiceIn(layers: Layer[]): { file: string; cause: QiongliError } | undefined {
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

function shadowFindings({ file, config }: Layer): Finding[] {
  if (config.mcp_servers.qiongli === undefined) return [];
  return [{ kind: 'obstacle', cause: hostFault('server-shadowed', file), denies: ['active'] }];
}

function managedFindings(user: Layer, file: string): Finding[] {
  const config = readHint(file, Config);
  if (!config || choiceIn([user, { file, config }])?.file !== file) return [];
  return [{ kind: 'obstacle', cause: hostFault('policy-blocks-plugin', file, PLUGIN_ID), denies: ['enabled'] }];
}

/** Each folder from the Git root down to the project can hold a layer. */
function readProject(user: Layer, project: string): { project: string; isOn: boolean; findings: Finding[] } {
  const { folders, gitRoot } = foldersUpToGitRoot(project);
  try {
    const layers = (gitRoot ? folders.toReversed() : [project])
      .map((folder) => path.join(folder, '.codex', 'config.toml'))
      .filter((file) => file !== user.file)
      .map((file) => ({ file, config: readConfig(file, Config) }));
    const choice = choiceIn([user, ...layers]);
    const findings = layers.flatMap(shadowFindings);
    if (choice && choice.file !== user.file) {
      findings.push({ kind: 'choice', cause: hostFault('disabled-in-project', choice.file), denies: ['enabled'] });
    }
    return { project, isOn: !choice, findings };
  } catch (error) {
    return { project, isOn: false, findings: [{ kind: 'obstacle', cause: explain(error), clouds: ['enabled'] }] };
  }
}

export function readCodexConfig({ machine, folder, projects }: Inquiry): Required<Reading> {
  const file = path.join(folder, 'config.toml');
  const config = readConfig(file, Config);
  const user = { file, config };
  const trusted = projects.filter((project) =>
    [project, foldersUpToGitRoot(project).gitRoot ?? project].some(
      (named) => config.projects[named]?.trust_level === 'trusted',
    ),
  );
  // Codex ignores the configuration of a project that it does not trust.
  const read = trusted.map((project) => readProject(user, project));
  const managed = path.join(machine.platform === 'win32' ? folder : '/etc/codex', 'managed_config.toml');
  const findings = [...managedFindings(user, managed), ...shadowFindings(user)];
  const choice = choiceIn([user]);
  if (choice) {
    const except = read.filter(({ isOn }) => isOn).map(({ project }) => project);
    findings.push({ kind: 'choice', cause: choice.cause, denies: ['enabled'], except });
  }
  for (const id of Object.keys(config.plugins)) {
    if (id === PLUGIN_ID || !id.startsWith('qiongli@') || !isEnabled(config, id)) continue;
    findings.push({ kind: 'obstacle', cause: hostFault('plugin-duplicated', id) });
  }
  if (machine.platform === 'win32' && config.desktop.runCodexInWindowsSubsystemForLinux === true) {
    findings.push({ kind: 'obstacle', cause: hostFault('codex-runs-in-wsl', file), clouds: ['mcpReady'] });
  }
  for (const { project, findings: its } of read) findings.push(...its.map((finding) => ({ ...finding, project })));
  return { findings, trusted };
}

export function codexVersionSeen({ folder }: Place): string | undefined {
  return readHint(path.join(folder, 'models_cache.json'), z.object({ client_version: z.string() }))?.client_version;
}
