// The layout of docs/architecture.md, held by the imports themselves.
import fs from 'node:fs';
import path from 'node:path';
import { parseSync, Visitor } from 'oxc-parser';
import { expect, test } from 'vitest';

const repository = path.join(import.meta.dirname, '..');
const ROOTS = ['src-core', 'src-mcp', 'src-main', 'src-renderer'];
/** Each imports only those before it. */
const RESEARCH_FOLDERS =
  'contract text pdf word references projects library literature evidence audit screening catalogue runs submission approval desk moves server'.split(
    ' ',
  );
const MAIN_FOLDERS = 'hosts install legacy support exports cli app'.split(' ');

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
  const importedBy = new Map(
    [...Map.groupBy(crossing, ({ from }) => path.dirname(from))].map(([folder, its]) => [
      folder,
      new Set(its.map(({ to }) => path.dirname(to))),
    ]),
  );
  return crossing.filter(({ from, to }) => {
    const reached = new Set([path.dirname(to)]);
    for (const folder of reached) {
      for (const next of importedBy.get(folder) ?? []) reached.add(next);
    }
    return reached.has(path.dirname(from));
  });
}

test('no folders import each other', () => {
  expect(findCycles(imports)).toEqual([]);
  const planted = { from: 'src-mcp/contract/run.ts', to: 'src-mcp/server/server.ts' };
  expect(findCycles([...imports, planted])).toContain(planted);
});

test.each([
  ['src-mcp/', RESEARCH_FOLDERS],
  ['src-main/', MAIN_FOLDERS],
])('each folder of %s imports only those before it', (root, folders) => {
  const rank = (file: string) => folders.indexOf(file.split('/')[1]!);
  const inside = imports.filter(({ from, to }) => from.startsWith(root) && to.startsWith(root));
  expect(inside.filter(({ from, to }) => rank(to) < 0 || rank(to) > rank(from))).toEqual([]);
});

test('the renderer goes from shell to features to shared, and a feature is entered only by its index', () => {
  const folderOf = (file: string) => /^src-renderer\/([^/]+)\//.exec(file)?.[1];
  const breaksLayout = ({ from, to }: (typeof imports)[number]) => {
    const target = folderOf(to);
    if (!target || target === 'shared' || target === folderOf(from)) return false;
    if (target === 'shell') return from !== 'src-renderer/main.tsx';
    return folderOf(from) === 'shared' || !to.endsWith('/index.ts');
  };
  expect(imports.filter(breaksLayout)).toEqual([]);
  expect(breaksLayout({ from: 'src-renderer/runs/Run.tsx', to: 'src-renderer/hosts/Finish.tsx' })).toBe(true);
});

/** The lines that declare several names at once from a list written out beside them. */
function findPairedDeclarations(file: string, source: string) {
  const found: string[] = [];
  new Visitor({
    VariableDeclarator({ id, init, start }) {
      if (id.type === 'ArrayPattern' && init?.type === 'ArrayExpression') {
        found.push(`${file}:${source.slice(0, start).split('\n').length}`);
      }
    },
  }).visit(parseSync(file, source).program);
  return found;
}

test('each name has a declaration of its own', () => {
  const files = fs.globSync(`{${ROOTS.join()},scripts,e2e}/**/*.{ts,tsx}`, { cwd: repository });
  const read = (file: string) => fs.readFileSync(path.join(repository, file), 'utf8');
  expect(files.flatMap((file) => findPairedDeclarations(file, read(file)))).toEqual([]);
  expect(findPairedDeclarations('planted.ts', 'const [a, b] = f();\nlet [c, d] = [1, 2];')).toEqual(['planted.ts:2']);
});

test('the text folder does no input or output', () => {
  for (const file of fs.globSync('src-mcp/text/**/*.ts', { cwd: repository })) {
    expect(fs.readFileSync(path.join(repository, file), 'utf8'), file).not.toMatch(/from 'node:(fs|child_process|net)/);
  }
});
