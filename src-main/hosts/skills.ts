import { agents, skillsFor } from '../../src-mcp/catalogue/skills.ts';

type Surface = 'codex' | 'claude-code' | 'repository' | 'codex-repository';

/** A plugin's host puts `qiongli:` before each name. A repository's skills sit among its own, so their names carry it. */
const naming: Record<Surface, { tool: string; file: string; agent: string }> = {
  codex: { tool: 'mcp__qiongli__', file: '', agent: '' },
  'claude-code': { tool: 'mcp__plugin_qiongli_qiongli__', file: '', agent: 'qiongli:' },
  repository: { tool: 'mcp__qiongli__', file: 'qiongli-', agent: 'qiongli-' },
  'codex-repository': { tool: 'mcp__qiongli__', file: 'qiongli-', agent: '' },
};

const agentTools = ['next', 'list_files', 'read', 'search', 'submit'];
// Allowing `apply` only lets the model ask: the researcher still approves each change.
const skillTools = ['status', 'list_tasks', 'start', ...agentTools, 'apply', 'control'];

function renderMarkdown(frontMatter: Record<string, string | undefined>, body: string): string {
  // A JSON string is also a YAML string, which spares the executable a YAML library.
  const lines = Object.entries(frontMatter).map(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}\n` : ''));
  return `---\n${lines.join('')}---\n\n${body}`;
}

/** Texts by path, relative to the plugin's folder or to a repository's `.claude/` or `.agents/`. */
export function renderSkillFiles(surface: Surface): Record<string, string> {
  const { tool, file, agent } = naming[surface];
  const listed = (tools: string[]): string => tools.map((name) => tool + name).join(', ');
  // Codex takes permissions from the tools' annotations, and offers no plugin's agents.
  const claude = !surface.startsWith('codex');
  const skills = skillsFor({
    subagents: claude ? 'claude-code' : 'codex',
    names: { tools: `named \`${tool}status\` and so on`, worker: `${agent}worker`, reviewer: `${agent}reviewer` },
  });
  return Object.fromEntries([
    ...skills.map(({ name, description, body }) => [
      `skills/${file}${name}/SKILL.md`,
      renderMarkdown(
        { name: file + name, description, 'allowed-tools': claude ? listed(skillTools) : undefined },
        body,
      ),
    ]),
    ...(claude ? agents : []).map(({ name, description, body }) => [
      `agents/${file}${name}.md`,
      renderMarkdown({ name: file + name, description, tools: listed(agentTools) }, body),
    ]),
  ]);
}
