import fs from 'node:fs';
import path from 'node:path';
import { app, dialog, Menu } from 'electron';
import { recoverChanges } from '../../src-core/changes/apply.ts';
import { explain } from '../../src-core/errors.ts';
import { dataFolder } from '../../src-core/machine.ts';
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
  app.once('will-quit', (event) => {
    event.preventDefault();
    unwatch();
    desk.store.close();
    void desk.sidecar.end().finally(() => app.exit());
  });
}

async function start(): Promise<void> {
  const desk = new Desk();
  // Chromium's files live with the rest of ours, which also makes it one instance for each data folder.
  const data = dataFolder(desk.installer.machine);
  fs.mkdirSync(path.dirname(data), { recursive: true });
  fs.mkdirSync(path.join(data, 'app'), { recursive: true, mode: 0o700 });
  app.setPath('userData', path.join(data, 'app'));
  if (!app.requestSingleInstanceLock()) return app.quit();

  declarePage();
  Menu.setApplicationMenu(null);
  const ready = app.whenReady().then(() => serve(desk));
  const open = (links: string[]): Promise<void> => ready.then(() => showWindow(routeOfLinks(links)));
  app.on('second-instance', (_event, argv) => void open(argv));
  app.on('open-url', (_event, link) => void open([link]));
  app.on('activate', () => void open([]));
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
  // Elsewhere the package declares the link scheme.
  if (app.isPackaged && process.platform === 'win32') {
    app.setAppUserModelId('org.qiongli.desktop');
    app.setAsDefaultProtocolClient('qiongli');
  }
  await open(process.argv);
  openWindow()?.webContents.once('did-stop-loading', () => void desk.sidecar.start());
}

start().catch((error: unknown) => {
  const { message, fix } = explain(error);
  dialog.showErrorBox('Qiongli', `${message}\n${fix}`);
  app.exit(1);
});
