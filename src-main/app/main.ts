// The entry of the main process. Compiling the rest is a good part of a start, so the compiled code is kept.
import fs from 'node:fs';
import { createRequire, enableCompileCache } from 'node:module';
import path from 'node:path';
import { app, dialog } from 'electron';
import { explain } from '../../src-core/errors.ts';
import { dataFolder, thisMachine } from '../../src-core/machine.ts';
import { moveFormerData } from '../../src-core/store/move.ts';

try {
  moveFormerData(thisMachine());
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
  // The language setting is in the store, which could not be opened.
  const en = explain(error).in('en');
  const zh = explain(error).in('zh');
  dialog.showErrorBox('Qiongli', `${en.message}\n${en.fix}\n\n${zh.message}\n${zh.fix}`);
  app.exit(1);
}
