// An ordinary MCP client of the built `qiongli mcp`, in a home and a project of its own.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Tool } from './adapter.ts';
import type { Action } from './admission.ts';
import { answerForm } from './approval.ts';

const repository = path.join(import.meta.dirname, '../..');
export const executable = path.join(repository, 'dist/bin', process.platform === 'win32' ? 'qiongli.exe' : 'qiongli');

const Status = z.object({
  // A new data folder knows one project: the folder that the sidecar was started in.
  projects: z.tuple([z.object({ projectId: z.string(), here: z.literal(true) })]),
  runs: z.array(z.object({ tasks: z.array(z.object({ taskId: z.string(), state: z.string() })) })),
});
const Refusal = z.object({ error: z.object({ code: z.string() }) });
const Prompt = z.object({ messages: z.tuple([z.object({ content: z.object({ text: z.string() }) })]) });

export interface Sidecar extends AsyncDisposable {
  tools: Tool[];
  skillText(name: string): Promise<string>;
  run(action: Action): Promise<{ text: string; refusal?: string }>;
  appliedTasks(): Promise<string[]>;
}

async function statusOf(client: Client): Promise<z.infer<typeof Status>> {
  return Status.parse((await client.callTool({ name: 'status', arguments: {} })).structuredContent);
}

function sidecarOf(client: Client, tools: Tool[]): Sidecar {
  return {
    tools,
    async skillText(name) {
      return Prompt.parse(await client.getPrompt({ name })).messages[0].content.text;
    },
    async run(action) {
      const { structuredContent, isError } = await client.callTool(action);
      const text = JSON.stringify(structuredContent);
      return isError ? { text, refusal: Refusal.parse(structuredContent).error.code } : { text };
    },
    async appliedTasks() {
      const { runs } = await statusOf(client);
      return runs.flatMap(({ tasks }) => tasks.filter(({ state }) => state === 'applied').map(({ taskId }) => taskId));
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** `folder` is the real path of a new folder. It gets a copy of the fixture project, and the sidecar's home and data. */
export async function startSidecar(folder: string): Promise<Sidecar> {
  const home = path.join(folder, 'home');
  const project = path.join(folder, 'project');
  fs.mkdirSync(home);
  fs.cpSync(path.join(import.meta.dirname, 'project'), project, { recursive: true });
  // To this the SDK adds only a fixed list, such as USER and TERM, so the model's key stays behind.
  const env = { HOME: home, USERPROFILE: home, QIONGLI_HOME: path.join(folder, 'data'), PATH: '' };
  const client = new Client(
    { name: 'qiongli-model-harness', version: '1' },
    { capabilities: { elicitation: { form: {} } } },
  );
  await client.connect(new StdioClientTransport({ command: executable, args: ['mcp'], cwd: project, env }));
  try {
    const [{ projectId }] = (await statusOf(client)).projects;
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => answerForm({ projectId, folder: project }, params));
    return sidecarOf(client, (await client.listTools()).tools);
  } catch (error) {
    await client.close();
    throw error;
  }
}
