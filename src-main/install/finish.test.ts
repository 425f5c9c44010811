import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { codex } from '../hosts/codex.ts';
import { offerFinish, runFinishingStep } from './finish.ts';

test.each([
  ['darwin', 'Applications/ChatGPT.app/Contents/Resources/codex'],
  ['darwin', 'Applications/Codex.app/Contents/Resources/codex'],
  ['darwin', 'Applications/ChatGPT.app/Contents/Resources/codex-cli/bin/codex'],
  ['linux', '.local/bin/codex'],
  ['win32', 'Local/Programs/OpenAI/Codex/bin/codex.exe'],
  ['win32', 'Local/OpenAI/Codex/bin/b99306303521e97e/codex.exe'],
  [
    'win32',
    'AppData/Roaming/npm/node_modules/@openai/codex/node_modules/@openai/codex-win32-x64/vendor/x86_64-pc-windows-msvc/bin/codex.exe',
  ],
] as const)('on %s, Codex is found off the PATH at %s', (platform, program) => {
  const { home, machine } = scratch();
  const place = { machine: { ...machine, platform, env: { LOCALAPPDATA: path.join(home, 'Local') } }, folder: home };
  writeFiles(home, { [program]: '' });
  expect(offerFinish(codex, place)!.canRun).toBe(true);
});

test("a Codex from nvm is run with the Node beside it, of nvm's newest version", async () => {
  const { home, machine } = scratch();
  for (const version of ['v9.0.0', 'v22.1.0']) {
    const bin = writeFiles(path.join(home, '.nvm/versions/node', version, 'bin'), {});
    fs.writeFileSync(path.join(bin, 'node'), `#!/bin/sh\necho ${version} "$2" > ran\n`, { mode: 0o755 });
    fs.writeFileSync(path.join(bin, 'codex'), '#!/usr/bin/env node\n', { mode: 0o755 });
  }
  await runFinishingStep(codex, { machine, folder: home });
  expect(fs.readFileSync(path.join(home, 'ran'), 'utf8')).toBe('v22.1.0 plugin\n');
});
