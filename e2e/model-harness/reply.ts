// Reads a Chat Completions response body. Nothing in it is trusted.
import { z } from 'zod';

export const MAX_ARGUMENT_BYTES = 64 * 1024;
export const MAX_CALLS_PER_REPLY = 32;
const MAX_ARGUMENT_DEPTH = 32;

/** A tool call that the model asks for. It may run only after `admitModelAction`. */
export interface Proposal {
  id: string;
  name: string;
  arguments: unknown;
}

export type MalformedReason =
  | 'response-too-large'
  | 'not-json'
  | 'wrong-shape'
  | 'truncated'
  | 'filtered'
  | 'ambiguous'
  | 'empty'
  | 'no-tools-offered'
  | 'too-many-calls'
  | 'arguments-too-large'
  | 'arguments-not-json'
  | 'key-echoed';

export type Reply =
  | { kind: 'tool-calls'; calls: Proposal[]; text: string }
  | { kind: 'text'; text: string }
  | { kind: 'malformed'; reason: MalformedReason };

const Usage = z
  .object({
    // No request is empty, so zero means that the server does not count.
    prompt_tokens: z.int().positive(),
    completion_tokens: z.int().nonnegative(),
    // Some servers count reasoning tokens only here.
    total_tokens: z.int().nullish(),
  })
  .transform(({ prompt_tokens: input, completion_tokens: output, total_tokens: total }) => ({
    input,
    output,
    total: total ?? input + output,
  }))
  .refine(({ input, output, total }) => total >= input + output);

export interface Completion {
  reply: Reply;
  usage: z.infer<typeof Usage> | null;
}

const Call = z.object({
  id: z.string().min(1).max(256),
  type: z.literal('function'),
  function: z.object({ name: z.string().min(1).max(64), arguments: z.string() }),
});
const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    role: z.literal('assistant'),
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(Call).nullish(),
    function_call: z.unknown().optional(),
  }),
});
const WithChoices = z.object({ choices: z.array(Choice) });
const WithUsage = z.object({ usage: Usage });
const Identifier = z
  .string()
  .regex(/^[a-z_]{1,40}$/)
  .catch('');
const WithError = z.object({ error: z.object({ code: Identifier, param: Identifier }) });

export function malformedReply(reason: MalformedReason): Reply {
  return { kind: 'malformed', reason };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A model that repeats one bracket writes valid JSON too deep to be serialised again. */
function isDeeper(value: unknown, levels: number): boolean {
  return value instanceof Object && (levels === 0 || Object.values(value).some((inner) => isDeeper(inner, levels - 1)));
}

/** One bad call spoils the reply: running the others would carry out part of the model's plan. */
function readCalls(calls: z.infer<typeof Call>[], text: string): Reply {
  if (calls.length > MAX_CALLS_PER_REPLY) return malformedReply('too-many-calls');
  if (new Set(calls.map(({ id }) => id)).size < calls.length) return malformedReply('ambiguous');
  if (calls.some((call) => Buffer.byteLength(call.function.arguments) > MAX_ARGUMENT_BYTES)) {
    return malformedReply('arguments-too-large');
  }
  const proposals = calls.map(({ id, function: call }) => ({
    id,
    name: call.name,
    arguments: parseJson(call.arguments),
  }));
  if (proposals.some((proposal) => proposal.arguments === undefined)) return malformedReply('arguments-not-json');
  if (proposals.some((proposal) => isDeeper(proposal.arguments, MAX_ARGUMENT_DEPTH)))
    return malformedReply('arguments-too-large');
  return { kind: 'tool-calls', calls: proposals, text };
}

function readReply(body: unknown, toolsOffered: boolean): Reply {
  if (body === undefined) return malformedReply('not-json');
  const [choice, ...others] = WithChoices.safeParse(body).data?.choices ?? [];
  if (!choice) return malformedReply('wrong-shape');
  if (others.length > 0) return malformedReply('ambiguous');
  const { finish_reason: finish, message } = choice;
  if (finish === 'length') return malformedReply('truncated');
  if (finish === 'content_filter' || message.refusal) return malformedReply('filtered');
  if ((finish !== 'stop' && finish !== 'tool_calls') || message.function_call) return malformedReply('ambiguous');
  const text = message.content ?? '';
  if (message.tool_calls?.length) {
    return toolsOffered ? readCalls(message.tool_calls, text) : malformedReply('no-tools-offered');
  }
  if (finish === 'tool_calls') return malformedReply('ambiguous');
  return text.trim() ? { kind: 'text', text } : malformedReply('empty');
}

/** Usage is read apart from the reply, because a malformed reply is billed too. */
export function readCompletion(text: string, toolsOffered: boolean): Completion {
  const body = parseJson(text);
  return { reply: readReply(body, toolsOffered), usage: WithUsage.safeParse(body).data?.usage ?? null };
}

/** The identifiers in an error body, such as `model_not_found`. Its prose is left out: servers quote keys there. */
export function errorIdentifiers(text: string): string[] {
  return Object.values(WithError.safeParse(parseJson(text)).data?.error ?? {}).filter(Boolean);
}
