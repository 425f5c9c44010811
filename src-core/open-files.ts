// Windows cannot rename or delete a file that another program has open, as a virus scanner or OneDrive often briefly has.
import { errnoOf } from './errors.ts';

const PATIENCE_MS = 3000;
const PAUSE_MS = 50;

/** Windows reports a file in use as it does a forbidden one. */
export function mayBeInUse(error: unknown): boolean {
  return process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errnoOf(error) ?? '');
}

/** Tries `step` again for a few seconds, and then throws its last error. `recheck` throws if the wait made it wrong. */
export function retryWhileInUse(step: () => void, recheck?: () => void): void {
  const deadline = performance.now() + PATIENCE_MS;
  for (let isRetry = false; ; isRetry = true) {
    try {
      if (isRetry) recheck?.();
      return step();
    } catch (error) {
      if (!mayBeInUse(error) || performance.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
