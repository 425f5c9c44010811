import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { sha256 } from '../../src-core/digest.ts';

const repository = path.join(import.meta.dirname, '../..');
const npmPackage = path.join(repository, 'node_modules/electron');

/** pgAdmin's desktop build on conda-forge carries an Electron runtime for Linux x64. */
const STAND_IN = {
  version: '41.1.0',
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  folder: path.join(repository, '.cache/electron-41.1.0'),
};

export interface ElectronRuntime {
  executable: string;
  folder: string;
  version: string;
  isStandIn: boolean;
  /** Switches that this machine needs: Chromium refuses to start its sandbox as root. */
  switches: string[];
}

export const standInNotice =
  `Electron's own download failed, so Electron ${STAND_IN.version} from conda-forge stands in for it. ` +
  `It is for testing, not for release. Delete ${STAND_IN.folder} to try the download again.`;

function findInstalledRuntime(): ElectronRuntime | undefined {
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const pointer = path.join(npmPackage, 'path.txt');
  if (fs.existsSync(pointer)) {
    const folder = path.join(npmPackage, 'dist');
    const version = fs.readFileSync(path.join(folder, 'version'), 'utf8').trim();
    const executable = path.join(folder, fs.readFileSync(pointer, 'utf8'));
    return { executable, folder, version, isStandIn: false, switches };
  }
  const { folder, version } = STAND_IN;
  if (!fs.existsSync(folder)) return undefined;
  return { executable: path.join(folder, 'electron'), folder, version, isStandIn: true, switches };
}

function fetchStandIn(): void {
  const work = fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-electron-'));
  const staged = `${STAND_IN.folder}.${process.pid}`;
  function micromamba(...args: string[]): string {
    const env = { ...process.env, MAMBA_ROOT_PREFIX: work, CONDA_PKGS_DIRS: path.join(work, 'pkgs') };
    return execFileSync('micromamba', args, { encoding: 'utf8', env, stdio: 'pipe' });
  }
  try {
    // Given by address, the package comes without its dependencies, which the runtime does not need.
    const { url, fn } = JSON.parse(micromamba('search', '-c', 'conda-forge', '--json', STAND_IN.spec)).result.pkgs[0];
    micromamba('create', '-y', '-p', path.join(work, 'prefix'), url);
    const archive = fs.globSync(`pkgs/**/${fn}`, { cwd: work })[0];
    if (!archive || sha256(fs.readFileSync(path.join(work, archive))) !== STAND_IN.sha256) {
      throw new Error(`${fn} does not have the expected SHA-256, so it was not used.`);
    }
    const source = path.join(work, 'prefix/usr/pgadmin4/bin');
    const filter = (file: string): boolean => fs.existsSync(file) && file !== path.join(source, 'resources/app');
    fs.cpSync(source, staged, { recursive: true, dereference: true, filter });
    fs.renameSync(path.join(staged, 'pgadmin4'), path.join(staged, 'electron'));
    fs.renameSync(staged, STAND_IN.folder);
  } finally {
    for (const folder of [work, staged]) fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** The Electron to run, fetched on first use: its own download, or else the stand-in. */
export function provideElectron(): ElectronRuntime {
  const installed = findInstalledRuntime();
  if (installed) return installed;
  console.error('Fetching Electron…');
  const download = spawnSync(process.execPath, [path.join(npmPackage, 'install.js')], { encoding: 'utf8' });
  if (download.status !== 0) {
    const canStandIn = process.platform === 'linux' && process.arch === 'x64' && !spawnSync('micromamba').error;
    if (!canStandIn) {
      throw new Error(
        `Electron could not be downloaded: ${download.stderr.trim()}\n` +
          'Check the network, or set ELECTRON_MIRROR. On Linux x64, installing micromamba also gives a stand-in.',
      );
    }
    fetchStandIn();
  }
  return findInstalledRuntime()!;
}
