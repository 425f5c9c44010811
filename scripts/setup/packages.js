// Installs missing Debian and npm packages. Plain JavaScript, because Node 24 is itself one of the npm packages.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

// Since Ubuntu 24.04, two packages provide libasound2, and apt will not choose between them.
const APP = 'libgtk-3-0 libnss3 libasound2t64|libasound2 libgbm1 fonts-noto-cjk libsecret-1-dev g++ make python3';
const TESTS = 'xvfb xauth iproute2 gnome-keyring dbus-x11 p7zip-full strace poppler-utils ripgrep git acl attr pandoc';
const WANTED = { app: APP, tests: `${APP} ${TESTS}`, windows: 'debootstrap iproute2 git' };
const purpose = process.argv[2];
process.chdir(path.join(import.meta.dirname, '../..'));

// A global install from git hands its settings down, and they would send the npm packages elsewhere.
for (const name of ['global', 'location', 'prefix']) delete process.env[`npm_config_${name}`];

function run(command, env) {
  console.error(`$ ${command}`);
  execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
}

function installDebianPackages() {
  const listing = spawnSync('dpkg-query', ['-Wf', '${db:Status-Status} ${Package} ${Provides}\n'], {
    encoding: 'utf8',
  });
  // Other systems have no dpkg, or one that has installed nothing.
  const installed = listing.stdout?.match(/^installed .*/gm);
  if (!installed) return;
  const present = new Set(installed.flatMap((line) => line.split(/[ ,]/)));
  const wanted = WANTED[purpose].split(' ');
  const missing = wanted.filter((choices) => !choices.split('|').some((name) => present.has(name)));
  if (missing.length === 0) return;
  const command = `apt-get update -qq && apt-get satisfy -qq --no-install-recommends "${missing.join(', ')}"`;
  if (process.getuid() === 0) return run(command, { DEBIAN_FRONTEND: 'noninteractive' });
  console.error(`Some system packages are missing. To install them, run:\n\n  sudo sh -c '${command}'\n`);
  if (purpose !== 'app') process.exit(1);
}

/** npm runs this script on the Node in node_modules. Windows cannot delete a running program, but can rename it. */
function moveOwnNodeAside() {
  if (process.platform !== 'win32' || !process.execPath.startsWith(path.resolve('node_modules'))) return;
  fs.mkdirSync('.cache', { recursive: true });
  fs.renameSync(process.execPath, '.cache/replaced-node.exe');
  process.env.PATH = process.env.PATH.replace(/[^;]*\\node_modules\\\.bin(;|$)/g, '');
}

function installNpmPackages() {
  const listed = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {});
  const installed = listed('node_modules/.package-lock.json');
  const isMissing = ([name, { version, optional }]) =>
    name && installed[name]?.version !== version && (!optional || (purpose === 'tests' && name.endsWith('/keytar')));
  if (!Object.entries(listed('package-lock.json')).some(isMissing)) return;
  if (fs.lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Error('node_modules is out of date and is a link. Run "npm ci" in the checkout that it leads to.');
  }
  moveOwnNodeAside();
  // Quietly, because npm would warn that Node 20 is too old for packages that only ever run on our Node 24.
  run('npm ci --include=dev --prefer-offline --no-audit --no-fund --loglevel=error');
}

// "npm pack" and an install from git come here to build. So do "npm ci", which would recurse, npm 10 even when told
// to ignore scripts, and the inner install that npm runs in a git clone before it comes here a second time.
const {
  npm_command: npmCommand,
  npm_config_ignore_scripts: ignoresScripts,
  _PACOTE_NO_PREPARE_: isInnerInstall,
} = process.env;
if (purpose !== 'executable') {
  installDebianPackages();
  installNpmPackages();
} else if (npmCommand !== 'ci' && ignoresScripts !== 'true' && !isInnerInstall) {
  installNpmPackages();
  run('npm run build');
}
