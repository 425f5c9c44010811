import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished } from 'vitest';
import { executable } from './executable.ts';
import type { Scratch } from './scratch.ts';

export const approving = () => ({ action: 'accept', content: { approve: true } });

interface Options {
  cwd?: string;
  env?: Record<string, string>;
  /** What starts the sidecar; `mcp` is appended. */
  command?: string[];
  /** Answers approval forms. Without it the client offers no forms. */
  onForm?: (form: any) => any;
}

/** An MCP client of the built executable. Every result is held to the rules that all tools share. */
export async function sidecar(
  place: Scratch,
  { cwd = place.project, env, command = [executable], onForm }: Options = {},
) {
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: onForm ? { elicitation: { form: {} } } : {} },
  );
  if (onForm) client.setRequestHandler(ElicitRequestSchema, ({ params }) => onForm(params));
  const transport = new StdioClientTransport({
    command: command[0]!,
    args: [...command.slice(1), 'mcp'],
    cwd,
    env: { ...place.env, PATH: '', ...env },
  });
  onTestFinished(() => client.close());
  await client.connect(transport);

  /** The result, or `{error}`. */
  async function attempt(name: string, args: object = {}): Promise<any> {
    const result: any = await client.callTool({ name, arguments: { ...args } }, undefined, { timeout: 280_000 });
    expect(Buffer.byteLength(JSON.stringify(result.structuredContent)), `size of ${name}`).toBeLessThan(16_000);
    expect(!!result.isError).toBe('error' in result.structuredContent);
    if (result.isError) {
      expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
      expect(result.structuredContent.error.fix).toMatch(/\w+ \w+/);
    }
    return result.structuredContent;
  }
  /** Fails the test on a refusal. */
  async function call(name: string, args: object = {}) {
    const result = await attempt(name, args);
    expect(result.error, `${name} was refused`).toBeUndefined();
    return result;
  }
  /** Fails the test unless refused. */
  async function refusal(name: string, args: object = {}) {
    const result = await attempt(name, args);
    expect(result).toHaveProperty('error');
    return result.error;
  }
  return { client, pid: transport.pid!, attempt, call, refusal };
}
export type Sidecar = Awaited<ReturnType<typeof sidecar>>;
