import { execFile } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { appCommand } from '../../scripts/launch-app.ts';
import { openApp, type App } from '../rig/app.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { startedRun, work } from '../rig/workflow.ts';

const patiently = { timeout: 60_000 };

function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan that nobody reaps, as in a container, has still ended.
    return process.platform !== 'linux' || !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function sidecarPid({ page, goTo }: App) {
  await goTo('Support');
  return Number(/\d+/.exec((await page.getByText('Running as process').textContent())!)![0]);
}

test('says that the sidecar was killed, starts it again, and leaves no process behind', async () => {
  const window = await openApp(scratch());
  const first = await sidecarPid(window);
  process.kill(first, 'SIGKILL');
  await window.sees(/stopped .*, and the app started it again/);
  await window.sees('Nothing was lost');
  await window.button('Got it');
  await window.page.getByText('Nothing was lost').waitFor({ state: 'detached' });

  const second = await sidecarPid(window);
  const all = [second, ...(await window.app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid)))];
  expect(second).not.toBe(first);
  expect(all.every(isAlive)).toBe(true);
  await window.app.close();
  await expect.poll(() => all.filter(isAlive), patiently).toEqual([]);
});

test('a killed app takes its sidecar with it', async () => {
  const window = await openApp(scratch());
  const pid = await sidecarPid(window);
  process.kill(await window.app.evaluate(() => process.pid), 'SIGKILL');
  await expect.poll(() => isAlive(pid), patiently).toBe(false);
});

test('a review link opens the review in the one window, and does nothing else', async () => {
  const { place, model, runId, states } = await startedRun();
  await work(model, runId);
  const link = `qiongli://review/${runId}/A1`;
  const { app, page, env, sees, goTo } = await openApp(place, { args: [link] });
  await sees('Nothing is written until you approve.');
  const launchAgain = (argument: string) => promisify(execFile)(...appCommand({ args: [argument] }), { env });

  await goTo('History');
  await launchAgain(`${link}?approve=true`);
  expect(page.url()).toMatch(/#\/history$/);
  await launchAgain(link);
  await sees('Nothing is written until you approve.');
  await launchAgain('qiongli://review/run-000000000000/A1');
  await sees('run-unknown');
  expect(app.windows()).toHaveLength(1);
  expect(await states()).toEqual({ A1: 'awaiting-approval' });
});

test('what a model or a file says stays text, and the window reaches nothing outside', async () => {
  const reached: string[] = [];
  const server = http.createServer((request, response) => (reached.push(request.url!), response.end()));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as any).port}/`;
  const markup = `<img src="${url}" onerror="document.title='ran'"><script>document.title='ran'</script>`;
  const question = 'framing/research_question.md';
  const { place, model, runId } = await startedRun({ brief: markup }, { [question]: 'Old \u202e words.\n' });
  const content = `${markup}\n\n![a picture](${url}) [one](javascript:alert(1)) [two](file://${place.root}) <${url}>\n`;
  const files = [{ path: question, content }];
  await work(model, runId, { files, summary: markup, gaps: [markup], conflicts: [markup] });

  const { app, page, press, sees, follow, complaints } = await openApp(place);
  const active = page.locator('main').locator('img, script, iframe, a:not([href^="#/"])');
  await follow(/Needs your approval/);
  await sees('⟨U+202e⟩');
  await sees(markup, page.getByRole('article'));
  expect(await active.count()).toBe(0);
  await press(page.getByRole('radio', { name: 'Prose' }), 'ArrowRight');
  await sees('![a picture]');
  expect(await active.count()).toBe(0);
  await follow('The whole run');
  await sees(markup);
  expect([await active.count(), await page.title(), complaints]).toEqual([0, 'Qiongli', []]);

  // The guards behind that, each tried on this test's own server.
  const attempts = await page.evaluate(async (address) => {
    const script = Object.assign(document.createElement('script'), { text: "document.title = 'ran'" });
    document.body.append(script);
    const fetched = await fetch(address).catch(() => 'refused');
    return [fetched, open(address), document.title, typeof require, typeof process];
  }, url);
  expect(attempts).toEqual(['refused', null, 'Qiongli', 'undefined', 'undefined']);
  expect(await app.evaluate(({ net }, address) => net.fetch(address).catch(String), url)).toContain('BLOCKED');
  const wasStopped = await app.evaluate(({ BrowserWindow }, address) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]!;
    void webContents.executeJavaScript(`location.href = '${address}'`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, url);
  expect([wasStopped, reached]).toEqual([true, []]);
  expect(complaints.splice(0).join()).toContain('Content Security Policy');
});

test('refuses requests outside the contract, unseen plans, and other pages', async () => {
  const place = scratch();
  const { app, page } = await openApp(place);
  const ask = (channel: string, input?: object) => page.evaluate((args) => qiongli.ask(...args), [channel, input]);
  expect(await ask('toString')).toHaveProperty('error');
  expect(await ask('project.add', { folder: place.project })).toHaveProperty('error');
  expect(await ask('settings.change', { hostFolders: { codex: place.project } })).toHaveProperty('error');
  expect(await ask('change.apply', { digest: '0'.repeat(64), finish: false })).toHaveProperty(
    'error.code',
    'plan-stale',
  );
  expect(await ask('projects.list')).toEqual({ value: [] });

  const answer = await app.evaluate(async ({ app: electron, BrowserWindow }) => {
    const other = new BrowserWindow({ webPreferences: { preload: `${electron.getAppPath()}/dist/app/preload.cjs` } });
    await other.loadURL('about:blank');
    return other.webContents.executeJavaScript(`qiongli.ask('app.state').catch(String)`);
  });
  expect(answer).toContain('Only the Qiongli window may ask');
});

test('remembers its settings and its window, and words menus and errors in Chinese', async () => {
  const place = scratch();
  writeFiles(place.home, { '.codex/config.toml': 'not = = toml' });
  const first = await openApp(place);
  const bounds = { x: 30, y: 40, width: 1000, height: 700 };
  await first.app.evaluate(({ BrowserWindow, Menu }, wanted) => {
    BrowserWindow.getAllWindows()[0]!.setBounds(wanted);
    Menu.getApplicationMenu()!.getMenuItemById('/settings')!.click();
  }, bounds);
  await first.press(first.page.getByRole('checkbox').first(), 'Space');
  await first.press(first.page.getByRole('radio', { name: 'System' }).last(), 'ArrowLeft');
  await first.press(first.page.getByRole('radio', { name: 'System' }).first(), 'ArrowLeft');
  await first.sees('设置');
  await first.app.close();

  const { app, page, goTo, sees } = await openApp(place);
  await goTo('宿主');
  await sees('第 1 行');
  await goTo('设置');
  expect(await page.getByRole('checkbox').first().isChecked()).toBe(true);
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
  const native = await app.evaluate(({ BrowserWindow, Menu }) => [
    BrowserWindow.getAllWindows()[0]!.getBounds(),
    Menu.getApplicationMenu()!.getMenuItemById('/')!.label,
  ]);
  expect(native).toEqual([bounds, '概览']);
});
