import fs from 'node:fs';
import path from 'node:path';
import { applyHostChange, type HostAction, planHostChange } from '../../src-main/install/change.ts';
import type { Installer } from '../../src-main/install/installer.ts';
import { readHostStatuses } from '../../src-main/install/status.ts';
import { type Scratch, scratch } from './scratch.ts';

/**
 * Drives the installer in this process. What it copies as the runtime is a short script, which keeps hundreds of
 * scenarios quick; scripts of different lengths count as different builds.
 */
export function installing(place: Scratch = scratch(), script = 'exit 0') {
  const executable = path.join(place.root, `build-${script.length}`);
  fs.writeFileSync(executable, script.startsWith('#!') ? script : `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const installer: Installer = { machine: place.machine, executable, project: place.project };
  const plan = (action: HostAction, host: string) => planHostChange(installer, action, host);
  const change = (action: HostAction, host: string) => applyHostChange(installer, plan(action, host));
  const status = (host: string) => readHostStatuses(installer, { host }).hosts[0]!;
  const codes = (host: string) => status(host).problems.map(({ code }) => code);
  return { ...place, place, installer, plan, change, status, codes };
}
export type Installing = ReturnType<typeof installing>;

/** Where an install's files are, found as the host finds them. */
export function installedPaths({ home }: Scratch, host: string) {
  const config = path.join(home, '.codex/config.toml');
  const root =
    host === 'codex'
      ? /^source = "(.*codex-\w+)"/m.exec(fs.readFileSync(config, 'utf8'))![1]!
      : path.join(home, '.claude/skills/qiongli');
  const plugin = host === 'codex' ? path.join(root, 'plugins/qiongli') : root;
  const entry = path.join(plugin, '.mcp.json');
  const manifest = path.join(plugin, host === 'codex' ? '.codex-plugin' : '.claude-plugin', 'plugin.json');
  const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
  return {
    config,
    root,
    plugin,
    entry,
    manifest,
    marker: path.join(root, '.qiongli-install.json'),
    skill: path.join(plugin, 'skills/peer-review/SKILL.md'),
    runtime: JSON.parse(fs.readFileSync(entry, 'utf8')).mcpServers.qiongli.command as string,
    cache: path.join(home, '.codex/plugins/cache/qiongli-desktop/qiongli', version),
  };
}
export type InstalledPaths = ReturnType<typeof installedPaths>;

export function rewrite(file: string, edit: (text: string) => string) {
  fs.writeFileSync(file, edit(fs.readFileSync(file, 'utf8')));
}

export function refusalOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return error as Error & { code: string; fix: string };
  }
  throw new Error('It was not refused.');
}
