// A tour of every screen and dialog. Set QIONGLI_SCREENS to a folder to keep a picture of each.
import fs from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { playScene } from '../../scripts/scene.ts';
import { openApp, type App } from '../rig/app.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';

const CANARY = 'CANARY';
const REFERENCE = `qsr1_${'c0ffee42'.repeat(4)}`;
const HOME = {
  '.codex/config.toml': `[mcp_servers.other]\ncommand = "other"\nenv = { KEY = "${CANARY}" }\n\n[mcp_servers.qiongli]\ncommand = "qiongli"\nargs = ["mcp", "serve", "--transport", "stdio"]\nenv = { PUBMED_KEY = "${CANARY}" }\n`,
  '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_API_KEY: CANARY } }),
  '.config/qiongli/providers.json': JSON.stringify({ pubmed: CANARY }),
  '.config/qiongli/v2/settings.json': JSON.stringify({
    revision: 1,
    agent_backends: { openai: { enabled: true, api_key_ref: REFERENCE } },
  }),
};

/** Whatever sticks out of the window sideways, or is cut off by its own box. A source's page is meant to pan. Runs in the page. */
function clipped() {
  return [...document.querySelectorAll<HTMLElement>('body *')]
    .filter(
      (element) =>
        element.checkVisibility() && element.clientWidth > 1 && !element.closest('.unseen, .label, .page-frame'),
    )
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      const { overflowY } = getComputedStyle(element);
      const isCut = overflowY === 'hidden' && element.scrollHeight > element.clientHeight + 1;
      return isCut || left < -1 || right > innerWidth + 1 || element.scrollWidth > element.clientWidth + 8;
    })
    .map((element) => element.outerHTML.slice(0, 120));
}

function inspector({ app, page, choose }: App) {
  async function resize(width: number, height: number, zoom: number) {
    await app.evaluate(
      ({ BrowserWindow }, size) => {
        const window = BrowserWindow.getAllWindows()[0]!;
        window.setContentSize(size.width, size.height);
        window.webContents.setZoomFactor(size.zoom);
      },
      { width, height, zoom },
    );
    await page.waitForFunction((wanted) => innerWidth === wanted, width / zoom);
  }
  async function picture(name: string) {
    if (!process.env.QIONGLI_SCREENS) return;
    const png = await app.evaluate(async ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]!;
      await webContents.executeJavaScript('new Promise((r) => requestAnimationFrame(() => setTimeout(r, 100)))');
      return (await webContents.capturePage()).toPNG().toString('base64');
    });
    writeFiles(process.env.QIONGLI_SCREENS, { [`${name}.png`]: Buffer.from(png, 'base64') });
  }
  return async (name: string) => {
    await page.locator('progress').waitFor({ state: 'detached' });
    expect.soft(await page.content(), name).not.toMatch(new RegExp(`${CANARY}|${REFERENCE}`));
    for (const [theme, language] of [
      ['dark', 'zh'],
      ['light', 'en'],
    ]) {
      await choose(theme, language);
      await resize(900, 600, 2);
      expect.soft(await page.evaluate(clipped), `${name} at 200%, ${language}`).toEqual([]);
      await picture(`${name}-${language}-zoomed`);
      await resize(900, 600, 1);
      expect.soft(await page.evaluate(clipped), `${name} at 900×600, ${language}`).toEqual([]);
      await resize(1160, 1000, 1);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect
        .soft(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          `${name}, ${theme}`,
        )
        .toEqual([]);
      await picture(`${name}-${language}`);
    }
  };
}

test('the screens for setting up and support are accessible, unclipped and free of secrets', async () => {
  const place = scratch();
  writeFiles(place.home, HOME);
  const window = await openApp(place);
  const { page, dialog, button, sees, goTo, confirm, willPick } = window;
  const inspect = inspector(window);
  await inspect('welcome');
  await goTo('Projects');
  await inspect('no-projects');

  await goTo('Hosts');
  await button('Install…', page.getByRole('region', { name: 'Codex', exact: true }));
  await inspect('install-preview');
  await button('Install', dialog);
  await sees('Recorded in History', dialog);
  await inspect('install-receipt');
  await button('Close', dialog);
  await inspect('hosts');

  await goTo('Support');
  await inspect('support');
  await button('Run the diagnosis');
  await inspect('diagnosis');
  await button('Close', dialog);
  await button('Make a support bundle…');
  await inspect('bundle');
  const zip = path.join(place.root, 'bundle.zip');
  await willPick(zip);
  await button('Save…', dialog);
  await sees(`Saved as ${zip}`);
  const saved = Object.values(unzipSync(fs.readFileSync(zip))).map((bytes) => Buffer.from(bytes).toString());
  expect(saved).toEqual(await dialog.locator('pre').allTextContents());
  await button('Close', dialog);

  await button('Remove the key…');
  await inspect('credential');
  await button('Remove', dialog);
  await sees('keychain-unavailable', dialog);
  await button('Cancel', dialog);
  await button('Clean up…');
  await inspect('clean-up');
  await confirm('Clean up', 'Cleaned up');
  await goTo('History');
  await inspect('history');
  await button('Details', page.getByRole('listitem').filter({ hasText: 'Cleaned up' }));
  await inspect('receipt');
  await button('Close', dialog);
  await goTo('Settings');
  await inspect('settings');
});

test('the screens for research are accessible and unclipped', async () => {
  const place = scratch();
  await playScene(place.project, place.env);
  const window = await openApp(place);
  const { page, dialog, press, button, sees, follow, goTo, confirm } = window;
  const inspect = inspector(window);
  await inspect('overview');
  await follow(/Needs your approval/);
  await sees('Choose a sentence');
  await inspect('review');
  await page.keyboard.press('m');
  await page.locator('.highlight').first().waitFor();
  await page.keyboard.press('e');
  await inspect('review-evidence');
  await button('Cancel');
  await press(page.getByRole('radio', { name: 'Prose' }), 'ArrowRight');
  await inspect('review-source');
  await button('Send back…');
  await inspect('send-back');
  await button('Cancel', dialog);
  await button('Approve');
  await button('Undo…');
  await inspect('undo');
  await confirm('Undo', 'Undone');
  await button('Send back…');
  await page.keyboard.type('Say how recall is measured.');
  await button('Send back', dialog);
  await sees('Back with the author.');
  await inspect('sent-back');
  await follow('The whole run');
  await inspect('run');
  await goTo('Projects');
  await inspect('projects');
  await follow(/my paper/);
  await inspect('project');
  await press(page.getByRole('button', { name: /F1 · / }));
  await inspect('task');
  await button('Close', dialog);
  await button('Check the manuscript');
  await sees('Choose a sentence');
  await inspect('manuscript');
  fs.renameSync(place.project, path.join(place.root, 'moved'));
  await goTo('Overview');
  await sees('is no longer where it was');
  await inspect('folder-gone');
});
