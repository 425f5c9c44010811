import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright';
import { newId } from '../../src-core/digest.ts';
import { thisMachine } from '../../src-core/machine.ts';
import { openStore } from '../../src-core/store/store.ts';
import { addProject } from '../../src-mcp/projects/projects.ts';
import { saveRun } from '../../src-mcp/runs/runs.ts';
import { startRun } from '../../src-mcp/runs/start.ts';
import { appCommand, launchApp } from '../launch-app.ts';
import { startDisplay } from '../setup/display.ts';
import { sampleInTurns, median, scratchEnvironment, type Comparison } from './measure.ts';

const PROJECTS = 200;
const RUNS_EACH = 25;
const ROUNDS = 11;
const RESPONSIVE_MS = 200;
const EMPTY_APP = `const { app, BrowserWindow } = require('electron');
app.whenReady().then(() => new BrowserWindow({ width: 1160, height: 780 }).loadFile(__dirname + '/empty.html'));`;

/** Returns the id of one of the projects. */
function fillStore(folder: string, env: { HOME: string }): string {
  const store = openStore({ ...thisMachine(), home: env.HOME, env });
  const ids = store.db.transaction(() =>
    Array.from({ length: PROJECTS }, (_, number) => {
      const root = path.join(folder, `paper ${number}`);
      fs.mkdirSync(root);
      const run = startRun(store, addProject(store, root), { tasks: ['A1', 'B2', 'F1'], mode: 'duo' });
      for (let copy = 1; copy < RUNS_EACH; copy++) saveRun(store, { ...run, id: newId('run') });
      return run.projectId;
    }),
  );
  store.db.close();
  return ids[0]!;
}

/** From spawning to the page's last large paint. The page is asked afterwards, so no debugger slows either start. */
async function timeStart(env: Record<string, string>, shows: string, entry?: string): Promise<number> {
  const began = Date.now();
  const child = spawn(...appCommand({ entry, args: ['--remote-debugging-port=0'] }), { env });
  const ended = once(child, 'exit');
  try {
    let address: string | undefined;
    for await (const line of createInterface(child.stderr)) if ((address = /ws:\/\/\S+/.exec(line)?.[0])) break;
    await sleep(2500);
    const browser = await chromium.connectOverCDP(address!);
    const page = browser.contexts()[0]!.pages()[0] ?? (await browser.contexts()[0]!.waitForEvent('page'));
    await page.getByText(shows).first().waitFor();
    const painted = await page.evaluate(
      () =>
        new Promise<number>((resolve) => {
          new PerformanceObserver((paints) =>
            resolve(performance.timeOrigin + paints.getEntries().at(-1)!.startTime),
          ).observe({ type: 'largest-contentful-paint', buffered: true });
        }),
    );
    await browser.close();
    return painted - began;
  } finally {
    child.kill();
    await ended;
  }
}

/** From following a link to the frame after its list is there. */
export function timeOpening(page: Page, route: string, selector: string): Promise<number> {
  return page.evaluate(
    async ([to, list]) => {
      const frame = (): Promise<number> => new Promise(requestAnimationFrame);
      const began = performance.now();
      const before = document.querySelector('main');
      location.hash = to;
      while (before?.isConnected || !document.querySelector(list)) await frame();
      await frame();
      return performance.now() - began;
    },
    [route, selector] as const,
  );
}

async function timeLists(env: Record<string, string>, projectId: string): Promise<Comparison[]> {
  const window = await launchApp({ env });
  try {
    const page = await window.firstWindow();
    await page.getByText('Service running').waitFor();
    const times = await sampleInTurns(ROUNDS, {
      Projects: () => timeOpening(page, '/projects', `main li:nth-child(${PROJECTS})`),
      'one project': () => timeOpening(page, `/projects/${projectId}`, 'main a[href^="#/runs/"]'),
      Overview: () => timeOpening(page, '/', 'main a[href^="#/runs/"]'),
    });
    return Object.entries(times).map(([screen, samples]) => ({
      work: `App, opening ${screen}, with ${PROJECTS} projects and ${PROJECTS * RUNS_EACH} runs`,
      against: 'a fixed limit',
      unit: 'ms',
      ours: median(samples),
      theirs: RESPONSIVE_MS,
      target: 1,
    }));
  } finally {
    await window.close();
  }
}

export async function measureApp(folder: string): Promise<Comparison[]> {
  const display = await startDisplay();
  const env = { ...scratchEnvironment(folder), ...display.env, DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  const projectId = fillStore(folder, env);
  fs.writeFileSync(path.join(folder, 'empty.html'), 'Empty');
  fs.writeFileSync(path.join(folder, 'empty.cjs'), EMPTY_APP);
  try {
    const { ours, theirs } = await sampleInTurns(ROUNDS, {
      ours: () => timeStart(env, 'Research question'),
      theirs: () => timeStart(env, 'Empty', path.join(folder, 'empty.cjs')),
    });
    const start = { work: 'App, start to a usable Overview', against: 'an empty Electron window', unit: 'ms' };
    return [
      { ...start, ours: median(ours), theirs: median(theirs), target: 1.5 },
      ...(await timeLists(env, projectId)),
    ];
  } finally {
    display.stop();
  }
}
