// What Qiongli 1.x and 2.x leave in a home folder, among look-alikes that are the user's own.
import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../rig/scratch.ts';

export const SERVICE = 'io.github.jxpeng98.qiongli.providers.v2';
export const MODEL_REFERENCE = `qsr1_${'ab'.repeat(16)}`;
export const LITERATURE_REFERENCE = `qsr1_${'cd'.repeat(16)}`;
export const SETTINGS = '.config/qiongli/v2/settings.json';

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const skill = '---\nname: qiongli\n---\nQiongli version: v1.9.0\n';
const server = { type: 'stdio', command: 'qiongli', args: ['mcp', 'serve', '--transport', 'stdio'] };
const local = '.qiongli/plugins/claude-code/qiongli-local';
const managed = json({ managed_by: 'qiongli-cli', plugin: 'qiongli', surface: 'plugin', version: '1.9.0' });

export const settings = {
  document_kind: 'qiongli-global-settings',
  revision: 4,
  providers: { pubmed: { enabled: true, api_key_ref: LITERATURE_REFERENCE } },
  agent_backends: { openai: { enabled: true, api_key_ref: MODEL_REFERENCE } },
};

export const usersOwn = {
  '.claude/skills/qiongli-notes/SKILL.md': '---\nname: qiongli-notes\n---\nQiongli version: v1.9.0 was good.\n',
  '.gemini/skills/qiongli-workflow/SKILL.md': '---\nname: qiongli-workflow\n---\nMy own way of working.\n',
  '.claude/commands/mine.md': 'mine',
  '.local/bin/ql': '#!/bin/sh\necho mine\n',
  'qiongli/thesis.md': 'A folder that happens to have the name.',
  'qiongli-next/.git/HEAD': 'ref: refs/heads/main',
  'qiongli-next/.claude-plugin/plugin.json': json({ name: 'qiongli-next' }),
  '.config/qiongli/providers.json': json({ pubmed: 'CANARY-literature' }),
  [SETTINGS]: json(settings),
};

export function writeEarlierVersions(home: string): void {
  writeFiles(home, {
    ...usersOwn,
    '.codex/config.toml': `model = "x"
# BEGIN QIONGLI MANAGED MCP
[mcp_servers.qiongli]
command = "qiongli"
args = ["mcp", "serve", "--transport", "stdio"]
env = { PUBMED_KEY = "CANARY-env" }
[desktop]
token = "CANARY-config"
# END QIONGLI MANAGED MCP

[marketplaces.qiongli-cli-local]
source = "qiongli-codex"

[plugins."qiongli@qiongli-cli-local"]
enabled = true

[plugins."qiongli@personal"]
enabled = false

[plugins."other@personal"]
enabled = true
`,
    '.codex/plugins/cache/qiongli-cli-local/qiongli/2.0.0/.mcp.json': json({ env: 'CANARY-cache' }),
    '.codex/skills/research-paper-workflow/SKILL.md': '---\nname: research-paper-workflow\n---\n',
    '.claude/skills/qiongli-workflow/SKILL.md': skill,
    '.claude/skills/qiongli-workflow/workflows/paper.md': 'workflow',
    '.claude/skills/qiongli-next/.claude-plugin/plugin.json': json({ name: 'qiongli-next' }),
    '.claude/plugins/installed_plugins.json': json({ plugins: { 'qiongli-economics@skillsplace': [], 'x@y': [] } }),
    '.claude.json': json({ token: 'CANARY-state', mcpServers: { qiongli: server, other: { command: 'x' } } }),
    '.agents/plugins/qiongli/.qiongli-managed.json': managed,
    '.agents/plugins/marketplace.json': json({
      name: 'personal',
      plugins: [
        { name: 'qiongli', source: { path: './plugins/qiongli' }, metadata: { managedBy: 'qiongli-cli' } },
        { name: 'other', source: { path: './plugins/other' } },
      ],
    }),
    [`${local}/plugins/qiongli/.qiongli-managed.json`]: managed,
    [`${local}/.claude-plugin/marketplace.json`]: json({ plugins: [{ name: 'qiongli', source: './plugins/qiongli' }] }),
    'qiongli-codex/.qiongli-codex-plugin-bundle.json': json({ schema_version: 1 }),
    '.local/bin/qiongli': '#!/bin/bash\nCLI_FLAVOR="shell-bootstrap"\n',
    'dotfiles/skill/SKILL.md': skill,
  });
  fs.chmodSync(path.join(home, SETTINGS), 0o600);
  fs.chmodSync(path.join(home, '.local/bin/qiongli'), 0o755);
  fs.symlinkSync('qiongli', path.join(home, '.local/bin/rsk'));
  fs.symlinkSync(path.join(home, 'dotfiles/skill'), path.join(home, '.codex/skills/qiongli-workflow'));
  fs.symlinkSync('../skills/qiongli-workflow/workflows/paper.md', path.join(home, '.claude/commands/paper.md'));
}
