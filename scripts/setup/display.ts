import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface Display {
  /** Add this to the environment of a program that opens a window. */
  env: Record<string, string>;
  stop(): void;
}

/** A private X server on Linux, so that windows need no desktop and disturb none. Other systems use their own screen. */
export async function startDisplay(): Promise<Display> {
  if (process.platform !== 'linux') return { env: {}, stop() {} };
  const args = ['-displayfd', '1', '-screen', '0', '1600x1200x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = (): void => void server.kill();
  process.once('exit', stop);
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit').then(() => [])]);
  if (!number) throw new Error('Xvfb ended before it opened a display.');
  return { env: { DISPLAY: `:${String(number).trim()}` }, stop };
}
