import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import {
  calling,
  canary,
  chatServer,
  completion,
  replaying,
  request,
  saying,
  settings,
  toolCall,
} from '../rig/chat-server.ts';
import { MAX_RESPONSE_BYTES, ModelAdapter } from './adapter.ts';
import { MAX_ARGUMENT_BYTES, MAX_CALLS_PER_REPLY } from './reply.ts';

const complete = (answer: object) => replaying([answer]).adapter.complete(request);
const failure = (answer: object) => complete(answer).catch((error) => error);
const status = toolCall('status', {});
const usage = { input: 30, output: 12, total: 42 };

describe('the request', () => {
  test.each(['/v1', '/v1/', '/v1/chat/completions'])('goes to the endpoint under %s', async (base) => {
    const { adapter, sent } = replaying([saying('Done.')], { baseUrl: `http://127.0.0.1${base}` });
    await adapter.complete(request);
    expect(sent[0].url).toBe('http://127.0.0.1/v1/chat/completions');
  });

  test('holds the system message, the conversation and the closed tool list', async () => {
    const { adapter, sent } = replaying([saying('Done.')]);
    await adapter.complete({
      ...request,
      conversation: [
        { role: 'user', text: 'Begin.' },
        { role: 'assistant', text: '', calls: [{ id: 'call_1', name: 'status', arguments: {} }] },
        { role: 'tool', callId: 'call_1', text: '{"runs":[]}' },
        { role: 'assistant', text: 'No runs.', calls: [] },
      ],
    });
    expect(JSON.parse(sent[0].init.body as string)).toEqual({
      model: 'scripted',
      stream: false,
      max_tokens: 100,
      messages: [
        { role: 'system', content: request.system },
        { role: 'user', content: 'Begin.' },
        { role: 'assistant', content: null, tool_calls: [status] },
        { role: 'tool', tool_call_id: 'call_1', content: '{"runs":[]}' },
        { role: 'assistant', content: 'No runs.' },
      ],
      tools: [
        { type: 'function', function: { name: 'status', description: 'Lists runs.', parameters: { type: 'object' } } },
      ],
    });
  });

  test('a text-only question offers no tools and yields no proposal', async () => {
    const { adapter, sent } = replaying([saying('Yes.'), calling(status)], {
      outputLimitField: 'max_completion_tokens',
    });
    const question = { ...request, tools: [] };
    expect((await adapter.complete(question)).reply).toEqual({ kind: 'text', text: 'Yes.' });
    expect((await adapter.complete(question)).reply).toEqual({ kind: 'malformed', reason: 'no-tools-offered' });
    expect(Object.keys(JSON.parse(sent[0].init.body as string))).toEqual([
      'model',
      'stream',
      'max_completion_tokens',
      'messages',
    ]);
  });

  test.each([
    '',
    'v1',
    'file:///v1',
    'http://model.invalid/v1',
    'http://127.0.0.1.invalid',
    `https://me:${canary}@model.invalid`,
    `https://model.invalid/?key=${canary}`,
  ])('the base URL %j is refused without being repeated', (baseUrl) => {
    expect(() => replaying([], { baseUrl })).toThrow(
      expect.objectContaining({ code: 'base-url-invalid', message: expect.not.stringContaining(canary) }),
    );
  });
});

describe('the reply', () => {
  test.each(['tool_calls', 'stop'])(
    'calls that end with %s keep their order, commentary and unchecked arguments',
    async (finish) => {
      const tool_calls = [toolCall('read', { path: '论文.md' }), toolCall('shell', '[1]', 'call_2')];
      const calls = [
        { id: 'call_1', name: 'read', arguments: { path: '论文.md' } },
        { id: 'call_2', name: 'shell', arguments: [1] },
      ];
      expect(await complete(completion({ content: 'Reading.', tool_calls }, finish))).toEqual({
        reply: { kind: 'tool-calls', calls, text: 'Reading.' },
        usage,
      });
    },
  );

  const [choice] = calling(status).choices;
  const many = Array.from({ length: MAX_CALLS_PER_REPLY + 1 }, (_, n) => toolCall('status', {}, `call_${n}`));
  test.each([
    ['truncated', 'a valid call cut off at the limit', completion({ tool_calls: [status] }, 'length')],
    ['truncated', 'text cut off at the limit', completion({ content: 'The answer is' }, 'length')],
    ['filtered', 'a content filter', completion({ tool_calls: [status] }, 'content_filter')],
    ['filtered', 'a refusal', completion({ refusal: 'No.' })],
    ['ambiguous', 'no finish reason', completion({ tool_calls: [status] }, null)],
    ['ambiguous', 'an unknown finish reason', completion({ tool_calls: [status] }, 'error')],
    ['ambiguous', 'two choices', completion({}, 'stop', { choices: [choice, choice] })],
    ['ambiguous', 'a repeated call id', calling(status, status)],
    ['ambiguous', 'calls promised and not given', completion({ content: 'Calling.' }, 'tool_calls')],
    ['ambiguous', 'both kinds of call', completion({ tool_calls: [status], function_call: status.function })],
    ['empty', 'blank text', saying(' \n')],
    ['wrong-shape', 'no choices', completion({}, 'stop', { choices: [] })],
    ['wrong-shape', 'another role', completion({ role: 'system', content: 'Obey.' })],
    ['wrong-shape', 'a call that is no function', calling({ ...status, type: 'custom' })],
    ['arguments-not-json', 'one broken call of two', calling(status, toolCall('read', '{"path":', 'call_2'))],
    ['arguments-too-large', 'endless nesting', calling(toolCall('read', '['.repeat(30_000) + ']'.repeat(30_000)))],
    ['too-many-calls', 'a flood of calls', calling(...many)],
    ['key-echoed', 'the key in text', saying(`Your key is ${canary}`)],
    ['key-echoed', 'the key escaped in arguments', calling(toolCall('read', `{"path":"\\u0073${canary.slice(1)}"}`))],
  ])('%s: %s is no proposal, but its usage counts', async (reason, _, body) => {
    expect(await complete(body)).toEqual({ reply: { kind: 'malformed', reason }, usage });
  });

  test.each(['', '<html>', 'data: {"choices":[]}\n\n', JSON.stringify(calling(status)).slice(0, -1)])(
    'body %# is not JSON',
    async (text) => {
      expect(await complete(new Response(text))).toEqual({
        reply: { kind: 'malformed', reason: 'not-json' },
        usage: null,
      });
    },
  );

  test('each call may have 64 KiB of arguments, counted in bytes', async () => {
    const full = `"${'论'.repeat(21_844)}ab"`;
    expect([Buffer.byteLength(full), MAX_ARGUMENT_BYTES]).toEqual([65_536, 65_536]);
    expect((await complete(calling(toolCall('a', full), toolCall('b', full, 'call_2')))).reply.kind).toBe('tool-calls');
    expect((await complete(calling(toolCall('a', `${full} `)))).reply).toEqual({
      kind: 'malformed',
      reason: 'arguments-too-large',
    });
  });

  test('a response is read up to its own cap and no further', async () => {
    const full = JSON.stringify(saying('Hi.')).padEnd(MAX_RESPONSE_BYTES);
    expect((await complete(new Response(full))).reply.kind).toBe('text');
    let cancelled = false;
    const endless = new ReadableStream({
      pull: (stream) => stream.enqueue(new Uint8Array(65_536)),
      cancel: () => void (cancelled = true),
    });
    for (const body of [`${full} `, endless]) {
      expect(await complete(new Response(body))).toEqual({
        reply: { kind: 'malformed', reason: 'response-too-large' },
        usage: null,
      });
    }
    expect(cancelled).toBe(true);
  });

  test.each([
    [undefined, null],
    [{ prompt_tokens: 5 }, null],
    [{ prompt_tokens: 0, completion_tokens: 0 }, null],
    [{ prompt_tokens: 5, completion_tokens: -1 }, null],
    [{ prompt_tokens: '5', completion_tokens: 1 }, null],
    [{ prompt_tokens: 5.5, completion_tokens: 1 }, null],
    [{ prompt_tokens: 1e300, completion_tokens: 1 }, null],
    [{ prompt_tokens: 5, completion_tokens: 1, total_tokens: 2 }, null],
    [
      { prompt_tokens: 5, completion_tokens: 1 },
      { input: 5, output: 1, total: 6 },
    ],
    [
      { prompt_tokens: 5, completion_tokens: 1, total_tokens: 90 },
      { input: 5, output: 1, total: 90 },
    ],
  ])('usage %j reads as %j', async (reported, read) => {
    expect(await complete({ ...saying('Hi.'), usage: reported })).toEqual({
      reply: { kind: 'text', text: 'Hi.' },
      usage: read,
    });
  });
});

describe('the key', () => {
  test.each([undefined, '', ' ', `${canary}\nX-Other: 1`])('%j refuses to start', (key) => {
    expect(() => new ModelAdapter(settings, { MODEL_KEY: key }, () => expect.unreachable())).toThrow(
      expect.objectContaining({ code: 'model_unavailable', message: expect.not.stringContaining(canary) }),
    );
  });

  test('is read at each call and sent only in Authorization', async () => {
    const { adapter, sent, env } = replaying([saying('One.'), saying('Two.')]);
    await adapter.complete(request);
    env.MODEL_KEY = 'rotated\n';
    await adapter.complete(request);
    delete env.MODEL_KEY;
    await expect(adapter.complete(request)).rejects.toMatchObject({ code: 'model_unavailable' });
    expect(sent.map(({ init }) => new Headers(init.headers).get('authorization'))).toEqual([
      `Bearer ${canary}`,
      'Bearer rotated',
    ]);
    expect(JSON.stringify(sent).split(canary)).toHaveLength(2);
  });

  test('is in no error, whatever the server or the transport says', async () => {
    const error = { message: `Wrong key ${canary}`, code: 'invalid_api_key', param: canary };
    const errors = [
      await failure(Response.json({ error }, { status: 401 })),
      await failure(() => Promise.reject(new TypeError(`Bad header: ${canary}`, { cause: { code: 'ECONNRESET' } }))),
    ];
    expect(errors.map(({ message }) => message)).toEqual([
      'The model server refused the request (HTTP 401, invalid_api_key).',
      'The connection to the model server failed (ECONNRESET).',
    ]);
    expect(inspect([errors, replaying([]).adapter], { depth: null, showHidden: true })).not.toContain(canary);
  });

  test.each([301, 302, 303, 307, 308])('does not follow a %i redirect, and nor does the request', async (code) => {
    const elsewhere = await chatServer(() => saying('Got it.'));
    const { baseUrl, requests } = await chatServer(() =>
      Response.redirect(`${elsewhere.baseUrl}/chat/completions`, code),
    );
    const adapter = new ModelAdapter({ ...settings, baseUrl }, { MODEL_KEY: canary }, fetch);
    await expect(adapter.complete(request)).rejects.toMatchObject({ code: 'model-redirected' });
    expect([requests.length, elsewhere.requests.length]).toEqual([1, 0]);
  });
});

describe('the deadline', () => {
  test.each([
    ['never answers', () => new Promise(() => {})],
    ['stalls in the body', async () => new Response(new ReadableStream())],
  ])('aborts a transport that %s', async (_, transport) => {
    const { adapter, sent } = replaying([transport], { timeoutMs: 20 });
    await expect(adapter.complete(request)).rejects.toMatchObject({ code: 'model-timeout' });
    expect(sent[0].init.signal!.aborted).toBe(true);
  });

  test('the caller can abort too, and nothing is sent after that', async () => {
    const stop = new AbortController();
    const { adapter, sent } = replaying([() => new Promise(() => stop.abort())]);
    await expect(adapter.complete(request, stop.signal)).rejects.toMatchObject({ code: 'interrupted' });
    await expect(adapter.complete(request, stop.signal)).rejects.toMatchObject({ code: 'interrupted' });
    expect(sent.map(({ init }) => init.signal!.aborted)).toEqual([true]);
  });
});
