import path from 'node:path';
import { z } from 'zod';
import type { QiongliError } from '../../src-core/errors.ts';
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

/** A layer above the user's configuration changes only what it names. */
function switchesOff(layer: Config | undefined): boolean {
  const plugin = layer?.plugins[PLUGIN_ID];
  return [layer?.features.plugins, plugin?.enabled, plugin?.mcp_servers?.qiongli?.enabled].includes(false);
}

function choiceIn(config: Config, file: string): QiongliError | undefined {
  if (config.features.plugins === false) return hostFault('plugins-switched-off', file);
  if (!isEnabled(config, PLUGIN_ID)) return hostFault('plugin-disabled', 'Codex', file, '/plugins');
  if (switchesOff(config)) return hostFault('server-disabled', 'Codex', file);
  return undefined;
}

function managedFindings(file: string): Finding[] {
  if (!switchesOff(readHint(file, Config))) return [];
  return [{ kind: 'obstacle', cause: hostFault('policy-blocks-plugin', file, PLUGIN_ID), denies: ['enabled'] }];
}

function projectFindings(project: string, userFile: string): Finding[] {
  const file = [project, foldersUpToGitRoot(project).gitRoot ?? project]
    .map((folder) => path.join(folder, '.codex', 'config.toml'))
    .find((layer) => layer !== userFile && switchesOff(readHint(layer, Config)));
  return file ? [{ kind: 'choice', cause: hostFault('disabled-in-project', file), denies: ['enabled'], project }] : [];
}

export function readCodexConfig({ machine, folder, projects }: Inquiry): Required<Reading> {
  const file = path.join(folder, 'config.toml');
  const config = readConfig(file, Config);
  const findings = managedFindings(
    path.join(machine.platform === 'win32' ? folder : '/etc/codex', 'managed_config.toml'),
  );
  const choice = choiceIn(config, file);
  if (choice) findings.push({ kind: 'choice', cause: choice, denies: ['enabled'] });
  if (config.mcp_servers.qiongli !== undefined) {
    findings.push({ kind: 'obstacle', cause: hostFault('server-shadowed', file), denies: ['active'] });
  }
  for (const id of Object.keys(config.plugins)) {
    if (id === PLUGIN_ID || !id.startsWith('qiongli@') || !isEnabled(config, id)) continue;
    findings.push({ kind: 'obstacle', cause: hostFault('plugin-duplicated', id) });
  }
  if (machine.platform === 'win32' && config.desktop.runCodexInWindowsSubsystemForLinux === true) {
    findings.push({ kind: 'obstacle', cause: hostFault('codex-runs-in-wsl', file), clouds: ['mcpReady'] });
  }
  const trusted = projects.filter((project) =>
    [project, foldersUpToGitRoot(project).gitRoot ?? project].some(
      (named) => config.projects[named]?.trust_level === 'trusted',
    ),
  );
  // Codex ignores the configuration of a project that it does not trust.
  return { findings: [...findings, ...trusted.flatMap((project) => projectFindings(project, file))], trusted };
}

export function codexVersionSeen({ folder }: Place): string | undefined {
  return readHint(path.join(folder, 'models_cache.json'), z.object({ client_version: z.string() }))?.client_version;
}
