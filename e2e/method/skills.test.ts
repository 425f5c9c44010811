import { expect, test } from 'vitest';
import { skillPrompts } from '../../src-mcp/catalogue/skills.ts';
import { hostCommand, realHosts, runHost } from '../rig/hosts.ts';
import { installedPaths } from '../rig/installer.ts';
import { installedIn } from '../rig/journey.ts';

test.each(realHosts)('%s lists and loads every skill', async (host) => {
  await runHost(await installedIn(host), host, 'Help with my paper', async (model) => {
    for (const { name, body } of skillPrompts) {
      expect(model.firstRequest).toContain(`qiongli:${name}`);
      expect(await model.loadSkill(name)).toContain(body.split('\n')[0]);
    }
  });
});

test('Claude Code validates the plugin strictly, and a skill alone permits the tools', async () => {
  const place = await installedIn('claude-code');
  const { plugin } = installedPaths(place, 'claude-code');
  const { code, stdout } = await hostCommand(place, 'claude-code', [
    'plugin',
    'validate',
    '--strict',
    '--json',
    plugin,
  ]);
  expect({ code, success: JSON.parse(stdout).success }).toEqual({ code: 0, success: true });
  await runHost(
    place,
    'claude-code',
    'What is in my project?',
    async (model) => {
      await expect(model.call('status')).rejects.toThrow(/permission/i);
      await model.loadSkill('start-or-continue-research');
      expect(await model.call('status')).toHaveProperty('version');
    },
    { allowedTools: 'Skill' },
  );
});
