import path from 'node:path';
import { cloudNotes, version } from '../../src-core/assets.ts';
import { followLinks } from '../../src-core/changes/disk.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import { faults } from '../../src-core/errors.ts';
import type { Machine } from '../../src-core/machine.ts';
import { claudeSkillStyle } from '../hosts/claude-code.ts';
import { codexSkillStyle, codexServerSettings } from '../hosts/codex.ts';
import { renderSkillFiles, type SkillStyle } from '../hosts/skills.ts';

export const CLOUD_NOTES = 'QIONGLI-CLOUD.md';

/** A repository's skills sit among its own and belong to no plugin, so their names say whose they are. */
const IN_REPOSITORY = { toolPrefix: 'mcp__qiongli__', namePrefix: 'qiongli-' };
export const repositorySkillStyles: Record<'claude' | 'codex', SkillStyle> = {
  claude: { ...claudeSkillStyle, ...IN_REPOSITORY, agentPrefix: 'qiongli-' },
  codex: { ...codexSkillStyle, ...IN_REPOSITORY },
};

const exportFault = faults({
  'export-into-home': (folder: string) => ({
    en: [
      `${folder} is your home folder, where these files would change your hosts' own settings. Nothing was changed.`,
      "Choose the repository's folder.",
    ],
    zh: [`${folder} 是你的主文件夹，这些文件会改变宿主自身的设置。未做任何更改。`, '请选择仓库所在的文件夹。'],
  }),
  'export-leaves-repository': (file: string) => ({
    en: [
      `A link leads ${file} out of the repository, where a cloud session would not find it. Nothing was changed.`,
      'Replace the link with a real file or folder, and try again.',
    ],
    zh: [
      `${file} 经链接指向仓库之外，云端会话无法找到它。未做任何更改。`,
      '请将该链接换成真实的文件或文件夹，然后重试。',
    ],
  }),
});

/**
 * Plain skills, agents and server entries for a repository, because a cloud session installs no plugin. Nothing in them
 * names this machine or an install, so no session that uses them can mark a host active.
 */
export function planRepositoryExport({ home }: Machine, folder: string): Plan {
  const root = followLinks(path.resolve(folder));
  if (root === followLinks(home)) throw exportFault('export-into-home', folder);
  function at(...names: string[]): string {
    const file = path.resolve(folder, ...names);
    if (!followLinks(file).startsWith(path.join(root, path.sep))) throw exportFault('export-leaves-repository', file);
    return file;
  }
  const planner = new Planner();
  const server = { command: 'qiongli', args: ['mcp'] };
  const mode = 0o644;
  planner.file(at(CLOUD_NOTES), cloudNotes.replaceAll('{{version}}', version));
  planner.keys(at('.mcp.json'), 'json', [[['mcpServers', 'qiongli'], server]], { mode });
  planner.keys(
    at('.codex/config.toml'),
    'toml',
    [[['mcp_servers', 'qiongli'], { ...server, ...codexServerSettings }]],
    {
      mode,
    },
  );
  for (const [name, text] of Object.entries(renderSkillFiles(repositorySkillStyles.claude)))
    planner.file(at('.claude', name), text);
  // Many repositories link one host's skills folder to the other's, and Codex can read Claude Code's skills.
  if (followLinks(at('.agents/skills')) !== followLinks(at('.claude/skills'))) {
    for (const [name, text] of Object.entries(renderSkillFiles(repositorySkillStyles.codex)))
      planner.file(at('.agents', name), text);
  }
  return planner.plan({
    kind: 'export',
    action: 'export',
    subject: { kind: 'chore', id: 'repository' },
    facts: { version },
  });
}
