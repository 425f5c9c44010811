import fs from 'node:fs';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { PDFHexString } from 'pdf-lib';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { writeFiles } from '../rig/scratch.ts';
import { bibEntry, childrenOf, fromWindows, projectWith, run, writeDocx, writePdf } from '../rig/sources.ts';

const byPath = (files: any[], field: string) => Object.fromEntries(files.map((file) => [file.path, file[field]]));

test('a PDF is read by page, in English and Chinese, and only then is a parser started', async () => {
  const name = '文献/张 三 2020.PDF';
  const pdf = await writePdf([
    'Sleep had a signifi-\ncant effect.',
    '睡眠显著提高了记忆。',
    { picture: new Uint8Array(256) },
  ]);
  const { model } = await projectWith({ [name]: pdf, 'notes.md': 'Notes' });
  await model.call('read', { path: 'notes.md' });
  expect(childrenOf(model.pid)).toEqual([]);

  const first = await model.call('read', { path: name });
  expect(first).toMatchObject({ page: 1, pages: 3, text: 'Sleep had a signifi-\ncant effect.', next: { page: 2 } });
  expect(first.note).toMatch(/No bibliography entry matches/);
  expect((await model.call('read', { path: name, ...first.next })).text).toBe('睡眠显著提高了记忆。');
  const last = await model.call('read', { path: name, page: 3 });
  expect([last.next, last.note]).toEqual([undefined, expect.stringMatching(/no text/)]);
  expect(await model.refusal('read', { path: name, page: 4 })).toMatchObject({
    code: 'page-missing',
    fix: expect.stringContaining('1 to 3'),
  });
  expect((await model.refusal('read', { path: 'notes.md', page: 2 })).code).toBe('page-unexpected');
  expect((await model.refusal('read', { path: 'notes.md', offset: 9 })).code).toBe('offset-past-end');
  await expect.poll(() => childrenOf(model.pid), { timeout: 60_000 }).toEqual([]);
});

test('a Word file reads as Word shows it, with its notes', async () => {
  const cell = (text: string) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`;
  const body = [
    `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>${run('R&amp;D ')}<w:del>${run('never ')}</w:del><w:ins>${run('grew 10')}</w:ins>`,
    `${run('2', '<w:vertAlign w:val="superscript"/>')}<w:r><w:br/><w:sym w:char="F02D"/></w:r>${run('5 倍')}`,
    `<w:r><w:footnoteReference w:id="1"/></w:r></w:p><w:tbl><w:tr>${cell('1')}${cell('2')}</w:tr></w:tbl>`,
  ].join('');
  const notes = `<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote><w:footnote w:id="1"><w:p>${run(' An archive.')}</w:p></w:footnote>`;
  const { model } = await projectWith({ 'Draft.DOCX': writeDocx(body, notes) });
  expect((await model.call('read', { path: 'Draft.DOCX' })).text.split('\f')[0]).toBe(
    'R&D grew 10²\n−5 倍[^1]\n\n1 | 2 | \n[^1]: An archive.\n\n',
  );
  expect((await model.call('search', { query: 'archive' })).hits).toMatchObject([{ path: 'Draft.DOCX' }]);
});

const TEXTS: Record<string, [text: string, references?: number]> = {
  md: ['# Sleep\n\nIt helps 记忆.\n'],
  tex: ['\\section{Sleep}\nIt helps.\n'],
  csv: ['topic,n\n"Sleep, deep",40\n'],
  bib: [bibEntry('a', { title: 'Sleep', abstract: 'It cost US$5' }) + bibEntry('b', { title: 'Rest' }), 2],
  ris: ['TY  - JOUR\nTI  - Sleep\nER  - \n\nTY  - JOUR\nT1  - Rest\nER  -\n', 2],
  txt: ['Provider: a database\n\nTY  - JOUR\nTI  - Sleep\nER  - \n', 1],
  nbib: ['PMID- 1\nTI  - Sleep and\n      memory.\n\nPMID- 2\nTI  - Rest.\n', 2],
  json: ['[\n{"id": "a", "type": "book", "title": "Sleep", "issued": {"date-parts": [[2020]]}}\n]\n', 1],
};

test('every text format reads, lists and searches the same when saved on Windows under a Chinese name', async () => {
  const files = Object.entries(TEXTS).flatMap(([end, [text]]) => [
    [`clean.${end}`, text],
    [`我的 文件.${end.toUpperCase()}`, fromWindows(text)],
  ]);
  const { model } = await projectWith(Object.fromEntries(files));
  const { files: listed } = await model.call('list_files');
  for (const [end, [text, references]] of Object.entries(TEXTS)) {
    for (const path of [`clean.${end}`, `我的 文件.${end.toUpperCase()}`]) {
      expect((await model.call('read', { path })).text).toBe(text);
      expect(listed.find((file: any) => file.path === path)).toEqual({ path, bytes: expect.any(Number), references });
      const { hits } = await model.call('search', { query: 'sleep', folder: path });
      expect(hits).toHaveLength(1);
      expect(text).toContain(hits[0].text);
    }
  }
});

test('one broken entry is named by its line, and the others load', async () => {
  const { model } = await projectWith({
    'a.bib': `Kept by me@example.org\n${bibEntry('a', { title: 'One' })}@article{b,\n  title = {Two,\n}\n${bibEntry('c', { title: 'Three' })}`,
    'b.ris': 'TY  - JOUR\nTI  - One\nER  - \nTY  - JOUR\nTI  - Two\nTY  - JOUR\nTI  - Three\nER  - \n',
    'c.json': '[\n{"id":"a","type":"book","DOI":""},\n{"id":"b" "type":"book"},\n{"id":"c","type":"book"}\n]',
  });
  const { files } = await model.call('list_files');
  const broken = (line: number) => [{ code: 'reference-broken', message: expect.stringContaining(`line ${line} `) }];
  expect(byPath(files, 'problems')).toMatchObject({ 'a.bib': broken(5), 'b.ris': broken(4), 'c.json': broken(3) });
  expect(byPath(files, 'references')).toEqual({ 'a.bib': 3, 'b.ris': 3, 'c.json': 2 });
  expect((await model.call('search', { query: 'three', folder: 'a.bib' })).hits).toMatchObject([{ citationKey: 'c' }]);
});

test('a PDF gets its key from the file field, then its DOI, then its title, or says that it has none', async () => {
  const title = 'Über Sleep and the Memory of Words';
  const { place, model } = await projectWith({
    'library.bib': [
      bibEntry('zotero', {
        file: 'Snapshot:C\\:\\\\Z\\\\X\\\\a.html:text/html;Full Text:C\\:\\\\Z\\\\storage\\\\AAAA1111\\\\Full Text.pdf:application/pdf',
      }),
      bibEntry('better', { file: '/Users/me/Zotero/storage/CCCC3333/Li - 2021 - 睡眠.pdf' }),
      bibEntry('byDoi', { doi: 'https://doi.org/10.1234/AB\\_5' }),
      bibEntry('byTitle', { title: '{\\"U}ber {Sleep} and the \\emph{memory} of words' }),
      bibEntry('twinA', { title: 'A title that two works share' }),
      bibEntry('twinB', { title: 'A title that two works share' }),
    ].join(''),
    'library.json': JSON.stringify([{ id: 'csl', type: 'book', title: '睡眠与记忆的关系', issued: {} }]),
    'Li - 2021 - 睡眠.pdf': await writePdf(['Copied out of Zotero']),
    'doi.pdf': await writePdf([`${title}\ndoi:10.1234/ab_5.`]),
    'title.pdf': await writePdf(['A Journal 12\nÜBER SLEEP AND THE\nMEMORY OF WORDS*\nAn Author']),
    'chinese.pdf': await writePdf(['睡眠与记忆的关系\n摘要']),
    'mention.pdf': await writePdf([`doi:10.9999/own\nWe reply to ${title}, doi:10.1234/ab_5`]),
    'twin.pdf': await writePdf(['A title that two works share']),
  });
  const storage = writeFiles(path.join(place.root, 'storage'), {
    'AAAA1111/Full Text.pdf': await writePdf(['Hippocampus doi:10.1234/ab_5']),
    'BBBB2222/Full Text.pdf': await writePdf(['Another paper']),
  });
  expect((await qiongli(place, ['project', 'add', '--source', storage])).code).toBe(0);
  const { files } = await model.call('list_files');
  expect(byPath(files, 'citationKey')).toEqual({
    '@storage/AAAA1111/Full Text.pdf': 'zotero',
    '@storage/BBBB2222/Full Text.pdf': null,
    'Li - 2021 - 睡眠.pdf': 'better',
    'doi.pdf': 'byDoi',
    'title.pdf': 'byTitle',
    'chinese.pdf': 'csl',
    'mention.pdf': null,
    'twin.pdf': null,
  });
  expect((await model.call('read', { path: 'title.pdf' })).citationKey).toBe('byTitle');
  expect((await model.call('search', { query: 'hippocampus' })).hits).toMatchObject([
    { citationKey: 'zotero', page: 1 },
  ]);
});

test('the file field is read as each reference manager writes it, and ties text files too', async () => {
  const fields: Record<string, [field: string, path: string]> = {
    up: ['../a.pdf', 'a.pdf'],
    beside: ['./b.pdf', 'paper/b.pdf'],
    text: ['../sources/naps.md', 'sources/naps.md'],
    exported: ['Snapshot:files/7/c.html:text/html;c.pdf:files/8/c.pdf:application/pdf', 'paper/files/8/c.pdf'],
    second: ['/Users/me/storage/AA/x.pdf;/Users/me/storage/BB/d.pdf', 'BB/d.pdf'],
    windows: ['C:\\Users\\我\\storage\\CC\\E.PDF', 'CC/E.PDF'],
    doubled: ['C\\:\\\\storage\\\\DD\\\\_f\\; g.pdf', 'DD/_f; g.pdf'],
    colon: ['PDF:/home/me/EE/Naps\\: a review.pdf:application/pdf', 'EE/Naps: a review.pdf'],
    mendeley: [':C$\\backslash$:/Mendeley/FF/h{\\_}i.pdf:pdf', 'FF/h_i.pdf'],
    acme: ['/reports/acme/Report 2020.pdf', 'acme/Report 2020.pdf'],
  };
  const pdf = await writePdf(['No clue']);
  const entries = Object.entries(fields);
  const item = (id: string, DOI: string) => ({ id, type: 'book', DOI });
  const { model } = await projectWith({
    'paper/refs.bib':
      entries.map(([key, [file]]) => bibEntry(key, { file })).join('') + bibEntry('typed', { doi: '10.1234/a' }),
    'zotero.json': JSON.stringify([item('http://zotero.org/items/A', '10.1234/a')]),
    ...Object.fromEntries(entries.map(([, [, path]]) => [path, path.endsWith('.md') ? 'Naps help.' : pdf])),
    'rival/Report 2020.pdf': pdf,
    'twice.pdf': await writePdf(['doi:10.1234/a']),
  });
  expect(byPath((await model.call('list_files')).files, 'citationKey')).toEqual({
    ...Object.fromEntries(entries.map(([key, [, path]]) => [path, key])),
    'rival/Report 2020.pdf': null,
    'twice.pdf': 'typed',
  });
  expect((await model.call('read', { path: 'sources/naps.md' })).citationKey).toBe('text');
  expect((await model.call('search', { query: 'help' })).hits).toMatchObject([{ citationKey: 'text' }]);
});

test('each bad file is named with its cause, and the rest still work', async () => {
  const good = await writePdf(['The hippocampus replays.', 'A second page.']);
  const docx = writeDocx(`<w:p>${run('Words')}</w:p>`);
  const secret = PDFHexString.of('ab'.repeat(32));
  const bad: Record<string, [string | Uint8Array, string]> = {
    'scanned.pdf': [await writePdf([{ picture: new Uint8Array(2560) }]), 'pdf-scanned'],
    'symbols.pdf': [await writePdf(['❚❤❡ ♠♦❞❡❧ ✐♥ ❛ ❢♦♥']), 'pdf-garbled'],
    'encrypted.pdf': [
      await writePdf(['Secret'], ({ context }) => {
        context.trailerInfo.Encrypt = context.register(
          context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O: secret, U: secret }),
        );
      }),
      'file-encrypted',
    ],
    'half.pdf': [good.subarray(0, good.length / 2), 'file-truncated'],
    'most.pdf': [good.subarray(0, -30), 'file-truncated'],
    'empty.pdf': ['', 'file-truncated'],
    'noise.pdf': ['%PDF-1.7\nnoise\n%%EOF', 'file-damaged'],
    'login.pdf': ['<html>Please sign in</html>', 'file-mislabelled'],
    'long.pdf': [await writePdf(Array(5001).fill('')), 'pdf-too-long'],
    'bomb.pdf': [
      await writePdf([{ content: deflateSync(Buffer.alloc(600 * 2 ** 20, ' '), { level: 1 }) }]),
      'parser-memory-limit',
    ],
    'huge.pdf': ['', 'file-too-large'],
    'huge.csv': ['', 'file-too-large'],
    'bomb.docx': [writeDocx(' '.repeat(51 * 2 ** 20)), 'zip-bomb'],
    'half.docx': [docx.subarray(0, docx.length / 2), 'file-truncated'],
    'torn.docx': [writeDocx('<w:p>'), 'file-damaged'],
    'encrypted.docx': [
      Buffer.concat([Buffer.from('d0cf11e0', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]),
      'file-encrypted',
    ],
    'gbk.txt': [Buffer.from('cbafc3df', 'hex'), 'not-utf8'],
    'utf16.ris': [Buffer.from('TY  - JOUR', 'utf16le'), 'not-utf8'],
  };
  const { place, model } = await projectWith({
    ...Object.fromEntries(Object.entries(bad).map(([name, [content]]) => [name, content])),
    'good.pdf': Buffer.concat([good, Buffer.alloc(500)]),
    'photo.png': Buffer.from('89504e470d0a1a0a0000', 'hex'),
  });
  fs.truncateSync(path.join(place.project, 'huge.pdf'), 501 * 2 ** 20);
  fs.truncateSync(path.join(place.project, 'huge.csv'), 51 * 2 ** 20);
  for (const [name, [, code]] of Object.entries(bad)) {
    expect(await model.refusal('read', { path: name }), name).toMatchObject({
      code,
      message: expect.stringContaining(name),
    });
  }
  expect((await model.refusal('read', { path: 'photo.png' })).code).toBe('format-unsupported');
  const found = await model.call('search', { query: 'hippocampus' });
  expect(found).toMatchObject({
    hits: [{ path: 'good.pdf' }],
    searched: 1,
    problems: { count: Object.keys(bad).length },
  });
  const listed = await model.call('list_files');
  expect(byPath(listed.files, 'problems')['scanned.pdf']).toMatchObject([{ code: 'pdf-scanned' }]);
  expect(JSON.stringify([found, listed])).not.toContain(place.root);
});

test('long lists and long texts come in pages that lose nothing', async () => {
  const names = Array.from(
    { length: 300 },
    (_, index) => `资料/${'很长的名字'.repeat(8)} ${String(index).padStart(3, '0')}.png`,
  );
  const text = '睡眠有助于记忆。"\\'.repeat(4000);
  const { model } = await projectWith({ ...Object.fromEntries(names.map((name) => [name, ''])), 'long.md': text });
  const listed: string[] = [];
  const read: string[] = [];
  for (let cursor, first = true; first || cursor; first = false) {
    const page: any = await model.call('list_files', { folder: '资料', cursor });
    listed.push(...page.files.map((file: any) => file.path));
    cursor = page.next;
  }
  for (let next = { offset: 0 }; next;) {
    const page = await model.call('read', { path: 'long.md', ...next });
    read.push(page.text);
    next = page.next;
  }
  expect(listed).toEqual(names);
  expect(read.join('')).toBe(text);
  expect((await model.refusal('list_files', { cursor: 'gone.md' })).code).toBe('cursor-stale');
});
