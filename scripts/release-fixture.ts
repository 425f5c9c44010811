// Makes e2e/compatibility/first-release/ with the first release's own executable: what it stored, and what it offered.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { listCommandNames, listDocumentedCodes } from '../e2e/compatibility/interface.ts';
import { codex } from '../e2e/rig/hosts/codex.ts';
import { RELEASE_COMMIT, releasedExecutable } from '../e2e/rig/release.ts';
import { repository } from './bundle.ts';

const FINDING = 'Students who slept after studying recalled 21% more words than those who stayed awake.';
const SOURCE = 'sources/sleep study.md';

const output = path.join(repository, 'e2e/compatibility/first-release');
const executable = releasedExecutable();
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-first-release-')));
const project = path.join(root, 'my paper 论文');
const env = { HOME: path.join(root, 'home'), QIONGLI_HOME: path.join(root, 'data'), PATH: path.join(root, 'bin') };

function writeFile(file: string, text: string, mode?: number): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode });
}

function installInBothHosts(): void {
  const isolate = path.join(repository, 'e2e/rig/hosts/isolate.sh');
  writeFile(path.join(env.PATH, 'codex'), `#!/bin/sh\nexec '${isolate}' '${codex.executable}' "$@"\n`, 0o755);
  writeFile(path.join(env.HOME, '.codex/config.toml'), '# My own settings\nfile_opener = "none"\n');
  writeFile(path.join(env.HOME, '.claude/settings.json'), '{ "theme": "dark" }\n');
  execFileSync(executable, ['install', 'codex', 'claude-code', '--yes', '--activate'], { cwd: project, env });
  execFileSync(executable, ['project', 'add'], { cwd: project, env });
}

const Handoff = z.object({ handoffSha256: z.string(), role: z.string(), outputs: z.array(z.string()) });
const Answer = z.object({ runId: z.string(), evidenceId: z.string(), handoffs: z.array(Handoff) }).partial();

const client = new Client({ name: 'fixture', version: '1' }, { capabilities: { elicitation: { form: {} } } });
client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { approve: true } }));

async function call(name: string, args: Record<string, unknown>): Promise<z.infer<typeof Answer>> {
  const { isError, structuredContent } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(JSON.stringify(structuredContent));
  return Answer.parse(structuredContent);
}

/** Takes the next handoff and reads the source with it. Returns the arguments for `submit`. */
async function prepareSubmission(runId: string): Promise<Record<string, unknown>> {
  const { handoffSha256, role, outputs } = (await call('next', { runId })).handoffs![0]!;
  const { evidenceId } = await call('read', { handoffSha256, path: SOURCE });
  const files = [{ path: outputs[0], content: `The first release’s ${outputs[0]}：睡眠与记忆。\n` }];
  const claims = [{ text: 'Sleep after study helps recall.', evidenceId, quote: FINDING }];
  const work = role === 'reviewer' ? { verdict: 'pass' } : { files };
  return { handoffSha256, role, summary: `The ${role}'s work.`, claims, ...work };
}

async function playRun(taskId: string, steps: ('submit' | 'apply')[]): Promise<string> {
  const runId = (await call('start', { tasks: [taskId], mode: 'duo', brief: 'I study sleep and memory.' })).runId!;
  for (const step of steps) await call(step, step === 'apply' ? { runId, taskId } : await prepareSubmission(runId));
  return runId;
}

function readReleased(file: string): string {
  return execFileSync('git', ['show', `${RELEASE_COMMIT}:${file}`], { cwd: repository, encoding: 'utf8' });
}

/** The codes of refusals that are worded where they are thrown, and so are in no table. */
function listInlineCodes(): string[] {
  const files = execFileSync('git', ['grep', '-l', 'new QiongliError', RELEASE_COMMIT, '--', 'src-*', ':!*.test.ts'], {
    cwd: repository,
    encoding: 'utf8',
  });
  const sources = files.match(/(?<=:).+/g)!.map(readReleased);
  return sources.join('\n').match(/(?<=new QiongliError\(\s*')[a-z-]+|(?<=refus(?:e|al)\(\s*')\w+(?:-\w+)+/g)!;
}

function writeJson(name: string, value: unknown): void {
  writeFile(path.join(output, name), `${JSON.stringify(value, null, 2)}\n`);
}

writeFile(path.join(project, SOURCE), `# A made-up study\n\nForty students took part. ${FINDING}\n`);
installInBothHosts();
const entry = path.join(env.HOME, '.claude/skills/qiongli/.mcp.json');
const server = JSON.parse(fs.readFileSync(entry, 'utf8')).mcpServers.qiongli;
await client.connect(new StdioClientTransport({ ...server, cwd: project, env: { ...env, ...server.env } }));
const runs = {
  applied: await playRun('A1', ['submit', 'submit', 'apply']),
  // The protocol is applied, and one of the two workers on the search strings has answered.
  midway: await playRun('B1', ['submit', 'submit', 'apply', 'submit']),
  inReview: await playRun('A2', ['submit']),
  awaitingApproval: await playRun('A3', ['submit', 'submit']),
};
const unsentSubmission = await prepareSubmission(runs.midway);
const tools = (await client.listTools()).tools.map(({ name, inputSchema }) => ({ name, inputSchema }));
await client.close();

const documentedCodes = listDocumentedCodes(readReleased('docs/troubleshooting.md'));
const inlineCodes = [...new Set(listInlineCodes()).difference(new Set(documentedCodes))].sort();
writeJson('interface.json', { tools, commands: listCommandNames(executable), documentedCodes, inlineCodes });
writeJson('stored.json', { root, runs, unsentSubmission });
const leftOut = ['data/runtime/*/qiongli', 'home/.codex/tmp'].map((pattern) => `--exclude=${pattern}`);
const archive = path.join(output, 'stored.tar.gz');
execFileSync('tar', ['-czf', archive, '--numeric-owner', ...leftOut, 'data', 'home', path.basename(project)], {
  cwd: root,
});
fs.rmSync(root, { recursive: true });
