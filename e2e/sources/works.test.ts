import { PDFDocument, PDFName } from 'pdf-lib';
import { expect, test } from 'vitest';
import { bibEntry, projectWith, run, writeDocx, writePdf } from '../rig/sources.ts';

async function labelPages(pdf: Uint8Array, first: number) {
  const document = await PDFDocument.load(pdf);
  document.catalog.set(PDFName.of('PageLabels'), document.context.obj({ Nums: [0, { S: 'D', St: first }] }));
  return document.save();
}

test('a file named after a key is that work, unless a PDF says otherwise', async () => {
  const { model } = await projectWith({
    'refs.bib':
      bibEntry('lin2020', { title: 'Sleep and memory in adults', doi: '10.1000/lin', ids: 'lin' }) +
      bibEntry('wu2021', { title: 'Naps and recall in children' }),
    'a/lin2020.pdf': await writePdf(['Nothing that names a work.']),
    'a/Lin2020.txt': 'Snails sleep.',
    'a/lin.docx': writeDocx(`<w:p>${run('Text')}</w:p>`),
    'a/lin2020.csv': 'a,b',
    'b/lin2020.pdf': await writePdf(['Naps and recall in children\nText.']),
    'c/lin2020.pdf': await writePdf(['Another paper\ndoi:10.1000/other']),
    'd/lin2020.pdf': await writePdf(['Preprint: Sleep and memory in adults\ndoi:10.1101/preprint']),
  });
  const { files } = await model.call('list_files', {});
  expect(Object.fromEntries(files.map((file: any) => [file.path, file.citationKey]))).toEqual({
    'a/lin2020.pdf': 'lin2020',
    'a/Lin2020.txt': 'lin2020',
    'a/lin.docx': 'lin2020',
    'b/lin2020.pdf': 'wu2021',
    'c/lin2020.pdf': null,
    'd/lin2020.pdf': 'lin2020',
  });
  expect((await model.call('read', { path: 'a/Lin2020.txt' })).citationKey).toBe('lin2020');
  expect((await model.call('search', { query: 'snails' })).hits).toMatchObject([{ citationKey: 'lin2020' }]);
});

test('read and search give the printed page where it is known', async () => {
  const { model } = await projectWith({
    'refs.bib': bibEntry('ranged', { pages: '31--32' }) + bibEntry('preprint', { pages: '31--32' }),
    'labelled.pdf': await labelPages(await writePdf(['One.', 'Snails.']), 205),
    'ranged.pdf': await writePdf(['One.', 'Two.']),
    'preprint.pdf': await writePdf(['One.\n1', 'Two.\n2']),
  });
  expect((await model.call('search', { query: 'snails' })).hits).toMatchObject([{ page: 2, printedPage: '206' }]);
  expect((await model.call('read', { path: 'ranged.pdf', page: 2 })).printedPage).toBe('32');
  expect((await model.call('read', { path: 'preprint.pdf', page: 2 })).printedPage).toBeUndefined();
});
