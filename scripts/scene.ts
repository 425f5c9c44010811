// A made-up paper with work at several stages, played through the real sidecar, for screenshots and the tour of screens.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { z } from 'zod';
import { executable } from './bench/measure.ts';
import { writePdf } from './bench/pdf-writer.ts';

const MANUSCRIPT = 'manuscript/manuscript.md';
const STUDY = 'sources/lin2020.pdf';
const FOLLOW_UP = 'sources/okafor2022.pdf';

const RESULTS_PAGE = `Journal of Invented Results, volume 12

3. Results

3.1 Learning before the interval

Both groups reached the learning criterion in a similar number of rounds, and neither reported more sleepiness
than the other at the start of the session. We therefore treat the groups as equal at encoding, and compare them
only on what they retained. Two participants who napped during the waking interval were replaced before any of
the recall data were scored. Their exclusion changes none of the results below.

3.2 Recall after twelve hours

Recall was scored by two raters who did not know the condition of any participant. After twelve hours, students
who slept recalled 21% more word pairs than those who stayed awake. The difference was of about the same size
for related and unrelated pairs, and did not depend on the order in which the lists had been learned. Errors were
mostly omissions; intrusions from the practice list were rare in both groups.

The benefit was largest for pairs that had been learned least well. Pairs that were recalled correctly in every
round of learning were retained almost perfectly whether or not the participant slept, which leaves little room
for any difference between the groups to appear.

3.3 Sleep stages

Time in slow-wave sleep predicted the number of pairs retained, whereas total sleep time did not. Because the
recordings were made at home with a single channel, the scoring of stages is less certain than it would be in a
laboratory, and we regard this analysis as exploratory.

4. Discussion

A night of sleep protected newly learned word pairs better than an equal time awake. Our design cannot separate
sleep from the time of day at which learning and recall took place, since the two groups were necessarily tested
at different hours. A study with daytime naps, or with a night of deprivation, could tell these accounts apart.
We also tested only young adults, and only once, so nothing here shows how long the advantage lasts.
`;

const FILES = {
  [MANUSCRIPT]: `# Sleep and the retention of vocabulary

## Introduction

Students are often told to sleep on what they have learned. Sleep always improves memory. The advice is cheap to follow, and it would matter for teaching if the gain were to last.

Little is known about longer delays.

We compare a night of sleep with an equal time awake, and test recall one week later.
`,
  'references.bib': `@article{lin2020, author = {Lin, A.}, title = {A night of sleep}, year = {2020}, pages = {101--103}, file = {${STUDY}}}
@article{okafor2022, author = {Okafor, N.}, title = {A week later}, year = {2022}, file = {${FOLLOW_UP}}}
`,
  [STUDY]: await writePdf(
    ['A night of sleep\nA. Lin', RESULTS_PAGE, 'References'].map((text, at) => `${text}\n${101 + at}`),
  ),
  [FOLLOW_UP]: await writePdf([
    'A week later\nN. Okafor\nFew studies follow their learners for long.\nWe repeated the overnight study with 214 undergraduates at three universities.\nThe benefit of sleep was no longer detectable after one week.',
  ]),
};

const EDITS = [
  {
    old: 'Sleep always improves memory.',
    new: 'In one experiment, students who slept recalled 21% more word pairs than those who stayed awake [@lin2020, p. 102]. The gain was greatest for the pairs that they had learned least well [@lin2020, p. 102].',
  },
  {
    old: 'Little is known about longer delays.',
    new: 'Much less is known about longer delays. A replication enrolled 240 undergraduates [@okafor2022]. It could no longer detect the benefit after one week [@okafor2022].',
  },
];

/** The draft's words, the source and its page, and the quote. The draft has the replication's size wrong. */
const CLAIMS = [
  ['In one experiment', STUDY, 2, 'recalled 21% more word pairs than those who stayed awake'],
  ['The gain was greatest', STUDY, 2, 'largest for pairs that had been learned least well'],
  ['A replication enrolled', FOLLOW_UP, 1, 'with 214 undergraduates at three universities'],
  ['It could no longer detect', FOLLOW_UP, 1, 'no longer detectable after one week'],
] as const;

const Answer = z
  .object({
    runId: z.string(),
    evidenceId: z.string(),
    handoffs: z.array(z.object({ handoffSha256: z.string(), role: z.string() })),
  })
  .partial();
type Call = (tool: string, args: Record<string, unknown>) => Promise<z.infer<typeof Answer>>;

export async function withHostSession<Result>(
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

/** Reads each claim's page and submits, as the role whose turn it is. */
export async function submitWork(
  call: Call,
  runId: string,
  cited: readonly (readonly [at: string, source: string, page: number, quote: string])[],
  work: object,
): Promise<void> {
  const handoff = (await call('next', { runId })).handoffs![0]!;
  const claims = [];
  for (const [at, source, page, quote] of cited) {
    const { evidenceId } = await call('read', { handoffSha256: handoff.handoffSha256, path: source, page });
    claims.push({ text: quote, at, evidenceId, quote });
  }
  await call('submit', { ...handoff, ...(handoff.role === 'primary' && { claims }), ...work });
}

/** Leaves one draft awaiting approval and another run under way. Two hosts take part, unless `env` names one. */
export async function playScene(folder: string, env: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const runId = await withHostSession(folder, { QIONGLI_HOST: 'codex', ...env }, async (call) => {
    const started = await call('start', {
      tasks: ['F7'],
      mode: 'duo',
      brief: 'Ground my introduction in its sources.',
    });
    await submitWork(call, started.runId!, CLAIMS, {
      summary: 'Replaces a sweeping claim with what the two studies found, and says where their evidence ends.',
      files: [{ path: MANUSCRIPT, edits: EDITS }],
      gaps: ['No source measures recall beyond one week.'],
    });
    return started.runId!;
  });
  await withHostSession(folder, { QIONGLI_HOST: 'claude-code', ...env }, async (call) => {
    await submitWork(call, runId, CLAIMS, {
      summary: 'The passages bear the new sentences out.',
      findings: ['Check the size of the replication against its first page.'],
      verdict: 'pass',
    });
    await call('start', { tasks: ['B2', 'B4'], mode: 'duo', brief: 'Read my sources and draft the related work.' });
  });
}
