import { execFileSync, execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../scripts/bundle.ts';
import { version } from '../../src-core/assets.ts';
import { executable, qiongli } from '../rig/executable.ts';
import { writeFiles } from '../rig/scratch.ts';
import { windowsProfile } from '../rig/windows-profile.ts';

const npm = process.env.npm_execpath!;
const system = [path.dirname(process.execPath), path.join(process.env.SystemRoot!, 'System32')];

/** Runs a command line as cmd.exe does, with `folders` first on the PATH. */
function inCommandPrompt(place, folders, line) {
  const env = { ...place.env, PATH: [...folders, ...system].join(path.delimiter), PATHEXT: '.EXE;.CMD' };
  return execSync(line, { cwd: place.project, env, encoding: 'utf8', stdio: 'pipe' });
}

test('the npm package gives a working qiongli command', () => {
  const place = windowsProfile();
  const prefix = path.join(place.env.APPDATA, 'npm');
  const runNpm = (cwd, ...args) =>
    execFileSync(process.execPath, [npm, ...args, '--ignore-scripts', '--offline'], {
      cwd,
      env: place.env,
      encoding: 'utf8',
    });
  const tarball = runNpm(repository, 'pack', '--silent', '--pack-destination', place.root).trim();
  runNpm(place.root, 'install', '--global', '--prefix', prefix, path.join(place.root, tarball));

  inCommandPrompt(place, [prefix], 'qiongli install claude-code --yes');
  const [{ states }] = JSON.parse(inCommandPrompt(place, [prefix], 'qiongli verify claude-code --json')).hosts;
  expect(states.mcpReady.value).toBe('yes');
  expect(() => inCommandPrompt(place, [prefix], 'qiongli frobnicate')).toThrow(expect.objectContaining({ status: 2 }));
});

test('"path add" gives a working qiongli command', async () => {
  const place = windowsProfile();
  await qiongli(place, ['path', 'add', '--yes']);
  const apps = path.join(place.env.LOCALAPPDATA, 'Microsoft/WindowsApps');
  expect(inCommandPrompt(place, [apps], 'qiongli --version').trim()).toBe(version);
});

test("the executable has no certificate table left from Node's signature", () => {
  function certificateTableOf(file) {
    const image = fs.readFileSync(file);
    return image.readBigUInt64LE(image.readUInt32LE(0x3c) + 168);
  }
  expect(certificateTableOf(process.execPath)).not.toBe(0n);
  expect(certificateTableOf(executable)).toBe(0n);
});

test('the set-up replaces the npm packages although its own Node is among them', () => {
  const place = windowsProfile();
  const dependencies = { wanted: 'file:wanted' };
  const packages = { '': { dependencies }, 'node_modules/wanted': { resolved: 'file:wanted', version: '1.0.0' } };
  writeFiles(place.project, {
    'package.json': JSON.stringify({ type: 'module', dependencies }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    '.npmrc': 'install-links=true\noffline=true\n',
    'wanted/package.json': JSON.stringify({ name: 'wanted', version: '1.0.0' }),
    'scripts/setup/packages.js': fs.readFileSync(path.join(repository, 'scripts/setup/packages.js')),
    'node_modules/node/bin/node.exe': fs.readFileSync(process.execPath),
  });
  const tools = writeFiles(path.join(place.root, 'tools'), { 'npm.cmd': `@"${process.execPath}" "${npm}" %*\r\n` });
  inCommandPrompt(place, [tools], 'node_modules\\node\\bin\\node.exe scripts/setup/packages.js app');
  expect(fs.readdirSync(path.join(place.project, 'node_modules'))).toEqual(['.package-lock.json', 'wanted']);
});
