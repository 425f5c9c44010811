import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { writePdf } from '../../scripts/bench/pdf-writer.ts';
import { addProject } from '../projects/projects.ts';
import { listFiles } from './listing.ts';
import { endIdleParsers } from './parser/children.ts';
import { readSource } from './reading.ts';
import { searchSources } from './search.ts';

const FILLER = 'Other words fill the file. '.repeat(300);

/** A Mac whose cloud drive evicts files: they keep their size, have no blocks, and come back when they are opened. */
async function cloudDrive() {
  const place = scratch();
  place.machine.platform = 'darwin';
  onTestFinished(() => void (endIdleParsers(), vi.restoreAllMocks()));
  writeFiles(place.project, {
    'local.md': `Sleep helps. ${FILLER}`,
    'paper.pdf': await writePdf(['Sleep and recall.', ...Array(40).fill('Another page.')]),
  });
  const paper = path.join(place.project, 'paper.pdf');
  const cloud = { isEvicted: true, changes: 0, downloads: 0 };
  for (const name of ['statSync', 'lstatSync'] as const) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((file, options) => {
      const stat = real(file, options);
      return file === paper ? Object.assign(stat, { ctimeMs: cloud.changes }, cloud.isEvicted && { blocks: 0 }) : stat;
    });
  }
  const { open } = fs.promises;
  vi.spyOn(fs.promises, 'open').mockImplementation((file, ...rest) => {
    if (file === paper && cloud.isEvicted)
      Object.assign(cloud, { isEvicted: false, changes: cloud.changes + 1, downloads: cloud.downloads + 1 });
    return open(file, ...rest);
  });
  const store = place.open();
  const project = addProject(store, place.project);
  const search = (folder?: string) => searchSources(store, project, { query: 'sleep', folder });
  return { store, project, cloud, search };
}

test('a search and a list download nothing, and name the file that was left in the cloud', async () => {
  const { store, project, cloud, search } = await cloudDrive();
  const { hits, searched, problems } = await search();
  expect([hits.map((hit) => hit.path), searched]).toEqual([['local.md'], 1]);
  expect(JSON.stringify(problems)).toMatch(/file-in-cloud.*paper\.pdf/);
  expect((await listFiles(store, project, {})).files[1]).toMatchObject({ problems: [{ code: 'file-in-cloud' }] });
  expect(cloud.downloads).toBe(0);
});

test('reading a file downloads it, and its text is still searched after it is evicted again', async () => {
  const { store, project, cloud, search } = await cloudDrive();
  expect((await readSource(store, project, { path: 'paper.pdf' })).passage.text).toContain('Sleep and recall.');
  Object.assign(cloud, { isEvicted: true, changes: cloud.changes + 1 });
  expect(await search()).toMatchObject({ searched: 2, problems: undefined });
  expect(cloud.downloads).toBe(1);
});

test('a search of that one file downloads it', async () => {
  const { search } = await cloudDrive();
  expect((await search('paper.pdf')).hits).toMatchObject([{ path: 'paper.pdf' }]);
});

test('a download that macOS refuses is explained', async () => {
  const { store, project } = await cloudDrive();
  vi.mocked(fs.promises.open).mockRejectedValue(Object.assign(new Error('read'), { code: 'Unknown system error -11' }));
  await expect(readSource(store, project, { path: 'paper.pdf' })).rejects.toMatchObject({
    code: 'file-in-cloud',
    message: expect.stringMatching(/^paper\.pdf /),
  });
});
