// What the app asks of the desktop around it. The tests have none, so they record the requests.
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../rig/app.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { startedRun, work } from '../rig/workflow.ts';

const patiently = { timeout: 30_000 };

test('the window calls for attention when a notification fails', async () => {
  const { place, model, runId } = await startedRun();
  const { app } = await openApp(place);
  await app.evaluate(({ BrowserWindow, Notification }) => {
    BrowserWindow.getAllWindows()[0].flashFrame = (flashes) => (globalThis.flashes = flashes);
    Notification.prototype.show = function () {
      this.emit('failed');
    };
  });
  await work(model, runId);
  await expect.poll(() => app.evaluate(() => globalThis.flashes), patiently).toBe(true);
});

test('a picker opens in Documents, and then beside what was last picked', async () => {
  const place = scratch();
  const paper = writeFiles(path.join(place.root, 'papers/sleep'), {});
  const { app, goTo, button, sees } = await openApp(place);
  const documents = await app.evaluate(({ app: electron, dialog }, picked) => {
    globalThis.openedIn = [];
    dialog.showOpenDialog = async (_window, { defaultPath }) => {
      globalThis.openedIn.push(defaultPath);
      return { canceled: false, filePaths: [picked] };
    };
    return electron.getPath('documents');
  }, paper);
  await goTo('Projects');
  await button('Add a folder…');
  await sees('Use Qiongli to do task A1');
  await button('Allow a folder…');
  await expect.poll(() => app.evaluate(() => globalThis.openedIn), patiently).toEqual([documents, path.dirname(paper)]);
});

test('the preview says to quit Claude Desktop first', async () => {
  const place = scratch();
  writeFiles(place.home, { '.config/Claude/claude_desktop_config.json': '{}' });
  const { page, dialog, goTo, button, sees } = await openApp(place);
  await goTo('Hosts');
  await button('Install…', page.getByRole('region', { name: 'Claude Desktop' }));
  await sees('Quit it first', dialog);
});
