// The copy of the executable that hosts start, so that they outlive the app's own location and version.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { sourceDigest } from '../../src-core/assets.ts';
import { followLinks, locateStaged, statusOf } from '../../src-core/changes/disk.ts';
import { sha256 } from '../../src-core/digest.ts';
import { explain } from '../../src-core/errors.ts';
import { fileFault } from '../../src-core/file-faults.ts';
import { dataFolder, type Machine } from '../../src-core/machine.ts';
import { retryWhileInUse } from '../../src-core/open-files.ts';
import { syncFolder } from '../../src-core/sync-folder.ts';
import { formatJson, readHint } from '../hosts/host-files.ts';
import { installFault } from './faults.ts';
import type { Installer } from './installer.ts';

const Seal = z.object({ sha256: z.string(), size: z.int() });

export function runtimesFolder(machine: Machine): string {
  return path.join(dataFolder(machine), 'runtime');
}

export function runtimeCommand(machine: Machine, id: string): string {
  return path.join(runtimesFolder(machine), id, machine.platform === 'win32' ? 'qiongli.exe' : 'qiongli');
}

export function runtimeIdOf(command: string): string {
  return path.basename(path.dirname(command));
}

/** Where this installer's executable goes. Named by what it was built from, as hashing it would slow every status. */
export function findCurrentRuntime({ machine, executable }: Installer): string {
  const size = fs.statSync(executable, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw installFault('executable-missing', executable);
  return runtimeCommand(machine, sha256(`${sourceDigest} ${size}`).slice(0, 16));
}

function sealFile(command: string): string {
  return path.join(path.dirname(command), 'runtime.json');
}

type RuntimeDamage = 'runtime-missing' | 'runtime-not-executable' | 'runtime-damaged';

/** Only a `thorough` check reads the executable. */
export function findRuntimeDamage(command: string, { thorough }: { thorough: boolean }): RuntimeDamage | undefined {
  const status = fs.statSync(command, { throwIfNoEntry: false });
  if (!status?.isFile()) return 'runtime-missing';
  if (process.platform !== 'win32' && !(status.mode & 0o100)) return 'runtime-not-executable';
  const seal = readHint(sealFile(command), Seal);
  const isIntact = seal?.size === status.size && (!thorough || seal.sha256 === sha256(fs.readFileSync(command)));
  return isIntact ? undefined : 'runtime-damaged';
}

function writeAtomically(place: string, content: string | Buffer, mode: number): void {
  if (statusOf(place)?.isDirectory()) throw fileFault('not-a-file', place);
  const staged = locateStaged(place);
  try {
    fs.rmSync(staged, { force: true });
    fs.writeFileSync(staged, content, { mode, flush: true });
    // Windows lets a running executable be renamed, but not replaced.
    if (process.platform === 'win32' && fs.existsSync(place))
      retryWhileInUse(() => fs.renameSync(place, `${place}.${Date.now()}.old`));
    retryWhileInUse(() => fs.renameSync(staged, place));
  } catch (error) {
    fs.rmSync(staged, { force: true });
    throw explain(error, place);
  }
}

/** Needs no journal: nothing names a new runtime until it is whole, and a sound one is never rewritten. Hold the change lock. */
export function placeRuntime(installer: Installer): void {
  const command = findCurrentRuntime(installer);
  const damage = findRuntimeDamage(command, { thorough: true });
  if (!damage) return;
  if (followLinks(installer.executable) === followLinks(command)) throw installFault('repair-needs-original', command);
  const bytes = fs.readFileSync(installer.executable);
  fs.mkdirSync(path.dirname(command), { recursive: true });
  writeAtomically(sealFile(command), formatJson({ sha256: sha256(bytes), size: bytes.length }), 0o644);
  writeAtomically(command, bytes, 0o755);
  for (const folder of [path.dirname(command), runtimesFolder(installer.machine)]) syncFolder(folder);
}
