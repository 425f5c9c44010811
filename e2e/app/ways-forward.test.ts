import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp, type App } from '../rig/app.ts';
import { qiongli } from '../rig/executable.ts';
import { releasedExecutable } from '../rig/release.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { startedRun, work } from '../rig/workflow.ts';

const patiently = { timeout: 60_000 };

/** The text that has the focus, or null if the keyboard has been sent back to the top of the window. */
const pollFocus = (page: App['page']) =>
  expect.poll(
    () => page.evaluate(() => (document.activeElement === document.body ? null : document.activeElement!.textContent)),
    patiently,
  );

test('each run shows its true state and its way forward, and no action loses the focus', async () => {
  const released = releasedExecutable();
  const { place, model, runId, states } = await startedRun(
    { tasks: ['A1', 'A2'], brief: undefined },
    {},
    { command: [released] },
  );
  await work(model, runId);
  await qiongli(place, ['reject', runId, 'A1'], {}, released);
  const { page, dialog, button, sees, follow, goTo } = await openApp(place);
  await sees('1 thing needs you');
  await sees('0 of 2 approved');
  await sees('Needs “Research question”, which ended unapproved');
  await follow(/Cannot go on/);
  await sees('cannot start without “Research question”');
  expect(await page.getByText('What you asked for').count()).toBe(0);
  await button('Go ahead anyway');
  await sees('Started without “Research question”');
  await pollFocus(page).toBe('Research question and 1 more');

  await button('Pause');
  await goTo('Projects');
  await sees('1 paused');
  expect(await page.getByText('under way').count()).toBe(0);
  await goTo('Overview');
  await sees('No task is under way');
  await follow(/Paused/);
  await page.getByRole('button', { name: 'Resume' }).dblclick();
  await sees('Resumed');
  expect((await model.call('status')).runs[0].status).toBe('active');
  expect(await page.getByRole('alert').count()).toBe(0);

  await button('Bring back');
  await sees('You brought the task back');
  await button('Cancel run…');
  await button('Cancel the run', dialog);
  await sees('Cancelled: “Research question”');
  await pollFocus(page).toBe('Research question and 1 more');
  await button('Bring back');
  await follow(/Needs your approval/);
  expect(await states()).toEqual({ A1: 'awaiting-approval', A2: 'drafting' });
  await button('Reject…');
  await button('Reject', dialog);
  await pollFocus(page).toMatch(/^Rejected/);
  await button('Bring back');
  await pollFocus(page).toMatch(/^Nothing is written/);

  for (const taskId of ['A1', 'A2']) await qiongli(place, ['reject', runId, taskId]);
  await goTo('Projects');
  await follow(/my paper/);
  const line = page.getByRole('link', { name: /Ended, nothing approved/ });
  await line.waitFor();
  expect(await line.locator('[data-tone=good]').count()).toBe(0);
});

test('warns of a wrong folder, joins a double, and finds a source folder and a forgotten project', async () => {
  const { place, model, runId } = await startedRun({}, {}, { onForm: approving });
  await work(model, runId);
  await model.call('apply', { runId, taskId: 'A1' });
  const inRoot = (name: string) => path.join(place.root, name);
  await qiongli(place, ['project', 'grant', '.', writeFiles(inRoot('storage'), {})]);
  const after = { ...place, project: inRoot('moved') };
  fs.renameSync(place.project, after.project);
  fs.renameSync(inRoot('storage'), inRoot('library'));
  await (await sidecar(after)).call('start', { tasks: ['A2'], mode: 'solo' });
  const listed = async () => (await qiongli(after, ['project', 'list', '--json'])).json.projects;

  const { page, dialog, button, sees, follow, goTo, willPick, confirm } = await openApp(place);
  await willPick(writeFiles(inRoot('another paper'), { 'framing/research_question.md': 'Another question.\n' }));
  await button('Find the folder…');
  await sees('It does not look like that project', dialog);
  await button('Cancel', dialog);
  await pollFocus(page).toBe('Find the folder…');
  await willPick(after.project);
  await button('Find the folder…');
  await sees('already a project, with 1 run', dialog);
  expect(await dialog.getByText('does not look like').count()).toBe(0);
  expect(await listed()).toHaveLength(2);
  await button('Join the two', dialog);
  await pollFocus(page).toBe('Nothing needs you right now');

  await goTo('Projects');
  await follow(/moved/);
  await sees('Finished');
  await willPick(inRoot('library'));
  await button('Say where it went…');
  await pollFocus(page).toBe('storage');
  expect(await listed()).toMatchObject([{ sourceFolders: [{ name: 'storage', root: inRoot('library') }] }]);

  await button('Forget project…');
  await button('Forget it', dialog);
  await sees('No projects yet');
  fs.renameSync(after.project, inRoot('moved again'));
  await goTo('History');
  await willPick(inRoot('moved again'));
  await button('Find the folder…');
  await button('Undo…');
  await confirm('Undo', 'Undone');
  await pollFocus(page).toMatch(/^Approved/);
  expect(fs.readdirSync(inRoot('moved again'))).toEqual(['sources']);
});
