import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../rig/app.ts';
import { qiongli } from '../rig/executable.ts';
import { hostPath } from '../rig/hosts.ts';
import { installedPaths, installing, rewrite } from '../rig/installer.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';

const CONFIG = '# mine\nmodel = "my-model"\n';

function withHosts() {
  const place = scratch();
  writeFiles(place.home, { '.codex/config.toml': CONFIG, '.claude/settings.json': '{}' });
  return place;
}

test('previews, installs, verifies and removes both hosts, then offers to clear what is left', async () => {
  const place = withHosts();
  const hostFolders = () => ['.codex', '.claude'].map((name) => snapshot(path.join(place.home, name)));
  const before = hostFolders();
  const { page, dialog, button, sees, goTo, confirm } = await openApp(place);
  await goTo('Hosts');
  const card = (name: string) => page.getByRole('region', { name, exact: true }).first();

  await button('Install…', card('Codex'));
  await sees('+[marketplaces.qiongli-desktop]', dialog);
  expect(await dialog.textContent()).not.toContain('my-model');
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });
  expect(hostFolders()).toEqual(before);
  expect(await page.locator(':focus').textContent()).toBe('Install…');

  for (const name of ['Codex', 'Claude Code']) {
    await button('Install…', card(name));
    await confirm('Install', `Installed in ${name}`);
    await button('Verify', card(name));
    await sees('Qiongli started and listed its tools.', dialog);
    expect(await dialog.locator('dt:text("Used by the host") + dd .badge').textContent()).toBe('No');
    await button('Close', dialog);
  }
  await sees('One step left', card('Codex'));
  await sees('Installed. Start a new conversation in Claude Code', card('Claude Code'));

  const { entry, runtime } = installedPaths(place, 'claude-code');
  const host = await sidecar(place, { env: JSON.parse(fs.readFileSync(entry, 'utf8')).mcpServers.qiongli.env });
  await sees(/Claude Code last started Qiongli (just now|\d minutes? ago)/);
  await host.client.close();

  for (const name of ['Codex', 'Claude Code']) {
    await button('Remove…', card(name));
    await confirm('Remove', `Removed from ${name}`);
    await sees(`Qiongli is not installed in ${name} yet.`);
  }
  expect(hostFolders()).toEqual(before);
  expect(fs.existsSync(runtime)).toBe(true);
  await button('Clear…');
  await confirm('Clear', 'Cleared');
  expect(fs.existsSync(runtime)).toBe(false);
});

test('an edit outlives repair, removal and Clear, and goes only by a choice that names it', async () => {
  const place = withHosts();
  await qiongli(place, ['install', 'codex', '--yes', '--activate'], { PATH: hostPath(place) });
  const skill = path.join(installedPaths(place, 'codex').cache, 'skills/peer-review/SKILL.md');
  fs.appendFileSync(skill, 'Ask about sample size.\n');
  const isKept = () =>
    fs
      .globSync(path.join(place.data, 'backups/*/*'))
      .some((file) => fs.readFileSync(file).includes('Ask about sample'));
  const { dialog, button, sees, goTo, confirm } = await openApp(place, { env: { PATH: hostPath(place) } });
  await goTo('Hosts');
  await button('Repair…');
  await sees('-Ask about sample size.', dialog);
  await confirm('Repair and finish', 'Repair finished in Codex');
  await button('Remove…');
  await confirm('Remove', 'Removed from Codex');
  await button('Clear…');
  await confirm('Clear', 'Cleared');
  expect(isKept()).toBe(true);

  await button('Delete my edits…');
  await sees(skill, dialog);
  await confirm('Delete my edits', 'Edits deleted');
  expect(isKept()).toBe(false);
});

test('a first run reaches a working Codex in two clicks, then offers the sample and its sentence', async () => {
  const place = scratch();
  writeFiles(place.home, { '.codex/config.toml': CONFIG });
  const { app, page, dialog, button, sees, confirm } = await openApp(place, { env: { PATH: hostPath(place) } });
  await page.getByRole('button', { name: 'Install…' }).click();
  await sees('codex plugin add qiongli@qiongli-desktop', dialog);
  await dialog.getByRole('button', { name: 'Install and finish' }).click();
  await sees('Installed. Start a new conversation in Codex', dialog);
  expect((await qiongli(place, ['verify', 'codex'])).code).toBe(0);
  await button('Close', dialog);

  await button('Try the sample project');
  await confirm('Create', 'The sample project is ready');
  await button('Copy');
  await sees('Copied');
  expect(await app.evaluate(({ clipboard }) => clipboard.readText())).toMatch(/Qiongli/);
  const { projects } = await (await sidecar(place)).call('status');
  expect(projects.map(({ name }) => name)).toContain('Qiongli sample');
});

test('the receipt of a Codex install offers the step that is left, and notices when it is taken', async () => {
  const place = withHosts();
  const { app, page, dialog, button, sees, goTo } = await openApp(place);
  await app.evaluate(({ shell }) => void (shell.openExternal = async (link) => void (globalThis.opened = link)));
  await goTo('Hosts');
  await button('Install…', page.getByRole('region', { name: 'Codex', exact: true }));
  await button('Install', dialog);
  await button('Finish in Codex', dialog);
  await sees('type /plugins in Codex', dialog);
  expect(await app.evaluate(() => globalThis.opened)).toMatch(/^codex:\/\//);
  await app.close();

  const again = await openApp(place, { env: { PATH: hostPath(place) } });
  await again.goTo('Support');
  await again.button('Run the diagnosis');
  await again.button('Finish in Codex…', again.dialog);
  await again.button('Run it', again.dialog.last());
  await again.sees('Installed. Start a new conversation in Codex', again.dialog);
});

test('offers an update, refuses a preview that went stale, and repairs even with a damaged database', async () => {
  const place = withHosts();
  installing(place).change('install', 'claude-code');
  const { app, dialog, button, sees, confirm } = await openApp(place);
  await button('Update…');
  await confirm('Update', 'Updated in Claude Code');

  await button('Install…');
  await sees('The exact change', dialog);
  rewrite(path.join(place.home, '.codex/config.toml'), (text) => `${text}# later\n`);
  await button('Install', dialog);
  await sees('plan-stale', dialog);
  await button('Preview again', dialog);
  await confirm('Install', 'Installed in Codex');
  expect(fs.readFileSync(path.join(place.home, '.codex/config.toml'), 'utf8')).toContain('# later');
  await app.close();

  const { skill } = installedPaths(place, 'claude-code');
  fs.rmSync(skill);
  for (const file of fs.globSync(path.join(place.data, 'qiongli.db*'))) fs.writeFileSync(file, 'damaged '.repeat(999));
  const again = await openApp(place);
  await again.sees('store-corrupt');
  await again.goTo('Support');
  await again.button('Run the diagnosis');
  await again.button('Repair…', again.dialog.getByRole('region', { name: 'Claude Code' }));
  await again.sees('It will be set aside', again.dialog);
  await again.sees('0 projects, 0 runs and 3 receipts', again.dialog);
  await again.sees('approval-setting-lost', again.dialog);
  await again.confirm('Repair', 'Repair finished in Claude Code');
  expect(fs.existsSync(skill)).toBe(true);
  await again.goTo('History');
  await again.sees('Repaired Qiongli · Claude Code');
  await again.sees('Installed Qiongli · Codex');
});

test('adds the command, exports to a repository, and follows a chosen host folder', async () => {
  const place = withHosts();
  const { page, button, sees, goTo, confirm, willPick } = await openApp(place);
  await goTo('Settings');
  await button('Add…');
  await confirm('Add', 'Command added');
  expect(fs.existsSync(path.join(place.home, '.local/bin/qiongli'))).toBe(true);

  const elsewhere = writeFiles(path.join(place.root, 'work codex'), {});
  await willPick(elsewhere);
  await button('Choose…', page.getByRole('listitem').filter({ hasText: 'Codex' }));
  await sees(elsewhere);
  expect((await qiongli(place, ['status', 'codex', '--json'])).json.hosts[0].folder).toBe(elsewhere);

  await goTo('Hosts');
  await willPick(place.project);
  await button('Export to a repository…');
  await confirm('Export', 'Exported');
  expect(fs.readdirSync(place.project)).toContain('QIONGLI-CLOUD.md');
  await sees('Remote only');
});
