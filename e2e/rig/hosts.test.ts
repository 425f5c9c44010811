import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hostCommand, realHosts, runHost } from './hosts.ts';
import { scratch, writeFiles } from './scratch.ts';

// The rig is checked against a plugin of its own, so that a failure here is never the product's.
const SERVER = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const answer = (id, value, isError) =>
  send({ id, result: { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value, isError } });
let asking;
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params, result } = JSON.parse(line);
  const tool = (name) => ({ name, inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } });
  if (id === 'form') answer(asking, result);
  else if (method === 'initialize')
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'qiongli', version: '1' } } });
  else if (method === 'tools/list') send({ id, result: { tools: ['echo', 'refuse', 'ask'].map(tool) } });
  else if (params?.name === 'echo') answer(id, { ...params.arguments, networks: Object.keys(require('node:os').networkInterfaces()) });
  else if (params?.name === 'refuse') answer(id, { error: { code: 'refused' } }, true);
  else if (params?.name === 'ask') {
    asking = id;
    send({ id: 'form', method: 'elicitation/create', params: { message: 'Sure?', requestedSchema: { type: 'object', properties: { yes: { type: 'boolean' } }, required: ['yes'] } } });
  } else if (id !== undefined) send({ id, error: { code: -32601, message: 'Unknown' } });
});`;

function withPlugin() {
  const place = scratch();
  writeFiles(place.root, { 'server.cjs': SERVER });
  const server = { command: process.execPath, args: [path.join(place.root, 'server.cjs')] };
  const plugin = {
    '.claude-plugin/plugin.json': '{"name":"qiongli"}',
    '.codex-plugin/plugin.json': '{"name":"qiongli"}',
    '.mcp.json': JSON.stringify({ mcpServers: { qiongli: server } }),
    'skills/probe/SKILL.md': '---\nname: probe\ndescription: A probe\n---\nThe body of the skill.\n',
    'agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews\n---\nReview it.\n',
  };
  writeFiles(path.join(place.home, '.claude/skills/qiongli'), plugin);
  writeFiles(path.join(place.home, '.codex/plugins/cache/rig/qiongli/local'), plugin);
  writeFiles(place.home, { '.codex/config.toml': '[plugins."qiongli@rig"]\r\nenabled = true # kept' });
  return place;
}

describe.each(realHosts)('the rig with %s', (host) => {
  test('plays calls, refusals, a skill and subagents on a network with only loopback', async () => {
    const place = withPlugin();
    const config = () => fs.readFileSync(path.join(place.home, '.codex/config.toml'), 'utf8');
    const before = config();
    const trace = path.join(place.root, 'trace');
    const { result, events } = await runHost(
      place,
      host,
      'Go',
      async (model) => {
        expect(model.firstRequest).toContain('qiongli:probe');
        expect(await model.loadSkill('probe')).toContain('The body of the skill.');
        expect(await model.call('echo', { text: '"穷理"\n`${x}`' })).toEqual({
          text: '"穷理"\n`${x}`',
          networks: ['lo'],
        });
        expect(await model.call('refuse')).toEqual({ error: { code: 'refused' } });
        return Promise.all([1, 2].map((n) => model.subagent('reviewer', (child) => child.call('echo', { n }))));
      },
      { wrap: ['/usr/bin/strace', '-f', '--seccomp-bpf', '-e', 'trace=execve', '-s', '500', '-o', trace] },
    );
    expect(result).toMatchObject([{ n: 1 }, { n: 2 }]);
    expect(events.at(-1).type).toBe(host === 'codex' ? 'turn.completed' : 'result');
    expect(fs.readFileSync(trace, 'utf8')).toContain('server.cjs');
    expect(config()).toBe(before);
    expect((await hostCommand(place, host, ['mcp', '--help'])).stdout).toContain('list');
  });

  test('fails when the script does, even in a subagent', async () => {
    const run = runHost(withPlugin(), host, 'Go', (model) =>
      model.subagent('reviewer', () => Promise.reject(new Error('From the script'))),
    );
    await expect(run).rejects.toThrow('From the script');
  });
});

test("answers Claude Code's elicitation form", async () => {
  const { result } = await runHost(withPlugin(), 'claude-code', 'Go', (model) => model.call('ask'), {
    onElicitation: ({ message }) => ({ action: 'accept', content: { yes: message === 'Sure?' } }),
  });
  expect(result).toEqual({ action: 'accept', content: { yes: true } });
});
