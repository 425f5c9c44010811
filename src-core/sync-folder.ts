import fs from 'node:fs';
import { errnoOf } from './errors.ts';

/** Memory sticks, network shares and cloud drives keep no modes, or cannot sync a folder. */
export function ignoreUnsupported(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!['EINVAL', 'ENOSYS', 'ENOTSUP', 'EPERM'].includes(errnoOf(error) ?? '')) throw error;
  }
}

export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const handle = fs.openSync(folder, 'r');
  try {
    ignoreUnsupported(() => fs.fsyncSync(handle));
  } finally {
    fs.closeSync(handle);
  }
}
