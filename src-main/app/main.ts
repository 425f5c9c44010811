// The entry of the main process. Compiling the rest is a good part of a start, so the compiled code is kept.
import fs from 'node:fs';
import { createRequire, enableCompileCache } from 'node:module';
import path from 'node:path';
import { app, dialog } from 'electron';
import { explain } from '../../src-core/errors.ts';
import { dataFolder, thisMachine } from '../../src-core/machine.ts';

try {
  // Chromium's files live with the rest of ours, which also makes it one instance for each data folder.
  const data = dataFolder(thisMachine());
  const own = path.join(data, 'app');
  fs.mkdirSync(path.dirname(data), { recursive: true });
  fs.mkdirSync(own, { recursive: true, mode: 0o700 });
  app.setPath('userData', own);
  enableCompileCache(path.join(own, 'compiled'));
  if (app.requestSingleInstanceLock()) createRequire(__filename)('./app.cjs');
  else app.quit();
} catch (error) {
  const { message, fix } = explain(error);
  dialog.showErrorBox('Qiongli', `${message}\n${fix}`);
  app.exit(1);
}
