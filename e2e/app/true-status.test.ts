import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp, type App } from '../rig/app.ts';
import { qiongli } from '../rig/executable.ts';
import { installedPaths } from '../rig/installer.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { startedRun } from '../rig/workflow.ts';

const card = ({ page }: App, name: string) => page.getByRole('main').getByRole('region', { name, exact: true }).first();

async function withInstalls(...hosts: string[]) {
  const place = scratch();
  writeFiles(place.home, { '.codex/config.toml': 'model = "x"\n', '.claude/settings.json': '{}' });
  await qiongli(place, ['install', ...hosts, '--yes']);
  return place;
}

test('says before an install that the host is absent, the folder is not its own, or its settings are broken', async () => {
  const place = scratch();
  writeFiles(place.home, { '.claude/settings.json': '{"model":"x",}', 'Documents/thesis.docx': '' });
  const app = await openApp(place);
  const { page, dialog, button, sees, goTo, confirm, willPick } = app;
  await goTo('Hosts');
  await button('Install…', card(app, 'Claude Desktop'));
  await sees('Claude Desktop was not found', dialog);
  await confirm('Install anyway', 'Installed in Claude Desktop');
  await sees('no sign of Claude Desktop', card(app, 'Claude Desktop'));

  await sees(/settings\.json cannot be read at line 1, column 14: a comma/, card(app, 'Claude Code'));
  await button('Install…', card(app, 'Claude Code'));
  await sees('settings.json cannot be read', dialog);
  await button('Cancel', dialog);

  await goTo('Settings');
  await willPick(path.join(place.home, 'Documents'));
  await button('Choose…', page.getByRole('listitem').filter({ hasText: 'Codex' }));
  await sees("holds none of Codex's own files");
  await goTo('Hosts');
  await button('Install…', card(app, 'Codex'));
  await sees("holds none of Codex's own files", dialog);
});

test('a card keeps what Verify found until it is mended, and folds problems that have one cause', async () => {
  const place = await withInstalls('codex', 'claude-code');
  const { runtime, plugin } = installedPaths(place, 'claude-code');
  const handle = fs.openSync(runtime, 'r+');
  fs.writeSync(handle, 'damage', 0);
  fs.closeSync(handle);
  const app = await openApp(place);
  const { page, dialog, button, sees, goTo, confirm } = app;
  const claude = card(app, 'Claude Code');
  await goTo('Hosts');
  await button('Verify', claude);
  await sees('runtime-damaged', dialog);
  await button('Close', dialog);
  await sees('Qiongli needs a repair in Claude Code', claude);
  await sees('Qiongli needs a repair in Codex', card(app, 'Codex'));
  expect(await page.getByRole('alert').filter({ hasText: 'runtime-damaged' }).count()).toBe(1);
  await button('Repair…', claude);
  await confirm('Repair', 'Repair finished in Claude Code');
  await sees('Installed. Start a new conversation in Claude Code', claude);
  await sees('One step left', card(app, 'Codex'));
  expect(await claude.locator('dt:text("Starts") + dd .badge').textContent()).toBe('Yes');

  fs.rmSync(path.join(plugin, 'skills'), { recursive: true });
  await button('Verify', claude);
  await sees('file-missing', dialog);
  await button('Close', dialog);
  await sees('And 5 more like it', claude);
  expect(await claude.getByRole('alert').count()).toBe(1);
  const { stdout } = await qiongli(place, ['status', 'claude-code']);
  expect([stdout.match(/file-missing/g)!.length, stdout.match(/SKILL\.md/g)!.length]).toEqual([1, 6]);
});

test('History says what an undo undid, and offers no undo once the backups are cleared', async () => {
  const place = await withInstalls('claude-code');
  const run = async (...args: string[]) => (await qiongli(place, [...args, '--yes', '--json'])).json.receipts[0].id;
  await run('undo', await run('undo', await run('remove', 'claude-code')));
  expect((await qiongli(place, ['receipts'])).stdout).toMatch(
    /undo rc-\w+, bringing back remove.*\n.*undo rc-\w+, taking back remove/,
  );
  const { page, button, sees, goTo, confirm } = await openApp(place);
  const undoButtons = page.getByRole('button', { name: 'Undo…' });
  await goTo('History');
  await sees('Brought back: Removed Qiongli · Claude Code');
  await sees('Undid: Removed Qiongli · Claude Code');
  expect(await undoButtons.count()).toBe(3);
  await goTo('Hosts');
  await button('Clear…');
  await confirm('Clear', 'Cleared');
  await goTo('History');
  await sees('Backup no longer kept');
  expect(await undoButtons.count()).toBe(0);
});

test('Finish in Codex says that it reformats the settings, and shows progress', async () => {
  const place = await withInstalls('codex');
  const gate = path.join(place.root, 'gate');
  const bin = writeFiles(path.join(place.root, 'bin'), {
    codex: `#!/bin/sh\nwhile [ -d '${place.root}' ] && [ ! -e '${gate}' ]; do /bin/sleep 0.1; done\n`,
  });
  fs.chmodSync(path.join(bin, 'codex'), 0o755);
  writeFiles(place.home, { '.codex/config.toml': 'model = "x"\r\n' });
  const app = await openApp(place, { env: { PATH: bin } });
  const { dialog, button, press, sees, goTo } = app;
  await goTo('Hosts');
  await button('Repair…', card(app, 'Codex'));
  await sees(/Codex then rewrites .*config\.toml/, dialog);
  expect(await dialog.textContent()).not.toContain('The rest of the file stays as it is');
  await press(dialog.getByRole('checkbox'), 'Space');
  await sees('The rest of the file stays as it is', dialog);
  await button('Repair', dialog);
  await button('Finish in Codex…', dialog);
  await sees(/Codex then rewrites .*config\.toml/, dialog.last());
  await button('Run it', dialog.last());
  await sees('Waiting for Codex', dialog.last());
  await dialog.last().getByRole('progressbar').waitFor();
  fs.writeFileSync(gate, '');
  await dialog.getByRole('progressbar').waitFor({ state: 'detached' });
});

test('a double click, or a second press while the first is under way, acts once', async () => {
  const { place, runId } = await startedRun();
  const { app, page, button, sees, goTo } = await openApp(place);
  await page.evaluate((id) => location.assign(`#/runs/${id}`), runId);
  // By the second click, the button under the pointer is Resume.
  await page.getByRole('button', { name: 'Pause' }).hover();
  await page.mouse.down();
  await page.mouse.up();
  await page.getByRole('button', { name: 'Resume' }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await goTo('Projects');
  await sees('A project is the folder');
  expect((await qiongli(place, ['runs', '--json'])).json.runs[0].status).toBe('paused');

  await app.evaluate(({ dialog }) => {
    globalThis.pickers = 0;
    dialog.showOpenDialog = () => new Promise(() => globalThis.pickers++);
  });
  await button('Add a folder…');
  await page.keyboard.press('Enter');
  await goTo('History');
  await sees('Nothing has been changed yet');
  expect(await app.evaluate(() => globalThis.pickers)).toBe(1);
});
