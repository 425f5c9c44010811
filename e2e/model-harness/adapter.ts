// Non-streaming OpenAI-compatible Chat Completions. Returns what the model proposes and runs none of it.
import { errnoOf } from '../../src-core/errors.ts';
import { harnessFault } from './faults.ts';
import { type Completion, errorIdentifiers, malformedReply, type Proposal, readCompletion } from './reply.ts';

export const MAX_RESPONSE_BYTES = 1024 * 1024;
/** Anything shorter is a stand-in for a server without keys, and would match ordinary words. */
const SHORTEST_SECRET = 8;

export interface Tool {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
}

/** No system role: the conversation cannot add to the fixed system message. */
export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; calls: Proposal[] }
  | { role: 'tool'; callId: string; text: string };

export interface ModelRequest {
  system: string;
  conversation: readonly Message[];
  /** Empty for a text-only question. */
  tools: readonly Tool[];
}

export type Transport = (url: string, init: RequestInit) => Promise<Response>;

export interface ModelSettings {
  baseUrl: string;
  model: string;
  keyEnv: string;
  maxOutputTokens: number;
  outputLimitField: 'max_tokens' | 'max_completion_tokens';
  timeoutMs: number;
}

function endpointOf(baseUrl: string): string {
  const url = URL.parse(baseUrl);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
  const isPrivate = url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback);
  if (!isPrivate || url.href !== url.origin + url.pathname) throw harnessFault('base-url-invalid');
  return `${url.href.replace(/(\/chat\/completions)?\/*$/, '')}/chat/completions`;
}

function wireMessage(message: Message): object {
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text };
  if (message.role === 'user' || message.calls.length === 0) return { role: message.role, content: message.text };
  const calls = message.calls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  }));
  return { role: 'assistant', content: message.text || null, tool_calls: calls };
}

/** Undefined past the cap, where it stops reading. */
async function readCappedText(response: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function containsKey(value: unknown, key: string): boolean {
  return key.length >= SHORTEST_SECRET && JSON.stringify(value).includes(JSON.stringify(key).slice(1, -1));
}

export class ModelAdapter {
  readonly #settings: ModelSettings;
  readonly #endpoint: string;
  readonly #env: Record<string, string | undefined>;
  readonly #transport: Transport;

  constructor(settings: ModelSettings, env: Record<string, string | undefined>, transport: Transport) {
    this.#settings = settings;
    this.#endpoint = endpointOf(settings.baseUrl);
    this.#env = env;
    this.#transport = transport;
    this.requireKey();
  }

  requireKey(): void {
    this.#key();
  }

  /** The most that one attempt can use, given that a token is at least one byte. */
  bound(request: ModelRequest): { tokens: number; ms: number } {
    const { maxOutputTokens, timeoutMs } = this.#settings;
    return { tokens: Buffer.byteLength(this.#body(request)) + maxOutputTokens, ms: timeoutMs };
  }

  /** One attempt. Throws unless the server answers 2xx before the deadline. */
  async complete(request: ModelRequest, signal?: AbortSignal): Promise<Completion> {
    const key = this.#key();
    const { status, text } = await this.#post(this.#body(request), key, signal);
    if (status >= 300 && status < 400) throw harnessFault('model-redirected', status);
    if (status >= 400) {
      const details = errorIdentifiers(text ?? '').filter((detail) => !containsKey(detail, key));
      const code = status === 429 || status >= 500 ? 'model-busy' : 'model-refused';
      throw harnessFault(code, [`HTTP ${status}`, ...details].join(', '));
    }
    if (text === undefined) return { reply: malformedReply('response-too-large'), usage: null };
    const { reply, usage } = readCompletion(text, request.tools.length > 0);
    return { reply: containsKey(reply, key) ? malformedReply('key-echoed') : reply, usage };
  }

  #key(): string {
    const key = this.#env[this.#settings.keyEnv]?.trim() ?? '';
    if (!/^[!-~]+$/.test(key)) throw harnessFault('model_unavailable', this.#settings.keyEnv);
    return key;
  }

  #body({ system, conversation, tools }: ModelRequest): string {
    const { model, maxOutputTokens, outputLimitField } = this.#settings;
    const functions = tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      function: { name, description, parameters: inputSchema },
    }));
    return JSON.stringify({
      model,
      stream: false,
      [outputLimitField]: maxOutputTokens,
      messages: [{ role: 'system', content: system }, ...conversation.map(wireMessage)],
      // Servers refuse an empty list.
      ...(functions.length > 0 && { tools: functions }),
    });
  }

  async #post(body: string, key: string, stop?: AbortSignal): Promise<{ status: number; text: string | undefined }> {
    const { timeoutMs } = this.#settings;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    const signal = AbortSignal.any(stop ? [deadline.signal, stop] : [deadline.signal]);
    const headers = { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' };
    try {
      signal.throwIfAborted();
      // Raced, so that the deadline holds even for a transport that ignores its signal.
      return await Promise.race([
        new Promise<never>((_, reject) => signal.addEventListener('abort', reject)),
        this.#transport(this.#endpoint, { method: 'POST', headers, body, redirect: 'manual', signal }).then(
          async (response) => ({ status: response.status, text: await readCappedText(response) }),
        ),
      ]);
    } catch (error) {
      if (stop?.aborted) throw harnessFault('interrupted');
      if (deadline.signal.aborted) throw harnessFault('model-timeout', timeoutMs);
      // Only the code: a transport's message can quote the request's headers.
      throw harnessFault('model-unreachable', errnoOf((error as Error).cause) ?? 'no error code');
    } finally {
      clearTimeout(timer);
    }
  }
}
