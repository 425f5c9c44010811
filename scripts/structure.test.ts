// The layout of docs/architecture.md, held by the imports themselves.
import fs from 'node:fs';
import path from 'node:path';
import { parseSync } from 'oxc-parser';
import { expect, test } from 'vitest';

const repository = path.join(import.meta.dirname, '..');
const ROOTS = ['src-mcp'];
/** Each imports only those before it. */
const RESEARCH_FOLDERS =
  'contract text references projects library literature evidence audit screening catalogue runs submission approval server'.split(
    ' ',
  );

/** Every relative import in the source, of types too, as a pair of paths. */
const imports = ROOTS.flatMap((root) => fs.globSync(`${root}/**/*.{ts,tsx}`, { cwd: repository }))
  .map((file) => file.replaceAll(path.sep, '/'))
  .filter((file) => !file.endsWith('.test.ts'))
  .flatMap((file) => {
    const source = fs.readFileSync(path.join(repository, file), 'utf8');
    const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
    return [
      ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
      ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
      ...dynamicImports.map(({ moduleRequest }) => source.slice(moduleRequest.start + 1, moduleRequest.end - 1)),
    ]
      .filter((request) => request.startsWith('.'))
      .map((request) => ({ from: file, to: path.posix.join(path.posix.dirname(file), request) }));
  });

/** The imports that close a cycle of folders, however long. */
function findCycles(edges: typeof imports) {
  const crossing = edges.filter(({ from, to }) => path.dirname(from) !== path.dirname(to));
  return crossing.filter(({ from, to }) => {
    const reached = new Set([path.dirname(to)]);
    for (const folder of reached) {
      for (const edge of crossing) if (path.dirname(edge.from) === folder) reached.add(path.dirname(edge.to));
    }
    return reached.has(path.dirname(from));
  });
}

test('no folders import each other', () => {
  expect(findCycles(imports)).toEqual([]);
  const planted = { from: 'src-mcp/contract/run.ts', to: 'src-mcp/server/server.ts' };
  expect(findCycles([...imports, planted])).toContain(planted);
});

test('each folder of the research service imports only those above it', () => {
  const rank = (file: string) => RESEARCH_FOLDERS.indexOf(file.split('/')[1]!);
  const inside = imports.filter(({ from, to }) => from.startsWith('src-mcp/') && to.startsWith('src-mcp/'));
  expect(inside.filter(({ from, to }) => rank(to) < 0 || rank(to) > rank(from))).toEqual([]);
});

test('the text folder does no input or output', () => {
  for (const file of fs.globSync('src-mcp/text/**/*.ts', { cwd: repository })) {
    expect(fs.readFileSync(path.join(repository, file), 'utf8'), file).not.toMatch(/from 'node:(fs|child_process|net)/);
  }
});
