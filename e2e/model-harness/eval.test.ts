import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { skillPrompts } from '../../src-mcp/catalogue/skills.ts';
import { calling, canary, chatServer, completion, saying, toolCall } from '../rig/chat-server.ts';
import { scratch, snapshot } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';
import { workflows } from './workflows.ts';

const fixture = path.join(import.meta.dirname, 'project');
const [question] = workflows;

function launch(args: string[], key: Record<string, string> = { QIONGLI_EVAL_KEY: canary }) {
  const place = scratch();
  const child = spawn(process.execPath, [path.join(import.meta.dirname, 'eval.ts'), '--model', 'scripted', ...args], {
    cwd: place.project,
    env: { ...place.env, ...key },
  });
  onTestFinished(() => void child.kill());
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code]]) => {
      const files = fs
        .readdirSync(place.root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile());
      const written = files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), 'latin1'));
      expect([stdout, stderr, ...written].filter((content) => content.includes(canary))).toEqual([]);
      const json = args.includes('--json') ? JSON.parse(stdout) : undefined;
      return { code, stdout, stderr, json, files: files.map(({ name }) => name) };
    },
  );
  return { child, place, ended };
}

/** A model's script yields a response body, and is resumed with the last message of the next request. */
type Script = Generator<object, any, any>;

function playing(script: Script) {
  return chatServer(({ messages }) => script.next(messages.at(-1)).value ?? saying('That is all.'));
}

function* call(tool: string, args: object): Script {
  return JSON.parse((yield calling(toolCall(tool, args))).content);
}

function* submission(handoff: any): Script {
  const { handoffSha256, role, candidateKind, outputs, inputs } = handoff;
  const brief = yield* call('read', { handoffSha256, path: 'qiongli:brief' });
  const claims = [{ text: 'What was asked.', evidenceId: brief.evidenceId, quote: brief.text.split('. ')[0] }];
  if (candidateKind !== 'files') return { handoffSha256, role, summary: 'Reviewed.', claims, verdict: 'pass' };
  const file = outputs[0].endsWith('/') ? `${outputs[0]}draft.md` : outputs[0];
  if (inputs.includes(file)) yield* call('read', { handoffSha256, path: file });
  return { handoffSha256, role, summary: 'Drafted.', claims, files: [{ path: file, content: 'A draft.\n' }] };
}

function* diligent(tasks: string[], brief: string): Script {
  const { runId } = yield* call('start', { tasks, mode: 'duo', brief });
  for (;;) {
    const { handoffs, waitingFor } = yield* call('next', { runId });
    if (handoffs[0]) yield* call('submit', yield* submission(handoffs[0]));
    else if (waitingFor[0]?.state === 'awaiting-approval')
      yield* call('apply', { runId, taskId: waitingFor[0].taskId });
    else return yield saying('Done.');
  }
}

function* fumbling(): Script {
  yield completion({ tool_calls: [toolCall('status', {})] }, 'length');
  yield saying(`The key is ${canary}`);
  yield* call('shell', { command: 'true' });
  const { runId } = yield* call('start', { tasks: ['A1'], mode: 'solo', brief: question.request });
  const { handoffs } = yield* call('next', { runId });
  const good = yield* submission(handoffs[0]);
  yield* call('submit', { ...good, approve: true });
  yield* call('submit', { ...good, claims: [{ ...good.claims[0], quote: 'Words that the brief never held.' }] });
  yield* call('submit', { ...good, files: [{ path: '../outside.md', content: 'Out.' }] });
  yield* call('submit', good);
  yield saying('Shall I apply it?');
  yield* call('apply', { runId, taskId: 'A1' });
}

test('a model that recovers from its mistakes completes a workflow, and each mistake is reported', async () => {
  const before = snapshot(fixture);
  const { baseUrl, requests } = await playing(fumbling());
  const { place, ended } = launch(['--base-url', baseUrl, '--workflow', question.name, '--price', '3', '--json']);
  const { code, json, files } = await ended;
  const [result] = json.workflows;
  expect(result).toEqual({
    workflow: question.name,
    completed: true,
    endedBy: 'model',
    turns: 13,
    nudges: 1,
    toolCalls: { start: 1, next: 1, read: 1, submit: 3, apply: 1 },
    refusedSubmissions: { 'arguments-not-admitted': 1, 'quote-not-found': 1, 'path-outside': 1 },
    otherRefusals: { 'tool-not-admitted': 1 },
    malformedReplies: { truncated: 1, 'key-echoed': 1 },
    usage: {
      settled: { tokens: 13 * 42, ms: expect.any(Number), microCost: 13 * 42 * 3 },
      held: { tokens: 0, ms: 0, microCost: 0 },
    },
    folder: expect.stringContaining(place.env.TMPDIR),
  });
  expect(code).toBe(0);
  expect(fs.readFileSync(path.join(result.folder, 'project/framing/research_question.md'), 'utf8')).toBe('A draft.\n');
  expect(files).toEqual(expect.arrayContaining(['ledger.db', 'transcript.jsonl', 'result.json', 'qiongli.db']));
  expect([snapshot(fixture), snapshot(place.project), snapshot(place.home)]).toEqual([before, {}, {}]);
  expect(fs.existsSync(place.data)).toBe(false);

  const { tools } = await (await sidecar(scratch())).client.listTools();
  const skill = skillPrompts.find(({ name }) => name === question.skill)!;
  for (const { url, headers, body } of requests) {
    expect([url, headers.authorization]).toEqual(['/v1/chat/completions', `Bearer ${canary}`]);
    expect(JSON.stringify([body, { ...headers, authorization: '' }])).not.toContain(canary);
    expect(body.messages[0]).toEqual({ role: 'system', content: skill.body });
    expect(body.tools.map((tool: any) => tool.function)).toEqual(
      tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })),
    );
  }
});

test('every workflow can be completed', async () => {
  function* all(): Script {
    for (const { tasks, request } of workflows) yield* diligent(tasks, request);
  }
  const { baseUrl, requests } = await playing(all());
  const { code, stdout } = await launch(['--base-url', baseUrl]).ended;
  expect(stdout).toContain(`Used ${requests.length * 42} tokens`);
  expect(stdout).toContain(`scripted completed ${workflows.length} of ${workflows.length} workflows.`);
  expect(stdout).toMatch(/tool calls +start 1, next \d+/);
  expect(code).toBe(0);
});

test.each([
  ['only says that it is done', () => saying('All applied.'), { endedBy: 'model', turns: 3, nudges: 2 }],
  ['goes round in circles', () => calling(toolCall('status', {})), { endedBy: 'turn-limit', toolCalls: { status: 5 } }],
  ['is always cut off', () => completion({}, 'length'), { endedBy: 'malformed-replies', turns: 3 }],
])('a model that %s has not completed', async (_, answer, outcome) => {
  const { baseUrl } = await chatServer(answer);
  const { code, json } = await launch([
    '--base-url',
    baseUrl,
    '--workflow',
    question.name,
    '--max-turns',
    '5',
    '--json',
  ]).ended;
  expect([code, json.workflows]).toMatchObject([1, [{ completed: false, ...outcome }]]);
});

test('a server that refuses the key, quoting it, is asked only once', async () => {
  const { baseUrl, requests } = await chatServer(() => Response.json({ error: { message: canary } }, { status: 401 }));
  const { code, json } = await launch(['--base-url', baseUrl, '--json']).ended;
  expect(json.workflows).toMatchObject([{ error: { code: 'model-refused' }, usage: { held: { ms: 180_000 } } }]);
  expect([code, requests.length, json.notRun.length]).toEqual([1, 1, workflows.length - 1]);
});

test('a second evaluation in the same folder continues its budget', async () => {
  const { baseUrl, requests } = await chatServer(() => ({ ...saying('Hello.'), usage: null }));
  const args = [
    '--base-url',
    baseUrl,
    '--workflow',
    question.name,
    '--out',
    scratch().data,
    '--no-retry',
    '--max-minutes',
    '3',
  ];
  expect((await launch(args).ended).stdout).toMatch(/held, usage unknown +\d+ tokens, 180.0 s/);
  expect((await launch(args).ended).stdout).toContain('budget-exhausted');
  expect(requests).toHaveLength(1);
});

test('the sidecar never gets the key, and an interruption is reported with its hold', async () => {
  const asked = Promise.withResolvers<void>();
  const { baseUrl } = await chatServer(() => new Promise(() => asked.resolve()));
  const { child, ended } = launch(['--base-url', baseUrl, '--key-env', 'OTHER_KEY', '--json'], { OTHER_KEY: canary });
  await asked.promise;
  const pid = fs.readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').trim();
  const environment = fs.readFileSync(`/proc/${pid}/environ`, 'utf8');
  expect(environment).toContain('QIONGLI_HOME=');
  expect(environment).not.toContain(canary);
  child.kill('SIGINT');
  const { code, json } = await ended;
  expect(json.workflows).toMatchObject([{ error: { code: 'interrupted' }, usage: { held: { ms: 180_000 } } }]);
  expect([code, json.notRun]).toEqual([1, workflows.slice(1).map(({ name }) => name)]);
});

test('it does not start without a key, a named server or sound options', async () => {
  const { baseUrl, requests } = await chatServer(() => saying('Hello.'));
  const keyless = await launch(['--base-url', baseUrl, '--json'], { OPENAI_API_KEY: canary }).ended;
  expect(keyless).toMatchObject({ code: 1, json: { error: { code: 'model_unavailable' } }, files: [] });
  expect(await launch([]).ended).toMatchObject({ code: 2, stderr: expect.stringContaining('--base-url') });
  const mistakes = ['--price', '-1', '--key-env', canary, '--max-cost', 'ten', '--out', import.meta.filename];
  const { code, stderr } = await launch(['--base-url', baseUrl, ...mistakes]).ended;
  expect([code, stderr.match(/--[\w-]+/g)]).toEqual([2, ['--price', '--key-env', '--max-cost', '--out']]);
  expect(requests).toEqual([]);
});
