// The one time Qiongli launches a host: on the user's word, with fixed arguments, no shell and bounded time.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Machine } from '../../src-core/machine.ts';
import type { FinishingStep, Host, Place } from '../hosts/host.ts';
import { installFault } from './faults.ts';

const FINISH_TIMEOUT_MS = 60_000;

export interface FinishOffer {
  /** Exactly what would be run. */
  command: string;
  /** False when the host has no command-line program here; then only `link` and the host's own menu remain. */
  canRun: boolean;
  link: string;
}

/** An app started from the macOS Finder gets a PATH without the folders that package managers use. */
export function searchPath({ env, platform }: Machine): string[] {
  const listed = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return platform === 'darwin' ? [...listed, '/opt/homebrew/bin', '/usr/local/bin'] : listed;
}

/** On Windows a `.cmd` launcher needs a shell, so only an `.exe` will do. */
function findProgram(machine: Machine, { program, folders }: FinishingStep): string | undefined {
  return [...searchPath(machine), ...folders]
    .map((folder) => path.join(folder, machine.platform === 'win32' ? `${program}.exe` : program))
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

export function offerFinish(host: Host, place: Place): FinishOffer | undefined {
  if (!host.finish) return undefined;
  const step = host.finish(place);
  const { program, args, link } = step;
  return {
    command: [program, ...args].join(' '),
    canRun: findProgram(place.machine, step) !== undefined,
    link,
  };
}

export function runFinishingStep(host: Host, place: Place): Promise<void> {
  const { machine, folder } = place;
  const step = host.finish!(place);
  const { program, args, env, link, menu } = step;
  const file = findProgram(machine, step);
  if (!file) return Promise.reject(installFault('finish-unavailable', program, link, host.name, menu));
  const options = {
    cwd: folder,
    // A program from nvm is a script that needs the Node beside it.
    env: { ...machine.env, PATH: [path.dirname(file), ...searchPath(machine)].join(path.delimiter), ...env },
    timeout: FINISH_TIMEOUT_MS,
    killSignal: 'SIGKILL' as const,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    const child = execFile(file, args, options, (error) => {
      if (!error) return resolve();
      // What the host printed stays out of the message: it can quote a configuration that holds secrets.
      const command = [program, ...args].join(' ');
      const ending = String(error.code ?? error.signal);
      reject(
        error.killed
          ? installFault('finish-hangs', command, link, host.name, menu)
          : installFault('finish-failed', command, ending, host.name, menu),
      );
    });
    child.stdin?.end();
  });
}
