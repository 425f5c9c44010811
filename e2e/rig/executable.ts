import { spawn } from 'node:child_process';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Scratch } from './scratch.ts';

const name = process.platform === 'win32' ? 'qiongli.exe' : 'qiongli';
export const executable = path.join(import.meta.dirname, '../../dist/bin', name);

/** Runs the built CLI in the scratch project, with no terminal and no PATH. */
export async function qiongli(place: Scratch, args: string[], env: Record<string, string> = {}, program = executable) {
  const child = spawn(program, args, {
    cwd: place.project,
    env: { ...place.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = new Promise<number | null>((resolve, reject) => child.on('close', resolve).on('error', reject));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
  return { code, stdout, stderr, json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
}
