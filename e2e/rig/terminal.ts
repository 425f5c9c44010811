import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { executable } from './executable.ts';
import type { Scratch } from './scratch.ts';

/** Runs the built CLI in a real terminal. `answer` is called at the prompt, with what has been shown, and returns what to type. */
export async function inTerminal(
  place: Scratch,
  args: string[],
  answer: (shown: string) => string | Promise<string>,
  program = executable,
) {
  const command = [program, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const child = spawn('/usr/bin/script', ['--quiet', '--return', '--command', command, '/dev/null'], {
    cwd: place.project,
    env: place.env,
  });
  const closed = once(child, 'close');
  let shown = '';
  let asked = false;
  for await (const chunk of child.stdout.setEncoding('utf8')) {
    shown += chunk;
    if (asked || !shown.includes('[y/N]')) continue;
    asked = true;
    child.stdin.write(`${await answer(shown)}\n`);
  }
  const [code] = await closed;
  return { code, shown, asked };
}
