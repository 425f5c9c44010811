import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { type Conversation, type Dialect, MODEL_PORT, parseShown } from './dialect.ts';

// Given on the command line, so that a run leaves config.toml to the code under test.
const SETTINGS = [
  'model_provider="scripted"',
  `model_providers.scripted={name="scripted",base_url="http://127.0.0.1:${MODEL_PORT}/v1",wire_api="responses",env_key="SCRIPTED_API_KEY",request_max_retries=0,stream_max_retries=0}`,
  'approval_policy="never"',
  'sandbox_mode="read-only"',
  'analytics.enabled=false',
];

function response(item: object) {
  const id = randomUUID();
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage: { input_tokens: 0, output_tokens: 0, total_tokens: 0 } } },
  ];
}

async function callTool(chat: Conversation, item: object): Promise<string> {
  const call_id = `call_${randomUUID()}`;
  const { input } = await chat.reply(response({ ...item, call_id }));
  const { output } = input.findLast((each: any) => each.call_id === call_id);
  return typeof output === 'string' ? output : output.map((part: any) => part.text).join('');
}

function collaborate(chat: Conversation, name: string, args: object) {
  return callTool(chat, { type: 'function_call', namespace: 'collaboration', name, arguments: JSON.stringify(args) });
}

/** Empty while Codex does not offer the tool. */
async function callDirectly(chat: Conversation, name: string, args: object): Promise<string> {
  const call = { type: 'function_call', namespace: 'mcp__qiongli', name, arguments: JSON.stringify(args) };
  return /Output:\s*([^]*)/.exec(await callTool(chat, call))?.[1] ?? '';
}

/** Runs JavaScript in code mode and returns what it printed. */
async function exec(chat: Conversation, code: string): Promise<string> {
  const input = `// @exec: {"yield_time_ms": 120000}\n${code}`;
  const output = await callTool(chat, { type: 'custom_tool_call', name: 'exec', input });
  if (!output.startsWith('Script completed')) throw new Error(`Codex could not run the script: ${output}`);
  return output.slice(output.indexOf('Output:\n') + 'Output:\n'.length);
}

const processor = process.arch === 'x64' ? 'x86_64' : 'aarch64';

export const codex: Dialect = {
  executable: path.join(
    import.meta.dirname,
    `../../../node_modules/@openai/codex-${process.platform}-${process.arch}/vendor`,
    process.platform === 'win32'
      ? `${processor}-pc-windows-msvc/bin/codex.exe`
      : `${processor}-unknown-linux-musl/bin/codex`,
  ),
  env: { SCRIPTED_API_KEY: 'dummy-key' },
  args: (prompt, { directTools }) => [
    'exec',
    '--json',
    '--skip-git-repo-check',
    ...(directTools ? ['--model', 'unknown'] : []),
    ...SETTINGS.flatMap((each) => ['-c', each]),
    prompt,
  ],
  conversationId: (headers) => String(headers['thread-id']),
  async call(chat, tool, args, { directTools }) {
    const name = `mcp__qiongli__${tool}`;
    // Codex waits only a second for a server before its first request; on a busy machine the tools arrive later.
    for (let tries = 0; tries < 40; tries++) {
      const shown = directTools
        ? await callDirectly(chat, tool, args)
        : await exec(
            chat,
            `if (ALL_TOOLS.some((tool) => tool.name === "${name}")) {
          const result = await tools.${name}(JSON.parse(${JSON.stringify(JSON.stringify(args))}));
          text(result.structuredContent ?? result.content.map((part) => part.text).join(""));
          if (result.content[1]?.type === "image") image(result.content[1]);
        }`,
          );
      if (shown) return parseShown(tool, shown);
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
    throw new Error(`Codex does not offer ${name}.`);
  },
  async loadSkill(chat, name, { fromRepository }) {
    // Codex lists each skill as a path under a numbered root, and its model reads that file.
    const listing = JSON.stringify(chat.request);
    const [, root, rest] =
      new RegExp(`- qiongli${fromRepository ? '-' : ':'}${name}:[^(]*\\(file: (r\\d+)/([^)]+)\\)`).exec(listing) ?? [];
    const folder = new RegExp(`\`${root}\` = \`([^\`]+)\``).exec(listing)?.[1];
    if (!folder) throw new Error(`Codex does not list the skill ${name}.`);
    const command = { cmd: `/bin/cat '${folder}/${rest}'`, login: false };
    return exec(chat, `text((await tools.exec_command(${JSON.stringify(command)})).output)`);
  },
  async subagent(chat, agent, prompt) {
    const task_name = `${agent}_${randomUUID().slice(0, 8)}`.replaceAll('-', '_');
    const spawned = await collaborate(chat, 'spawn_agent', { task_name, message: prompt, fork_turns: 'none' });
    if (!spawned.includes(task_name)) throw new Error(`Codex refused spawn_agent: ${spawned}`);
    const hasAnswered = () => chat.request.input.some((item: any) => item.author?.endsWith(task_name));
    while (!hasAnswered()) await collaborate(chat, 'wait_agent', { timeout_ms: 30_000 });
  },
  finish: () =>
    response({ type: 'message', role: 'assistant', id: 'done', content: [{ type: 'output_text', text: 'Done.' }] }),
};
