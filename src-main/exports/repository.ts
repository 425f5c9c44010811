import path from 'node:path';
import { cloudNotes, version } from '../../src-core/assets.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import { skillFiles } from '../hosts/skills.ts';

export const CLOUD_NOTES = 'QIONGLI-CLOUD.md';

/**
 * Plain skills, agents and server entries for a repository, because a cloud session installs no plugin. Nothing in them
 * names this machine or an install, so no session that uses them can mark a host active.
 */
export function planRepositoryExport(folder: string): Plan {
  const planner = new Planner();
  const at = (...names: string[]): string => path.resolve(folder, ...names);
  const server = { command: 'qiongli', args: ['mcp'] };
  const mode = 0o644;
  planner.file(at(CLOUD_NOTES), cloudNotes.replaceAll('{{version}}', version));
  planner.keys(at('.mcp.json'), 'json', [[['mcpServers', 'qiongli'], server]], { mode });
  planner.keys(at('.codex/config.toml'), 'toml', [[['mcp_servers', 'qiongli'], server]], { mode });
  for (const [name, text] of Object.entries(skillFiles('repository'))) planner.file(at('.claude', name), text);
  for (const [name, text] of Object.entries(skillFiles('codex-repository'))) planner.file(at('.agents', name), text);
  return planner.plan({ action: 'export', subject: { kind: 'chore', id: 'repository' }, facts: { version } });
}
