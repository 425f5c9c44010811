import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { type Conversation, type Dialect, type HostOptions, MODEL_PORT, parseShown } from './dialect.ts';

const server = (options: HostOptions) => (options.fromRepository ? 'mcp__qiongli' : 'mcp__plugin_qiongli_qiongli');
const qualified = (name: string, options: HostOptions) =>
  options.fromRepository ? `qiongli-${name}` : `qiongli:${name}`;

function message(block: object, delta: object, stop_reason: string) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const start = {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [],
    usage,
  };
  return [
    { type: 'message_start', message: start },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

function texts(content: any): string[] {
  if (typeof content === 'string') return [content];
  return content.flatMap((block: any) => block.text ?? texts(block.content ?? []));
}

/** The tool's result, and all the text that came with it. */
async function callTool(chat: Conversation, name: string, input: object) {
  const id = `toolu_${randomUUID().replaceAll('-', '')}`;
  const delta = { type: 'input_json_delta', partial_json: JSON.stringify(input) };
  const { messages } = await chat.reply(message({ type: 'tool_use', id, name, input: {} }, delta, 'tool_use'));
  const added = messages.slice(messages.findLastIndex((each: any) => each.role === 'assistant') + 1);
  const result = added.flatMap((each: any) => each.content).find((block: any) => block.tool_use_id === id);
  // Claude Code adds a line that says where it saved an image.
  const text = texts(result.content).find((each) => !each.startsWith('[Image: ')) ?? '';
  return { failed: Boolean(result.is_error), text, all: texts(added).join('\n') };
}

async function mustCall(chat: Conversation, name: string, input: object) {
  const { failed, all } = await callTool(chat, name, input);
  if (failed) throw new Error(`Claude Code refused ${name}: ${all}`);
  return all;
}

export const claudeCode: Dialect = {
  executable: path.join(
    import.meta.dirname,
    `../../../node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}`,
    process.platform === 'win32' ? 'claude.exe' : 'claude',
  ),
  env: {
    ANTHROPIC_API_KEY: 'dummy-key',
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${MODEL_PORT}`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '60000',
  },
  args: (prompt, options) => [
    '-p',
    ...(options.onElicitation ? ['--input-format', 'stream-json'] : [prompt]),
    '--output-format=stream-json',
    '--verbose',
    '--permission-mode=dontAsk',
    `--allowedTools=${options.allowedTools ?? `${server(options)}__*,Skill`}`,
  ],
  conversationId: (headers) => String(headers['x-claude-code-agent-id'] ?? 'main'),
  async call(chat, tool, args, options) {
    const name = `${server(options)}__${tool}`;
    // A real model sees only a deferred tool's name, and has to fetch its schema first.
    const offered = (wanted: string) => chat.request.tools.some((each: any) => each.name === wanted);
    if (!offered(name) && offered('ToolSearch')) await mustCall(chat, 'ToolSearch', { query: `select:${name}` });
    const { text } = await callTool(chat, name, args);
    return parseShown(tool, text.replace(/\s*<system-reminder>[^]*<\/system-reminder>\s*$/, ''));
  },
  loadSkill: (chat, name, options) => mustCall(chat, 'Skill', { skill: qualified(name, options) }),
  async subagent(chat, agent, prompt, options) {
    const subagent_type = qualified(agent, options);
    await mustCall(chat, 'Agent', { subagent_type, description: agent, prompt, run_in_background: false });
  },
  finish: () => message({ type: 'text', text: '' }, { type: 'text_delta', text: 'Done.' }, 'end_turn'),
};
