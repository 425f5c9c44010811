import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../rig/app.ts';
import { projectWith, run, writePdf } from '../rig/sources.ts';
import { p, packParts, readWithPandoc, wordParts, zotero } from '../rig/word.ts';
import { FINDING, handoffOf } from '../rig/workflow.ts';

test('a Word draft is reviewed and approved in the app, and the earlier file is saved from History', async () => {
  const title = 'Sleep after study and the recall of words';
  const paper = packParts(
    wordParts(p(run('Sleep improves recall '), zotero('(Lin, 2020)', 'Lin', 2020, title), run('. We prove it.'))),
  );
  const { place, model } = await projectWith({
    'paper.docx': paper,
    'sources/a.pdf': await writePdf([`${title}\nAnna Lin\n${FINDING}`]),
  });
  const { runId } = await model.call('start', { tasks: ['F7'], mode: 'solo' });
  const { handoffSha256 } = await handoffOf(model, runId);
  const { evidenceId } = await model.call('read', { handoffSha256, path: 'sources/a.pdf' });
  const edits = [
    { old: 'recall', new: 'recall by 21%' },
    { old: 'prove it.', new: 'test it.\n\n## Aim\n\nWe ask why.' },
  ];
  await model.call('submit', {
    handoffSha256,
    role: 'primary',
    summary: 'Gave the size of the effect.',
    claims: [{ text: 'Recall rose.', at: 'by 21%', evidenceId, quote: FINDING }],
    files: [{ path: 'paper.docx', edits }],
  });

  const { page, dialog, button, sees, follow, goTo, willPick } = await openApp(place);
  await follow(/Needs your approval/);
  await sees('as tracked changes by “AI model (Qiongli)”');
  await sees('To make it live');
  await page.keyboard.press('Shift+C');
  await page.keyboard.press('x');
  await sees('1 left out, 0 edited · 1 claim');
  await button('Approve');
  await sees('Approved and written to your project.');

  await goTo('History');
  await button('Details');
  const folder = path.join(place.root, 'before');
  await willPick(folder);
  await button('Save the manuscript as it was before…', dialog);
  await sees(`Saved in ${folder}.`, dialog);
  expect(fs.readFileSync(path.join(folder, 'paper.docx'))).toEqual(paper);
  expect(readWithPandoc(fs.readFileSync(path.join(place.project, 'paper.docx')), 'accept')).toBe(
    'Sleep improves recall by 21% (Lin, 2020). We test it.\n\n## Aim',
  );
});
