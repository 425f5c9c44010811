import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { listProjectFiles } from './files.ts';
import { resolveReadable, resolveWritable } from './paths.ts';
import { addProject, grantSourceFolder } from './projects.ts';

function setUp() {
  const place = scratch();
  const store = place.open();
  writeFiles(place.project, { 'a.md': '', '.env': '', 'keys/server.PEM': '', '~$draft.docx': '' });
  const zotero = writeFiles(path.join(place.root, 'zotero'), { 'AB/p.pdf': '' });
  const outside = writeFiles(path.join(place.root, 'outside'), { 'x.md': '' });
  const links = {
    out: outside,
    'dangling.md': path.join(outside, 'new.md'),
    'notes.md': '.env',
    'p.pdf': path.join(zotero, 'AB/p.pdf'),
    loop: 'loop',
    again: '.',
  };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(place.project, name));
  return { place, zotero, project: grantSourceFolder(store, addProject(store, place.project).id, zotero) };
}

test('each way out has its own code, and no error shows an absolute path', () => {
  const { place, project } = setUp();
  const refusals = {
    '../outside/x.md': 'path-outside',
    'a\\..\\..\\outside\\x.md': 'path-outside',
    '@zotero/../../outside/x.md': 'path-outside',
    [path.join(place.project, 'a.md')]: 'path-absolute',
    'C:\\x.md': 'path-absolute',
    'out/x.md': 'link-outside',
    'out/new/y.md': 'link-outside',
    'dangling.md': 'link-outside',
    '.env': 'path-secret',
    'sub/.git/config': 'path-secret',
    'keys/server.PEM': 'path-secret',
    'notes.md': 'path-secret',
    'a\0.md': 'path-invalid',
    ['x'.repeat(300)]: 'path-invalid',
    loop: 'file-expected',
  };
  for (const [given, code] of Object.entries(refusals)) {
    for (const resolve of [resolveReadable, resolveWritable]) {
      expect(() => resolve(project, given), given).toThrow(
        expect.objectContaining({ code, message: expect.not.stringContaining(place.root) }),
      );
    }
  }
});

test('a source folder can be read but not written, by its name or through a link', () => {
  const { place, zotero, project } = setUp();
  for (const given of ['@zotero/AB/p.pdf', 'p.pdf']) {
    expect(resolveReadable(project, given)).toBe(path.join(zotero, 'AB/p.pdf'));
    expect(() => resolveWritable(project, given)).toThrow(expect.objectContaining({ code: 'source-read-only' }));
  }
  expect(resolveWritable(project, './new/../folder/b.md')).toBe(path.join(place.project, 'folder/b.md'));
});

test('the walk gives what may be read, once, and names what it could not enter', () => {
  const { zotero, project } = setUp();
  expect(listProjectFiles(project).map((file) => file.path)).toEqual(['a.md', 'p.pdf', '@zotero/AB/p.pdf']);
  fs.renameSync(zotero, `${zotero} unplugged`);
  const problems: string[] = [];
  listProjectFiles(project, { onProblem: ({ message }) => problems.push(message) });
  expect(problems).toEqual(
    expect.arrayContaining(['@zotero does not exist.', expect.stringMatching(/^out is a link/)]),
  );
});
