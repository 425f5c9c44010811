// Chat Completions bodies, and a loopback server that plays a model with them.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { ModelAdapter, type ModelRequest, type ModelSettings, type Transport } from '../model-harness/adapter.ts';

export const canary = 'sk-canary-7f3a9c41d2e85b60';

export function completion(message: object, finish: string | null = 'stop', rest: object = {}) {
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1767225600,
    model: 'scripted',
    choices: [{ index: 0, message: { role: 'assistant', content: null, ...message }, finish_reason: finish }],
    usage: { prompt_tokens: 30, completion_tokens: 12, total_tokens: 42 },
    ...rest,
  };
}

/** Arguments given as a string are sent as they are. */
export function toolCall(name: string, args: object | string, id = 'call_1') {
  return {
    id,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  };
}

export const calling = (...calls: object[]) => completion({ tool_calls: calls }, 'tool_calls');
export const saying = (content: string) => completion({ content });

export const request: ModelRequest = {
  system: 'Follow the handoff. 请遵循。',
  conversation: [{ role: 'user', text: 'Begin.' }],
  tools: [{ name: 'status', description: 'Lists runs.', inputSchema: { type: 'object' } }],
};

export const settings: ModelSettings = {
  baseUrl: 'http://127.0.0.1/v1',
  model: 'scripted',
  keyEnv: 'MODEL_KEY',
  maxOutputTokens: 100,
  outputLimitField: 'max_tokens',
  timeoutMs: 30_000,
};

/** An adapter whose transport replays bodies, responses or functions in turn, and opens no connection. */
export function replaying(answers: (object | Transport)[], changes: Partial<ModelSettings> = {}) {
  const sent: { url: string; init: RequestInit }[] = [];
  const env: Record<string, string> = { MODEL_KEY: canary };
  const adapter = new ModelAdapter({ ...settings, ...changes }, env, async (url, init) => {
    const answer = answers[sent.push({ url, init }) - 1];
    if (typeof answer === 'function') return answer(url, init);
    return answer instanceof Response ? answer : Response.json(answer);
  });
  return { adapter, sent, env };
}

/** Answers each request with what `script` returns. Closed when the test ends. */
export async function chatServer(script: (body: any) => object | Promise<object>) {
  const requests: { url?: string; headers: http.IncomingHttpHeaders; body: any }[] = [];
  const server = http.createServer((incoming, outgoing) => {
    void json(incoming)
      .then(async (body) => {
        requests.push({ url: incoming.url, headers: incoming.headers, body });
        const answer = await script(body);
        const response = answer instanceof Response ? answer : Response.json(answer);
        outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
      })
      .catch((error) => {
        // Or the client would wait out its deadline before the test could fail.
        outgoing.destroy();
        throw error;
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}
