import type { IncomingHttpHeaders } from 'node:http';

/** Each run has a network of its own, so one fixed port serves them all. */
export const MODEL_PORT = 8737;

/** What a script can do as the model. Every step goes through the host, and yields only what the host showed. */
export interface Model {
  /** The body of this conversation's first request: the system prompt, the skill list and the prompt. */
  firstRequest: string;
  /** Calls a Qiongli tool. A refusal resolves too, with its `{error}`; a failure of the host's own rejects. */
  call(tool: string, args?: object): Promise<any>;
  /** Loads a skill the way this host's model does, and returns the text that arrived. */
  loadSkill(name: string): Promise<string>;
  /** Starts a native subagent, plays it with `script`, and waits for the host to report its end. */
  subagent<T>(agent: string, script: (child: Model) => Promise<T>, prompt?: string): Promise<T>;
}

export type StreamEvent = { type: string } & Record<string, unknown>;

export interface Conversation {
  /** The latest request's parsed body. */
  request: any;
  /** Answers the latest request and waits for the next one. */
  reply(events: StreamEvent[]): Promise<any>;
}

export interface HostOptions {
  /** The working folder, by default the scratch project. */
  cwd?: string;
  env?: Record<string, string>;
  args?: string[];
  /** A command to run the host under, such as `['/usr/bin/strace', '-f', '-o', file]`. */
  wrap?: string[];
  /** Answers Claude Code's elicitation forms. Without it, both hosts turn a form down unseen. */
  onElicitation?: (form: { message: string; requested_schema: any }) => object | Promise<object>;
  /** Qiongli comes from an exported repository bundle, not from a plugin. */
  fromRepository?: boolean;
  /** Codex offers tools as functions, as it does to a model that it does not know, and not in code mode. */
  directTools?: boolean;
  /** What Claude Code may use unasked; by default every Qiongli tool and skill. */
  allowedTools?: string;
}

/** One host's command line and model protocol. */
export interface Dialect {
  executable: string;
  env: Record<string, string>;
  args(prompt: string, options: HostOptions): string[];
  conversationId(headers: IncomingHttpHeaders): string;
  call(chat: Conversation, tool: string, args: object, options: HostOptions): Promise<any>;
  loadSkill(chat: Conversation, name: string, options: HostOptions): Promise<string>;
  subagent(chat: Conversation, agent: string, prompt: string, options: HostOptions): Promise<void>;
  finish(): StreamEvent[];
}

export function parseShown(tool: string, text: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`The host answered the call of ${tool} with: ${text}`);
  }
}
