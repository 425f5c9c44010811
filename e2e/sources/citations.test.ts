import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { handoffOf } from '../rig/workflow.ts';
import { bibEntry, writePdf } from '../rig/sources.ts';

const QUOTE = 'Sleep had a significant effect of -0.5 on "false" recall.';
const PAGES = [
  'Sleep and the Memory of Words\nby Lin',
  'Sleep had a signifi-\ncant effect of −0.5 on “false” recall.\nSee Okafor, Naps in the Afternoon, doi:10.1234/naps',
];

/** A run of A1 whose output is `target`, with a search hit on page 2 of a PDF as its evidence. */
async function drafting(target: string, mode = 'solo', files = {}) {
  const place = scratch();
  writeFiles(place.project, {
    'lin.pdf': await writePdf(PAGES),
    'library.bib': bibEntry('lin2020', { title: 'Sleep and the memory of words' }),
    ...files,
  });
  const forms: string[] = [];
  const model = await sidecar(place, { onForm: ({ message }) => (forms.push(message), approving()) });
  const { tasks } = await model.call('list_tasks', { stage: 'A' });
  const targets = [{ output: tasks.find((task: any) => task.taskId === 'A1').outputs[0], path: target }];
  const { runId } = await model.call('start', { tasks: ['A1'], mode, targets });
  const { handoffSha256 } = await handoffOf(model, runId);
  const { hits } = await model.call('search', { handoffSha256, query: 'significant effect' });
  const submission = (file: object, quote = QUOTE) => ({
    handoffSha256,
    role: 'primary',
    summary: 'A draft.',
    claims: [{ text: 'Sleep matters.', evidenceId: hits[0].evidenceId, quote }],
    files: [{ path: target, ...file }],
  });
  return { place, model, runId, forms, submission };
}

test('a search hit in a PDF is evidence: typesetting is forgiven, a change is not, and check follows the source', async () => {
  const { place, model, runId, submission } = await drafting('question.md');
  for (const wrong of [
    QUOTE.replace('-0.5', '0.5'),
    QUOTE.replace('significant', 'large'),
    'Sleep had a significant effect of -0',
  ]) {
    expect(await model.refusal('submit', submission({ content: 'Text' }, wrong))).toMatchObject({
      code: 'quote-not-found',
      message: expect.stringContaining('effect of −0.5 on “false” recall'),
    });
  }
  await model.call('submit', submission({ content: 'Sleep matters [@lin2020].\n' }));
  expect((await model.call('apply', { runId, taskId: 'A1' })).state).toBe('applied');
  expect(await qiongli(place, ['check', '--json'])).toMatchObject({
    code: 0,
    json: { findings: [], checked: { citations: 1, quotes: 1 } },
  });

  writeFiles(place.project, { 'lin.pdf': await writePdf(PAGES.map((page) => page.replace('0.5', '0.2'))) });
  expect(await qiongli(place, ['check', '--json'])).toMatchObject({
    code: 1,
    json: {
      findings: [
        {
          code: 'quote-changed',
          path: 'evidence/claim-evidence-ledger.csv',
          line: 2,
          message: expect.stringMatching(/lin\.pdf, p\. 2.*−0\.2/),
        },
      ],
    },
  });
});

test.each([
  ['paper.md', '[@old]', '[see @lin2020; @ghost, p. 2]', '[@lin2020], me@example.org and `@code`'],
  ['posts.csv', '@old1999', '@ghost2019', '@lin2020,@alice'],
  ['main.tex', '\\cite{old}', '\\parencite[2]{lin2020,ghost}', '\\citet{lin2020} me@example.org % \\cite{draft}'],
])('in %s, only a key that the candidate adds must be in the bibliography', async (target, old, invented, sound) => {
  const { model, submission } = await drafting(target, 'solo', { [target]: `Mine ${old}. END\n` });
  const adding = (text: string) => submission({ edits: [{ old: 'END', new: text }] });
  const { code, message } = await model.refusal('submit', adding(invented));
  expect([code, message.match(/\w+(?= \()/g)]).toEqual(['citation-unknown', [expect.stringMatching(/^ghost/)]]);
  expect((await model.call('submit', adding(sound))).state).toBe('awaiting-approval');
});

test('a quotation or DOI that the run never read is marked for the reviewer and the approver', async () => {
  const { model, runId, forms, submission } = await drafting('paper.md', 'duo');
  const content =
    'Lin found that “sleep had a significant effect … on "false" recall,” and that “naps cure every known ailment”.\n\nSee doi:10.1234/naps and https://doi.org/10.9999/ghost.\n';
  const draft = submission({ content });
  await model.call('submit', draft);
  const { handoffSha256 } = await handoffOf(model, runId);
  const { text } = await model.call('read', { handoffSha256, path: 'qiongli:draft' });
  await model.call('submit', { ...draft, files: undefined, handoffSha256, role: 'reviewer', verdict: 'pass' });
  await model.call('apply', { runId, taskId: 'A1' });
  for (const shown of [text, forms[0]]) {
    expect(shown.match(/(reference|quotation) in paper\.md: .*/g)).toEqual([
      'reference in paper.md: doi:10.9999/ghost',
      'quotation in paper.md: naps cure every known ailment',
    ]);
  }
});
