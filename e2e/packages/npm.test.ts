import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { repository } from '../../scripts/bundle.ts';
import { expectNoModelClient } from '../rig/artifact.ts';
import { rewrite } from '../rig/installer.ts';
import { scratch, type Scratch } from '../rig/scratch.ts';

/** This machine's own Node, and npm's registry and cache, but none of the project's programs and a scratch home. */
async function run(place: Scratch, cwd: string, command: string, ...args: string[]) {
  const outside = process.env.PATH!.split(path.delimiter).filter((folder) => !folder.includes('node_modules'));
  const inherited = Object.entries(process.env).filter(([name]) => /^npm_config_(?!.*prefix)|_proxy$|_CA_/i.test(name));
  const env = { ...Object.fromEntries(inherited), ...place.env, PATH: outside.join(path.delimiter) };
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

async function installGlobally(place: Scratch, source: string) {
  const prefix = path.join(place.home, '.npm-global');
  await run(
    place,
    place.root,
    'npm',
    'install',
    '-g',
    '--install-links',
    '--prefer-offline',
    '--prefix',
    prefix,
    source,
  );
  return prefix;
}

async function expectWorking(place: Scratch, prefix: string) {
  const qiongli = (...args: string[]) => run(place, place.project, path.join(prefix, 'bin/qiongli'), ...args);
  await qiongli('install', 'claude-code', '--yes');
  const [{ states }] = JSON.parse(await qiongli('verify', 'claude-code', '--json')).hosts;
  expect(states.mcpReady.value).toBe('yes');
  expect(await qiongli('licenses')).toMatch(/^zod \d[^]*^FreeType$[^]*^Node\.js 24/m);
  const installed = path.join(prefix, 'lib/node_modules/qiongli');
  // npm always packs "main", which is only the app's few lines of start-up.
  const packed = ['THIRD-PARTY-NOTICES.txt', 'app', 'app/main.cjs', 'bin', 'bin/qiongli'];
  expect(fs.readdirSync(path.join(installed, 'dist'), { recursive: true, encoding: 'utf8' }).sort()).toEqual(packed);
  // It also packs these two, which each name the harness once and hold none of it.
  rewrite(path.join(installed, 'README.md'), (text) => text.replace('docs/model-harness.md', ''));
  rewrite(path.join(installed, 'package.json'), (text) => text.replace('e2e/model-harness/eval.ts', ''));
  expectNoModelClient(installed);
}

test('the tarball from npm pack installs a working CLI', async () => {
  const place = scratch();
  // Without scripts, because building again would replace the executable under the other tests.
  const name = await run(place, repository, 'npm', 'pack', '--ignore-scripts', '-s', '--pack-destination', place.root);
  await expectWorking(place, await installGlobally(place, path.join(place.root, name.trim())));
});

test('a git URL builds and installs a working CLI', { timeout: 900_000 }, async () => {
  const place = scratch();
  const origin = path.join(place.root, 'origin.git');
  const git = (...args: string[]) => run(place, repository, 'git', `--git-dir=${origin}`, '--work-tree=.', ...args);
  await run(place, place.root, 'git', 'init', '--bare', origin);
  await git('add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'The working tree');
  await expectWorking(place, await installGlobally(place, `git+file://${origin}`));
});

test('the search for a model client finds the one in the harness', () => {
  expect(() => expectNoModelClient(path.join(repository, 'e2e/model-harness'), 'import')).toThrow('chat/completions');
});
