import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp, type App } from '../rig/app.ts';
import { qiongli } from '../rig/executable.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';
import { bibEntry, writePdf } from '../rig/sources.ts';
import { FINDING, fixtureFiles, handoffOf, startDuo, startedRun, work } from '../rig/workflow.ts';

const QUESTION = 'framing/research_question.md';
const draft = (content: string) => ({ files: [{ path: QUESTION, content }] });
const patiently = { timeout: 60_000 };

/** The tests have no desktop, so this records what would be shown on one. */
async function watchDesktop(app: App['app']) {
  await app.evaluate(({ app: electron, Notification }) => {
    const shown = (globalThis.notifications = new Set());
    Object.assign(Notification.prototype, {
      show() {
        shown.add(this);
      },
      close() {
        shown.delete(this);
      },
    });
    electron.setBadgeCount = (count) => !!(globalThis.badge = count);
  });
  return {
    notifications: () =>
      app.evaluate(() => [...globalThis.notifications].map(({ title, body }) => `${title}: ${body}`)),
    badge: () => app.evaluate(() => globalThis.badge),
  };
}

test('follows a run; the draft is sent back, approved, found on disk and undone', async () => {
  const place = scratch();
  writeFiles(place.project, { ...fixtureFiles, [QUESTION]: 'Does sleep help?\n' });
  const before = snapshot(place.project);
  const { app, page, dialog, button, sees, follow, goTo, confirm } = await openApp(place);
  const { notifications, badge } = await watchDesktop(app);
  const model = await sidecar(place, { env: { QIONGLI_HOST: 'codex' } });

  const runId = await startDuo(model);
  await follow(/Research question/);
  await sees('Next: Author');
  await work(model, runId, { ...draft('Does sleep always help?\n'), gaps: ['Nothing on children.'] });
  await sees('Next: Reviewer');
  await sees('Codex worked on it last');
  expect(await notifications()).toEqual([]);
  await work(model, runId, { findings: ['A little broad.'] });
  await follow(/Needs your approval/);
  for (const text of ['Nothing on children.', 'A little broad.', 'in the same host']) await sees(text);
  await page.getByText('Sleep after study helps recall.').click();
  await sees('sources/sleep study.md');
  expect(await page.locator('ins').allTextContents()).toEqual(['always ']);
  expect(await page.locator('mark').allTextContents()).toEqual([FINDING]);

  await button('Send back…');
  await page.keyboard.type('Name the students.');
  await button('Cancel', dialog);
  await follow('The whole run');
  await follow(/Needs your approval/);
  await button('Send back…');
  await button('Send back', dialog);
  await sees('Back with the author.');
  await sees(`continue ${runId}`);
  await expect.poll(notifications, patiently).toEqual([]);
  const { handoffSha256 } = await handoffOf(model, runId);
  expect((await model.call('read', { handoffSha256, path: 'qiongli:findings' })).text).toContain('Name the students.');

  await goTo('Hosts');
  await work(model, runId, draft('Does sleep help undergraduates?\n'));
  await work(model, runId);
  await expect
    .poll(notifications, patiently)
    .toEqual(['A draft is ready for your review: Research question · my paper 论文']);
  expect(await badge()).toBe(1);
  await app.evaluate(() => [...globalThis.notifications][0].emit('click'));
  await sees('undergraduates');
  expect(snapshot(place.project)).toEqual(before);

  await button('Approve');
  await sees('Approved and written to your project.');
  expect(fs.readFileSync(path.join(place.project, QUESTION), 'utf8')).toBe('Does sleep help undergraduates?\n');
  await expect.poll(badge, patiently).toBe(0);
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

test('shows a PDF’s page, an invented reference and a table, and never approves over an edit', async () => {
  const pdf = await writePdf(['A title', 'Those who slept re-\ncalled 18% more words the next day.']);
  const { place, model, runId, read } = await startedRun({ tasks: ['B2'] }, { 'li.pdf': pdf });
  const { handoffSha256, outputs } = await handoffOf(model, runId);
  const { evidenceId } = await model.call('read', { handoffSha256, path: 'li.pdf', page: 2 });
  await work(model, runId, {
    claims: [{ text: 'Sleep helps.', evidenceId, quote: 'slept recalled 18% more words' }],
    conflicts: ['The two trials disagree.'],
    files: [
      { path: outputs[0], content: `${'> '.repeat(4000)}nested too deeply to format\n` },
      { path: 'bibliography.bib', content: bibEntry('nobody', { title: 'A paper that was never written' }) },
      { path: 'retrieval_manifest.csv', content: 'record_id,title\nR1,"Sleep, again"\n' },
    ],
  });
  const { app, page, dialog, button, sees, follow, goTo } = await openApp(place);
  await follow(/Needs your approval/);
  for (const text of ['The two trials disagree.', /reference nobody.*bibliography/, /\d unverified/]) await sees(text);
  await page.getByText('Sleep helps.').click();
  await sees('li.pdf · page 2');
  expect(await page.locator('mark').textContent()).toBe('slept recalled 18% more words');
  await sees('nested too deeply to format');
  expect(await page.getByRole('cell').allTextContents()).toEqual(['record_id', 'title', '', 'R1', 'Sleep, again', '']);

  await app.evaluate(({ Menu }) => {
    Menu.getApplicationMenu()!.getMenuItemById('edit')!.submenu!.popup = () => (globalThis.poppedUp = true);
  });
  await page.locator('mark').selectText();
  await page.locator('mark').click({ button: 'right' });
  await expect.poll(() => app.evaluate(() => globalThis.poppedUp), patiently).toBe(true);

  writeFiles(place.project, { 'bibliography.bib': '% mine\n' });
  await goTo('Overview');
  await follow(/Needs your approval/);
  await sees('This draft cannot be approved');
  expect(await page.getByRole('button', { name: 'Approve' }).isDisabled()).toBe(true);
  await button('Send back…');
  await button('Send back', dialog);
  await sees('Please redo this on top of my edits.');
  expect(read('bibliography.bib')).toBe('% mine\n');
});

test('counts each waiting task, and says when it is the researcher’s turn', async () => {
  const { place, model, runId, states } = await startedRun({ tasks: ['C5', 'A5'] });
  const { app, button, sees, follow } = await openApp(place);
  const { notifications } = await watchDesktop(app);
  for (const taskId of ['C5', 'A5']) await work(model, runId, {}, taskId);
  await sees('2 things need you');
  await sees('0 of 2 approved');
  await follow(/Preregistration.*Needs your approval/);
  await button('Approve');
  await expect.poll(notifications, patiently).toContain('It is your turn: Preregistration · my paper 论文');
  await follow('2 more waiting');
  await follow(/Your turn/);
  await button('I have done this');
  await sees(`continue ${runId}`);
  expect(await states()).toEqual({ C5: 'drafting', A5: 'awaiting-approval' });
});

test('a run that nobody works on turns idle while the window is open', async () => {
  const { place } = await startedRun();
  const { page, sees, follow, goTo } = await openApp(place);
  await page.clock.install();
  await follow(/Drafting/);
  await sees('The last activity was');
  await page.clock.fastForward('02:01:00');
  await sees('Idle: the last activity was 2 hours ago');
  await goTo('Overview');
  await follow(/Idle/);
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
  await button('Check the manuscript');
  await sees('paper.md, line 3');

  const moved = path.join(place.root, 'moved');
  fs.renameSync(place.project, moved);
  await goTo('Overview');
  await sees('The folder of “my paper 论文” is no longer where it was');
  await willPick(moved);
  await button('Find the folder…');
  await follow(/moved/);
  await sees('Zotero');

  const gone = path.join(place.root, 'gone');
  fs.renameSync(moved, gone);
  await goTo('Overview');
  await button('Forget project…');
  await button('Forget it', dialog);
  await sees('No projects yet');
  expect(fs.readdirSync(gone)).toEqual(['paper.md', 'refs.bib']);
});
