// A made-up paper with work at several stages, played through the real sidecar, for screenshots and the tour of screens.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { z } from 'zod';
import { executable } from './bench/measure.ts';
import { writePdf } from './bench/pdf-writer.ts';

const QUESTION = 'framing/research_question.md';
const FINDING = 'students who slept recalled 21% more word pairs than those who stayed awake';
const LIMIT = 'the benefit was no longer detectable after one week';
const draft = (question: string, scope: string): string =>
  `# Research question\n\n${question}\n\nWe compare a night of sleep with an equal time awake. ${scope}\n`;
const FILES = {
  [QUESTION]: draft('Does sleep improve memory?', 'Naps are out of scope.'),
  'references.bib': '@article{overnight, title = {A night of sleep}, file = {sources/overnight-study.pdf}}\n',
  'sources/overnight-study.pdf': await writePdf([
    'A night of sleep',
    `Forty undergraduates learned 60 word pairs. Twelve hours later,\n${FINDING}.\nTime of day was not controlled.`,
  ]),
  'sources/follow-up.md': `In a larger sample the overnight gain was smaller, and ${LIMIT}. Few participants kept sleep diaries.\n`,
};

const Answer = z
  .object({
    runId: z.string(),
    evidenceId: z.string(),
    handoffs: z.array(z.object({ handoffSha256: z.string(), role: z.string() })),
  })
  .partial();
type Call = (tool: string, args: Record<string, unknown>) => Promise<z.infer<typeof Answer>>;

async function withHostSession<Result>(
  cwd: string,
  env: Record<string, string>,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const client = new Client({ name: 'scene', version: '1' });
  await client.connect(new StdioClientTransport({ command: executable, args: ['mcp'], cwd, env }));
  return work(async (name, args) => {
    const { isError, structuredContent } = await client.callTool({ name, arguments: args });
    if (isError) throw new Error(JSON.stringify(structuredContent));
    return Answer.parse(structuredContent);
  }).finally(() => client.close());
}

async function submitWork(call: Call, runId: string, work: object): Promise<void> {
  const handoff = (await call('next', { runId })).handoffs![0]!;
  const read = async (file: string, page?: number): Promise<string | undefined> =>
    (await call('read', { handoffSha256: handoff.handoffSha256, path: file, page })).evidenceId;
  await read(QUESTION);
  const claims = [
    {
      text: 'Sleep helps recall on the next day.',
      evidenceId: await read('sources/overnight-study.pdf', 2),
      quote: FINDING,
    },
    { text: 'Whether the gain lasts is still open.', evidenceId: await read('sources/follow-up.md'), quote: LIMIT },
  ];
  await call('submit', { ...handoff, claims, ...work });
}

/** Leaves one draft awaiting approval and another run under way. Two hosts take part, unless `env` names one. */
export async function playScene(folder: string, env: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const runId = await withHostSession(folder, { QIONGLI_HOST: 'codex', ...env }, async (call) => {
    const started = await call('start', { tasks: ['A1'], mode: 'duo', brief: 'Sharpen my research question.' });
    const question = 'Does sleep after study improve undergraduates’ recall one week later?';
    await submitWork(call, started.runId!, {
      summary: 'Narrows the question to one population and to the delay on which the sources are least sure.',
      files: [{ path: QUESTION, content: draft(question, 'Naps and motor skills are out of scope.') }],
      conflicts: ['The two studies differ on the size of the overnight gain.'],
      gaps: ['No source measures recall beyond one week.'],
    });
    return started.runId!;
  });
  await withHostSession(folder, { QIONGLI_HOST: 'claude-code', ...env }, async (call) => {
    await submitWork(call, runId, {
      summary: 'A study could answer this, and both quotes bear it out.',
      verdict: 'pass',
    });
    await call('start', { tasks: ['B2', 'B4'], mode: 'duo', brief: 'Read my sources and draft the related work.' });
  });
}
