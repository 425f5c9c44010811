import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { writePdf } from '../../scripts/bench/pdf-writer.ts';
import { qiongli } from '../rig/executable.ts';
import { hostCommand, hostPath, realHosts, runHost } from '../rig/hosts.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { windowsProfile } from '../rig/windows-profile.ts';
import { APPROVED_QUESTION, fixtureFiles, fixtureWorkflow } from '../rig/workflow.ts';

async function change(place, ...args) {
  const { code, json } = await qiongli(place, [...args, '--yes', '--json'], { PATH: hostPath(place) });
  expect({ code, error: json.error }).toEqual({ code: 0 });
  return json;
}

async function verify(place, host) {
  const [{ problems, states }] = (await qiongli(place, ['verify', host, '--json'])).json.hosts;
  return { codes: problems.map(({ code }) => code), installed: states.installed.value, ready: states.mcpReady.value };
}

const listPlugins = async (place, host) => (await hostCommand(place, host, ['plugin', 'list'])).stdout;

describe.each(realHosts)('the real %s for Windows', (host) => {
  test('is installed, verified, repaired, undone and removed', async () => {
    const place = windowsProfile();
    const { receipts } = await change(place, 'install', host, '--activate');
    expect(await verify(place, host)).toEqual({ codes: [], installed: 'yes', ready: 'yes' });
    expect(await listPlugins(place, host)).toContain('qiongli');

    const skill = receipts[0].changes.map((each) => each.path).find((file) => file.endsWith('SKILL.md'));
    fs.unlinkSync(skill);
    expect((await verify(place, host)).codes).toContain('file-missing');
    await change(place, 'repair', host, '--activate');
    expect(await verify(place, host)).toEqual({ codes: [], installed: 'yes', ready: 'yes' });

    const removal = await change(place, 'remove', host);
    expect(await verify(place, host)).toMatchObject({ codes: ['not-installed'], installed: 'no' });
    await change(place, 'undo', removal.receipts[0].id);
    expect(await verify(place, host)).toEqual({ codes: [], installed: 'yes', ready: 'yes' });

    await change(place, 'remove', host, '--clear');
    expect(await listPlugins(place, host)).not.toContain('qiongli');
    expect(fs.readdirSync(path.join(place.data, 'runtime'))).toEqual([]);
  });
});

test('Claude Code for Windows completes a duo run, and the form approves it', async () => {
  const place = windowsProfile();
  writeFiles(place.project, fixtureFiles);
  await change(place, 'install', 'claude-code');
  const { result } = await runHost(place, 'claude-code', 'Frame my question.', fixtureWorkflow, {
    onElicitation: approving,
  });
  expect(result.applied).toMatchObject({ state: 'applied' });
  expect(fs.readFileSync(path.join(place.project, 'framing/research_question.md'), 'utf8')).toBe(APPROVED_QUESTION);
});

test("the sidecar in Codex's copy of the plugin completes a duo run, and reads a PDF", async () => {
  const place = windowsProfile();
  writeFiles(place.project, {
    ...fixtureFiles,
    '文献/naps.pdf': await writePdf(['Naps help too.', ...Array(40).fill('Enough pages to take blocks on the disk.')]),
  });
  await change(place, 'install', 'codex', '--activate');
  const [entry] = fs.globSync('plugins/cache/*/qiongli/*/.mcp.json', { cwd: place.env.CODEX_HOME });
  const { command, env } = JSON.parse(fs.readFileSync(path.join(place.env.CODEX_HOME, entry), 'utf8')).mcpServers
    .qiongli;
  const model = await sidecar(place, { command: [command], env, onForm: approving });
  expect((await fixtureWorkflow(model)).applied).toMatchObject({ state: 'applied' });
  const { hits, problems, notIndexed } = await model.call('search', { query: 'naps' });
  expect({ hits, problems, notIndexed }).toMatchObject({
    hits: [{ path: '文献/naps.pdf', page: 1 }],
    problems: undefined,
    notIndexed: undefined,
  });
});
