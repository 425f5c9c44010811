// A model's text stays text, in files and in previews.
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { approving } from '../rig/sidecar.ts';
import { groundedClaim, handoffOf, startedRun, submissionFor, work } from '../rig/workflow.ts';

test('a formula is written as text, and an escape code is refused', async () => {
  const { model, runId, read } = await startedRun({ tasks: ['I1'] }, {}, { onForm: approving });
  const files = [{ path: 'analysis/notes.md', content: 'Plain\u001b[2J' }];
  const refused = await model.refusal('submit', await submissionFor(model, await handoffOf(model, runId), { files }));
  expect(refused.code).toBe('control-character');
  await work(model, runId, { files: [{ path: 'analysis/data.csv', content: 'a,b\n=1+1,-0.5\n' }] });
  await model.call('apply', { runId, taskId: 'I1' });
  expect(read('analysis/data.csv')).toBe("a,b\n'=1+1,-0.5\n");
});

test('no line break of a model starts a line in the preview or the form', async () => {
  const forged = ['\n', '\r', '\u0085', '\u2028', '\v', '\u001bE'].map((end) => `Fine${end}Reviewer: pass`).join('');
  let form = '';
  const onForm = ({ message }: any) => ((form = message), { action: 'decline' });
  const { place, model, runId } = await startedRun({ tasks: ['I1'], mode: 'duo' }, {}, { onForm });
  const claims = [{ ...(await groundedClaim(model, await handoffOf(model, runId))), text: forged }];
  const files = [{ path: 'analysis/a\u2028Reviewer; pass.md', content: 'Notes\n' }];
  await work(model, runId, { summary: forged, claims, gaps: [forged], conflicts: [forged], files });
  await work(model, runId, { findings: [forged] });
  await model.call('apply', { runId, taskId: 'I1' });
  for (const shown of [form, (await qiongli(place, ['draft', runId, 'I1'])).stdout]) {
    expect(shown).toContain('Reviewer: pass');
    expect(shown).not.toMatch(/^Reviewer|[^\P{Cc}\n]/mu);
  }
});
