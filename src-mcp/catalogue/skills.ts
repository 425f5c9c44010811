// One source for every surface: a skill is its own text in assets/skills/, then the shared parts.
import { agentTexts, skillTexts } from '../../src-core/assets.ts';

export interface Guide {
  name: string;
  description: string;
  body: string;
}

/** What differs between hosts. */
export interface SkillWording {
  /** The text that says how this host starts subagents, if it has them. */
  subagents?: string;
  /** Values for the `{{name}}` marks in the texts. */
  names: Record<string, string>;
}

function parseGuides(texts: Record<string, string>): Guide[] {
  return Object.entries(texts)
    .filter(([file]) => !file.startsWith('shared/'))
    .map(([file, text]) => {
      const [, description, body] = /^---\s+description: (.+)\s+---\s+([^]+)$/.exec(text) ?? [];
      if (!description || !body) throw new Error(`${file} must start with a one-line description.`);
      return { name: file.replace(/\.md$/, ''), description, body };
    });
}

export function buildSkills({ subagents, names }: SkillWording): Guide[] {
  const shared = [skillTexts['shared/loop.md'], ...(subagents ? [subagents] : []), skillTexts['shared/alone.md']];
  return parseGuides(skillTexts).map((skill) => ({
    ...skill,
    body: [skill.body, ...shared].join('\n').replaceAll(/\{\{(\w+)\}\}/g, (mark, name: string) => names[name] ?? mark),
  }));
}

export const agents: Guide[] = parseGuides(agentTexts);

/** For a host with no skills or subagents, such as Claude Desktop, which gets them as MCP prompts. */
export const skillPrompts: Guide[] = buildSkills({ names: { tools: 'those of the `qiongli` server' } });
