import { flushCompileCache } from 'node:module';
import path from 'node:path';
import { app, Menu } from 'electron';
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { Desk } from './desk.ts';
import { appHandlers } from './handlers/app.ts';
import { changeHandlers } from './handlers/changes.ts';
import { hostHandlers } from './handlers/hosts.ts';
import { projectHandlers } from './handlers/projects.ts';
import { runHandlers } from './handlers/runs.ts';
import { supportHandlers } from './handlers/support.ts';
import { answerRequests } from './ipc.ts';
import { routeOfLinks } from './links.ts';
import { approvalNotifier } from './notifications.ts';
import { declarePage, servePage } from './page.ts';
import { announceChange, openWindow, showWindow } from './window.ts';

/** What the first screen can do without waits this long. */
const SETTLED_MS = 1500;

function serve(desk: Desk): void {
  servePage(path.join(__dirname, 'renderer'));
  answerRequests(
    {
      ...appHandlers(desk),
      ...hostHandlers(desk),
      ...changeHandlers(desk),
      ...projectHandlers(desk),
      ...runHandlers(desk),
      ...supportHandlers(desk),
    },
    () => desk.language,
  );
  desk.followSettings();
  desk.store.attempt(recoverChanges);
  const notify = approvalNotifier(desk);
  const unwatch = desk.store.watch(() => {
    announceChange();
    notify();
  });
  setTimeout(() => {
    void desk.sidecar.start();
    if (process.platform === 'linux') openWindow()?.setIcon(path.join(__dirname, 'icon.png'));
    flushCompileCache();
  }, SETTLED_MS);
  app.once('will-quit', (event) => {
    event.preventDefault();
    unwatch();
    desk.store.close();
    void desk.sidecar.end().finally(() => app.exit());
  });
}

const desk = new Desk();
declarePage();
Menu.setApplicationMenu(null);
const ready = app.whenReady().then(() => serve(desk));
const open = (links: string[]): void => void ready.then(() => showWindow(routeOfLinks(links)));
app.on('second-instance', (_event, argv) => open(argv));
app.on('open-url', (_event, link) => open([link]));
app.on('activate', () => open([]));
app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
// Elsewhere the package declares the link scheme.
if (app.isPackaged && process.platform === 'win32') {
  app.setAppUserModelId('org.qiongli.desktop');
  app.setAsDefaultProtocolClient('qiongli');
}
open(process.argv);
