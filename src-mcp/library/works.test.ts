import { expect, onTestFinished, test } from 'vitest';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { writePdf } from '../../scripts/bench/pdf-writer.ts';
import { addProject } from '../projects/projects.ts';
import { withLibrary } from './indexing.ts';
import { endIdleParsers } from './parser/children.ts';
import { findWorkFiles, loadWorkText } from './works.ts';

test('cited works are found by key and alias, with their pages, and a scan is no text', async () => {
  const place = scratch();
  onTestFinished(endIdleParsers);
  writeFiles(place.project, {
    'refs.bib':
      '@article{lin, ids = {lin20}, title = {Sleep and memory in adults}, pages = {7--8}} @book{wu,} @book{ng,}',
    'download.pdf': await writePdf(['Sleep and memory in adults', 'Results.']),
    'sources/wu.txt': 'A book.',
    'sources/ng.pdf': await writePdf([{ picture: new Uint8Array(256) }]),
  });
  const store = place.open();
  await withLibrary(store, addProject(store, place.project), async (library) => {
    expect((await findWorkFiles(library, ['lin20'], { waitMs: 0 })).isComplete).toBe(false);
    const { files, isComplete } = await findWorkFiles(library, ['lin20', 'wu', 'ng', 'ghost']);
    expect([isComplete, [...files.keys()]]).toEqual([true, ['lin20', 'wu']]);
    expect(await loadWorkText(library, files.get('lin20')![0]!)).toMatchObject({
      path: 'download.pdf',
      pages: ['Sleep and memory in adults', 'Results.'],
      printedPages: ['7', '8'],
    });
    expect((await loadWorkText(library, files.get('wu')![0]!)).pages).toEqual(['A book.']);
  });
});
