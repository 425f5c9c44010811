// The first release, built from git history, for tests that need a real old sidecar or CLI beside today's.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const RELEASE_COMMIT = '387fc3a';

/** Where the release's executables are kept, from the root of the checkout. */
export const RELEASE_CACHE = `.cache/release-${RELEASE_COMMIT}`;

const repository = path.join(import.meta.dirname, '../..');
export const BUILD_EXECUTABLE = "import('./scripts/build-executable.ts').then((script) => script.buildExecutable())";

export function extractRelease(folder: string): void {
  const archive = path.join(folder, 'source.tar');
  try {
    execFileSync('git', ['archive', '--output', archive, RELEASE_COMMIT], { cwd: repository, stdio: 'pipe' });
  } catch (cause) {
    throw new Error(`Git cannot read commit ${RELEASE_COMMIT}. In a shallow clone, run "git fetch --unshallow".`, {
      cause,
    });
  }
  execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder, stdio: 'pipe' });
}

function buildRelease(folder: string): void {
  extractRelease(folder);
  fs.symlinkSync(path.join(repository, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  execFileSync(process.execPath, ['--eval', BUILD_EXECUTABLE], { cwd: folder, stdio: 'pipe' });
}

/**
 * The path of the release's executable, which the first call builds. Callers that arrive together each build their
 * own copy, and only a whole one is renamed into place.
 */
export function releasedExecutable(): string {
  const name = process.platform === 'win32' ? 'qiongli.exe' : 'qiongli';
  const cached = path.join(repository, RELEASE_CACHE, name);
  if (fs.existsSync(cached)) return cached;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-release-'));
  const staged = `${cached}.${path.basename(folder)}`;
  try {
    buildRelease(folder);
    fs.mkdirSync(path.dirname(cached), { recursive: true });
    fs.copyFileSync(path.join(folder, 'dist/bin', name), staged);
    fs.renameSync(staged, cached);
  } finally {
    for (const leftover of [folder, staged]) fs.rmSync(leftover, { recursive: true, force: true });
  }
  return cached;
}
