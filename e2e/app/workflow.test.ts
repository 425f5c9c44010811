import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../rig/app.ts';
import { qiongli } from '../rig/executable.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';
import { FINDING, fixtureFiles, handoffOf, startDuo, startedRun, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';
const draft = (content: string) => ({ files: [{ path: QUESTION, content }] });

test('follows a run; the draft is sent back, approved, found on disk and undone', async () => {
  const place = scratch();
  writeFiles(place.project, { ...fixtureFiles, [QUESTION]: 'Does sleep help?\n' });
  const before = snapshot(place.project);
  const { app, page, dialog, press, button, sees, follow, goTo, confirm } = await openApp(place);
  await app.evaluate(({ Notification }) => {
    const shown = (globalThis.notifications = []);
    Notification.prototype.show = function () {
      shown.push(this);
    };
  });
  const notifications = () => app.evaluate(() => globalThis.notifications.map(({ body }) => body));
  const model = await sidecar(place, { env: { QIONGLI_HOST: 'codex' } });

  const runId = await startDuo(model);
  await follow(/Research question/);
  await sees('Next: Author');
  await work(model, runId, { ...draft('Does sleep always help?\n'), gaps: ['Nothing on children.'] });
  await sees('Next: Reviewer');
  await sees('Codex last worked on this');
  expect(await notifications()).toEqual([]);
  await work(model, runId, { findings: ['A little broad.'] });
  await follow(/Needs your approval/);
  for (const text of ['Nothing on children.', 'A little broad.', 'in the same host', 'sources/sleep study.md']) {
    await sees(text);
  }
  expect(await page.locator('ins').allTextContents()).toEqual(['always ']);
  expect(await page.locator('mark').allTextContents()).toEqual([FINDING]);

  await button('Send back…');
  await press(dialog.getByLabel('What should change?'), 'Home');
  await page.keyboard.type('Name the students.');
  await button('Send back', dialog);
  await sees('Back with the author.');
  const { handoffSha256 } = await handoffOf(model, runId);
  expect((await model.call('read', { handoffSha256, path: 'qiongli:findings' })).text).toContain('Name the students.');

  await goTo('Hosts');
  await work(model, runId, draft('Does sleep help undergraduates?\n'));
  await work(model, runId);
  await expect.poll(notifications, { timeout: 60_000 }).toEqual(Array(2).fill('Research question · my paper 论文'));
  await app.evaluate(() => globalThis.notifications.at(-1).emit('click'));
  await sees('undergraduates');
  expect(snapshot(place.project)).toEqual(before);

  await button('Approve');
  await sees('Approved and written to your project.');
  expect(fs.readFileSync(path.join(place.project, QUESTION), 'utf8')).toBe('Does sleep help undergraduates?\n');
  await button('Undo…');
  await confirm('Undo', 'Undone');
  expect(snapshot(place.project)).toEqual(before);

  await button('Reject…');
  await button('Reject', dialog);
  await sees('Rejected. The draft is kept');
  await goTo('History');
  await button('Details', page.getByRole('listitem').filter({ hasText: 'approved in this app' }));
  await sees('+Does sleep help undergraduates?', dialog);
});

test('pauses, resumes, recovers and cancels a run', async () => {
  const { place, model, runId } = await startedRun();
  const status = async () => (await model.call('status')).runs[0].status;
  const { dialog, button, sees, follow } = await openApp(place);
  await follow(/Research question/);
  await sees(`continue ${runId}`);
  await button('Pause');
  await sees('Paused');
  expect(await status()).toBe('paused');
  await button('Resume');
  await sees('Resumed');
  const held = await handoffOf(model, runId);
  await button('Recover');
  await sees('Recovered for a new conversation');
  expect((await handoffOf(model, runId)).handoffSha256).not.toBe(held.handoffSha256);
  await button('Cancel run…');
  await button('Cancel the run', dialog);
  await sees('Cancelled');
  expect(await status()).toBe('cancelled');
});

test('adds a project, grants it a folder, checks it, finds it after a move and forgets it', async () => {
  const place = scratch();
  writeFiles(place.project, { 'paper.md': 'Title\n\nAs shown [@nobody].\n', 'refs.bib': '@book{a, title={A}}\n' });
  const { dialog, button, sees, follow, goTo, willPick } = await openApp(place);
  const listed = async () => (await qiongli(place, ['project', 'list', '--json'])).stdout;
  await goTo('Projects');
  await willPick(place.home);
  await button('Add a folder…');
  await sees('folder-too-wide');
  await willPick(place.project);
  await button('Add a folder…');
  await sees('Use Qiongli to do task A1');

  await willPick(writeFiles(path.join(place.root, 'Zotero'), {}));
  await button('Allow a folder…');
  await sees('Stop reading');
  expect(await listed()).toContain('Zotero');
  await button('Check citations');
  await sees('paper.md, line 3', dialog);
  await button('Close', dialog);

  const moved = path.join(place.root, 'moved');
  fs.renameSync(place.project, moved);
  await goTo('Overview');
  await sees('The folder of “my paper 论文” is no longer where it was');
  await willPick(moved);
  await button('Find the folder…');
  await follow(/moved/);
  await sees('Zotero');

  await button('Forget project…');
  await button('Forget it', dialog);
  await sees('No projects yet');
  expect(fs.readdirSync(moved)).toEqual(['paper.md', 'refs.bib']);
});
