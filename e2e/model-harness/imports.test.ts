import fs from 'node:fs';
import path from 'node:path';
import { parseSync, Visitor } from 'oxc-parser';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../rig/scratch.ts';

const repository = path.join(import.meta.dirname, '../..');
const HARNESS = 'e2e/model-harness/';

/** What a file loads in any way, types included. A name that is not written out reads as `(computed)`. */
function specifiersIn(file: string) {
  const { program, errors } = parseSync(file, fs.readFileSync(file, 'utf8'));
  expect(errors).toEqual([]);
  const found: string[] = [];
  const add = (name: any) => void found.push(name.value ?? '(computed)');
  const addSource = ({ source }: any) => source && add(source);
  new Visitor({
    ImportDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    ExportAllDeclaration: addSource,
    ImportExpression: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: ({ expression }) => add(expression),
    CallExpression({ callee, arguments: [name] }: any) {
      if (['require', 'getBuiltinModule'].includes(callee.name ?? callee.property?.name)) add(name);
    },
  }).visit(program);
  return found;
}

/** Every file (relative to `root`) and package that the entries reach. */
function reachedFrom(root: string, entries: string[]) {
  const reached = new Set(entries);
  const files = new Set(entries);
  for (const file of files) {
    for (const specifier of specifiersIn(path.join(root, file))) {
      const isFile = specifier.startsWith('.');
      const target = isFile ? path.posix.join(path.posix.dirname(file), specifier) : specifier;
      reached.add(target);
      if (isFile && !/\.(css|json|png|svg)$/.test(target)) files.add(target);
    }
  }
  return [...reached].sort();
}

function productModules(root: string) {
  return fs
    .globSync('{src-*,scripts}/**/*.{ts,tsx}', { cwd: root, exclude: ['**/*.test.*'] })
    .map((file) => file.replaceAll(path.sep, '/'));
}

const harnessReached = (root: string) =>
  reachedFrom(root, productModules(root)).filter((file) => file.startsWith(HARNESS));

test('no product module or build script reaches the harness', () => {
  expect(productModules(repository)).toContain('src-main/cli/main.ts');
  expect(harnessReached(repository)).toEqual([]);
});

const outsideHarness = (...entries: string[]) =>
  reachedFrom(
    repository,
    entries.map((entry) => HARNESS + entry),
  ).filter((file) => !file.startsWith(HARNESS));

test('the adapter and admission reach nothing that runs a program, opens a file or calls a tool', () => {
  expect(outsideHarness('adapter.ts', 'admission.ts')).toEqual(['src-core/errors.ts', 'zod']);
});

test('metering adds only storage and a timer', () => {
  const allowed = /^(src-core\/.*|zod|node:(fs|os|path|sqlite|timers\/promises))$/;
  expect(outsideHarness('metering.ts').filter((name) => !allowed.test(name))).toEqual([]);
});

test.each([
  `import { a } from 'TARGET';`,
  `import 'TARGET';`,
  `import type { A } from 'TARGET';`,
  `import { type A } from 'TARGET';`,
  `export type { A } from 'TARGET';`,
  `export * from 'TARGET';`,
  `type A = import('TARGET').A;`,
  `import a = require('TARGET');`,
  `const a = () => import('TARGET');`,
  `const a = require('TARGET');`,
])('the check finds a breach two steps away: %s', (line) => {
  const root = writeFiles(scratch().project, {
    'src-core/entry.ts': `import type { A } from '../between/step.ts';`,
    'between/step.ts': line.replace('TARGET', `../${HARNESS}adapter.ts`),
    [`${HARNESS}adapter.ts`]: `process.getBuiltinModule('node:child_process'); import(name);`,
  });
  expect(harnessReached(root)).toEqual([`${HARNESS}adapter.ts`]);
  expect(reachedFrom(root, ['src-core/entry.ts'])).toEqual(
    expect.arrayContaining(['node:child_process', '(computed)']),
  );
});
