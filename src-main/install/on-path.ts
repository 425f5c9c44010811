// The projection that makes `qiongli` a command in the user's terminal.
import fs from 'node:fs';
import path from 'node:path';
import { applyPlan, recoverChanges, withChangeLock } from '../../src-core/changes/apply.ts';
import { followLinks, observe } from '../../src-core/changes/disk.ts';
import { lines } from '../../src-core/changes/formats/lines.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import type { Receipt } from '../../src-core/changes/receipts.ts';
import { faults, type QiongliError } from '../../src-core/errors.ts';
import { formerDataFolder, localAppData, type Machine } from '../../src-core/machine.ts';
import { openStore, peekStore, type Store } from '../../src-core/store/store.ts';
import { installFault } from './faults.ts';
import { searchPath } from './finish.ts';
import { listReceiptsInEffect } from './footprint.ts';
import { isRootInAnothersHome, withStore, type Installer } from './installer.ts';
import { pruneRuntimes } from './retention.ts';
import { findCurrentRuntime, placeRuntime, findRuntimeDamage, runtimeIdOf, runtimesFolder } from './runtime.ts';

const SUBJECT = { kind: 'chore', id: 'path' } as const;
const PROFILE_LINE = 'export PATH="$HOME/.local/bin:$PATH" # Added by Qiongli';

const pathFault = faults({
  'path-taken': (file: string) => ({
    en: [`${file} is another program, which Qiongli will not replace.`, 'Uninstall or rename it, and try again.'],
    zh: [`${file} 是另一个程序，穷理不会替换它。`, '请卸载或重命名它，然后重试。'],
  }),
  'path-shadowed': (file: string) => ({
    en: [
      `Another qiongli, ${file}, comes first on the PATH, so a terminal may start that one.`,
      'If you no longer need it, uninstall it with the tool that installed it.',
    ],
    zh: [
      `PATH 中另一个 qiongli（${file}）排在前面，终端可能会启动它。`,
      '如已不再需要，请用当初安装它的工具将其卸载。',
    ],
  }),
  'path-folder-unlisted': (folder: string) => ({
    en: [`${folder} is not on the PATH.`, "Add it to the PATH in your shell's or system's settings."],
    zh: [`${folder} 不在 PATH 中。`, '请在 shell 或系统设置中将它加入 PATH。'],
  }),
});

export interface PathStatus {
  /** `outdated`: ours, but not a sound copy of this version. `taken`: someone else's file is in its place. */
  state: 'absent' | 'current' | 'outdated' | 'taken';
  file: string;
  problems: QiongliError[];
}

/** Windows keeps this folder on every user's PATH, so its registry needs no change. */
function locateLauncher(machine: Machine): string {
  if (machine.platform !== 'win32') return path.join(machine.home, '.local', 'bin', 'qiongli');
  return path.join(localAppData(machine), 'Microsoft', 'WindowsApps', 'qiongli.cmd');
}

/** A batch file is not read as UTF-8, so it names the runtime from its own folder, leaving out the user's name. */
function renderBatchFile(launcher: string, command: string): string {
  const relative = path.relative(path.dirname(launcher), command);
  return `@"${path.isAbsolute(relative) ? '' : '%~dp0'}${relative.replaceAll('%', '%%')}" %*\r\n`;
}

/** The runtime that the launcher starts, if the launcher is ours. */
function readLaunchedRuntime(machine: Machine): string | undefined {
  const launcher = locateLauncher(machine);
  const { entry, bytes } = observe(launcher);
  const batch = machine.platform === 'win32' ? /^@"(?:%~dp0)?(.+)" %\*\r\n$/.exec(String(bytes)) : undefined;
  const target = entry?.kind === 'link' ? entry.target : batch?.[1]!.replaceAll('%%', '%');
  const command = target && path.resolve(path.dirname(launcher), target);
  const former = formerDataFolder(machine);
  const ours = [runtimesFolder(machine), former && path.join(former, 'runtime')];
  return command && ours.includes(path.dirname(path.dirname(command))) ? command : undefined;
}

/** The file that a new terminal reads, for the shells that understand our line. */
function locateProfile({ platform, env, home }: Machine): string | undefined {
  if (platform === 'win32') return undefined;
  const shell = path.basename(env.SHELL || 'sh');
  if (shell === 'zsh') return path.join(env.ZDOTDIR || home, '.zshrc');
  if (shell === 'bash' && platform !== 'darwin') return path.join(home, '.bashrc');
  if (shell === 'bash' && fs.existsSync(path.join(home, '.bash_profile'))) return path.join(home, '.bash_profile');
  return ['bash', 'sh', 'dash', 'ksh'].includes(shell) ? path.join(home, '.profile') : undefined;
}

/** The PATH's folders before ours, and whether ours is there at all. */
function locateOnPath(machine: Machine): { before: string[]; isListed: boolean } {
  const folders = searchPath(machine);
  const ours = path.dirname(locateLauncher(machine));
  const at = folders.findIndex((folder) => [ours, followLinks(ours)].includes(path.resolve(folder)));
  return { before: at < 0 ? folders : folders.slice(0, at), isListed: at >= 0 };
}

function hasOurLine(profile: string | undefined): profile is string {
  return !!profile && fs.existsSync(profile) && !!lines.read(fs.readFileSync(profile, 'utf8'), [PROFILE_LINE], profile);
}

function isProgram(file: string): boolean {
  const status = fs.existsSync(file) ? fs.statSync(file) : undefined;
  return !!status?.isFile() && (process.platform === 'win32' || (status.mode & 0o111) !== 0);
}

function findPathProblems(machine: Machine, willEditProfile: boolean): QiongliError[] {
  const { before, isListed } = locateOnPath(machine);
  const launcher = locateLauncher(machine);
  const profile = locateProfile(machine);
  // In a new terminal, our line puts the folder first.
  if (!isListed && profile && (willEditProfile || hasOurLine(profile))) return [];
  const names = machine.platform === 'win32' ? ['qiongli.exe', 'qiongli.cmd', 'qiongli.bat'] : ['qiongli'];
  const others = [...new Set(before)]
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .filter((file) => isProgram(file) && followLinks(file) !== followLinks(launcher));
  return [
    ...others.map((file) => pathFault('path-shadowed', file)),
    ...(isListed ? [] : [pathFault('path-folder-unlisted', path.dirname(launcher))]),
  ];
}

export function readPathStatus(installer: Installer): PathStatus {
  const { machine } = installer;
  const file = locateLauncher(machine);
  const runtime = readLaunchedRuntime(machine);
  if (runtime) {
    const isCurrent = runtime === findCurrentRuntime(installer) && !findRuntimeDamage(runtime, { thorough: false });
    return { state: isCurrent ? 'current' : 'outdated', file, problems: findPathProblems(machine, false) };
  }
  if (observe(file).entry) return { state: 'taken', file, problems: [pathFault('path-taken', file)] };
  return { state: 'absent', file, problems: [] };
}

function planAdding(installer: Installer): Plan {
  const { machine } = installer;
  const { state, file } = readPathStatus(installer);
  if (state === 'taken') throw pathFault('path-taken', file);
  const planner = new Planner();
  const command = findCurrentRuntime(installer);
  const profile = locateProfile(machine);
  if (machine.platform === 'win32') planner.file(file, renderBatchFile(file, command));
  else planner.link(file, command);
  if (profile && !locateOnPath(machine).isListed)
    planner.keys(profile, 'lines', [[[PROFILE_LINE], true]], { mode: 0o644 });
  return planner.plan({
    kind: 'path-install',
    action: 'install',
    subject: SUBJECT,
    facts: { runtime: runtimeIdOf(command) },
  });
}

function planRemoving(store: Store): Plan {
  const planner = new Planner();
  const history = listReceiptsInEffect(store, SUBJECT);
  const removal = history.findIndex(({ kind }) => kind === 'path-removal');
  const made = history.slice(0, removal < 0 ? undefined : removal).flatMap(({ changes }) => changes);
  const edited = made.filter(({ owned }) => owned).map(({ path }) => path);
  for (const profile of [...edited, locateProfile(store.machine)].filter(hasOurLine)) {
    const dropIfEmpty = made.some(({ path, before }) => path === profile && !before);
    planner.keys(profile, 'lines', [[[PROFILE_LINE], undefined]], { dropIfEmpty });
  }
  if (readLaunchedRuntime(store.machine)) planner.remove(locateLauncher(store.machine));
  for (const { path, after } of made.toReversed()) if (after?.kind === 'folder') planner.removeIfEmpty(path);
  return planner.plan({ kind: 'path-removal', action: 'remove', subject: SUBJECT, facts: {} });
}

/** `problems` are those that would remain afterwards. */
export function planPathChange(
  installer: Installer,
  action: 'add' | 'remove',
  { dryRun = false } = {},
): { plan: Plan; problems: QiongliError[] } {
  const { machine } = installer;
  if (isRootInAnothersHome(machine)) throw installFault('wrong-user', machine.home);
  return withStore(peekStore(machine), (store) => {
    if (!dryRun) recoverChanges(store);
    if (action === 'remove') return { plan: planRemoving(store), problems: [] };
    return { plan: planAdding(installer), problems: findPathProblems(machine, true) };
  });
}

/** Returns no receipt when no file of the user's had to change. */
export function applyPathChange(installer: Installer, plan: Plan): Receipt | undefined {
  return withStore(openStore(installer.machine), (store) =>
    withChangeLock(store, () => {
      if (plan.kind === 'path-install') placeRuntime(installer);
      const receipt = plan.changes.length > 0 ? applyPlan(store, plan) : undefined;
      pruneRuntimes(store);
      return receipt;
    }),
  );
}
