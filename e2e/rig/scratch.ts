import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { sha256 } from '../../src-core/digest.ts';
import type { Machine } from '../../src-core/machine.ts';
import { openStore } from '../../src-core/store/store.ts';

const parser = path.join(import.meta.dirname, '../../src-mcp/library/parser/main.ts');

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Every path under a folder with its mode and content, to show that nothing changed. */
export function snapshot(folder: string): Record<string, string> {
  return Object.fromEntries(
    fs.readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const file = path.join(entry.parentPath, entry.name);
      const content = entry.isSymbolicLink()
        ? `→ ${fs.readlinkSync(file)}`
        : entry.isFile()
          ? sha256(fs.readFileSync(file))
          : 'folder';
      return [path.relative(folder, file), `${fs.lstatSync(file).mode.toString(8)} ${content}`];
    }),
  );
}

/** A throwaway home, data folder and project folder, with an environment built from nothing. Gone when the test ends. */
export function scratch() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-')));
  const [home, project, tmp] = ['home', 'my paper 论文', 'tmp'].map((name) =>
    writeFiles(path.join(root, name), {}),
  ) as [string, string, string];
  const data = path.join(root, 'data');
  const env: Record<string, string> = { HOME: home, USERPROFILE: home, QIONGLI_HOME: data, TMPDIR: tmp };
  const machine: Machine = {
    home,
    platform: process.platform,
    env,
    now: () => new Date(),
    parser: [process.execPath, parser],
  };
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  function open() {
    const store = openStore(machine);
    onTestFinished(() => store.db.close());
    return store;
  }
  return { root, home, project, data, env, machine, open };
}
export type Scratch = ReturnType<typeof scratch>;
