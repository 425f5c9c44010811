import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { repository } from './bundle.ts';
import { provideElectron, standInNotice } from './setup/electron.ts';

console.error('Building Qiongli…');
await import('./build.ts');

if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  console.error('There is no display here, so the window cannot open. This is "dist/bin/qiongli status" instead:\n');
  spawnSync(path.join(repository, 'dist/bin/qiongli'), ['status'], { stdio: 'inherit' });
} else {
  const { executable, switches, isStandIn } = provideElectron();
  if (isStandIn) console.error(standInNotice);
  // Terminals inside Electron editors set this, and the app would start as plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  const app = spawnSync(executable, [...switches, repository, ...process.argv.slice(2)], { stdio: 'inherit' });
  process.exitCode = app.status ?? 1;
}
