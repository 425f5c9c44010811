import fs from 'node:fs';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LEDGER } from '../../src-mcp/evidence/ledger.ts';
import { qiongli } from '../rig/executable.ts';
import { hostPath, runHost } from '../rig/hosts.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { bibEntry, projectWith, run, writePdf } from '../rig/sources.ts';
import {
  comment,
  commented,
  cslCitation,
  deleted,
  field,
  inserted,
  note,
  noteCall,
  p,
  packParts,
  readWithPandoc,
  styled,
  tag,
  unpackParts,
  wordParts,
  zotero,
} from '../rig/word.ts';
import { FINDING, handoffOf } from '../rig/workflow.ts';

const TITLE = 'Sleep after study and the recall of words';
const PDF = await writePdf([`${TITLE}\nAnna Lin\n${FINDING}`]);
const THESIS = packParts(
  wordParts(
    [
      styled('1', 'Background'),
      p(
        run('Sleep '),
        commented(1, commented(2, run('improves recall'))),
        run(' '),
        zotero('(Lin, 2020)', 'Lin', 2020, TITLE),
        run('.'),
      ),
      p(
        run('This is '),
        deleted('obvious'),
        inserted('plausible'),
        run('. We '),
        commented(3, run('prove')),
        run(' it'),
        commented(4),
        run('.'),
      ),
    ].join(''),
    {
      comments: [
        comment(3, 'Prof. Wu', 'Too strong a verb.'),
        comment(1, 'Prof. Wu', 'By how much?'),
        comment(2, 'Mei', 'I will look it up.'),
        comment(4, 'Prof. Wu', 'Full stop missing.'),
      ].join(''),
      commentsExtended:
        '<w15:commentEx w15:paraId="00000002" w15:paraIdParent="00000001" w15:done="0"/><w15:commentEx w15:paraId="00000004" w15:done="1"/>',
    },
  ),
);
const FILES = { 'thesis.docx': THESIS, 'sources/download.pdf': PDF };
const TARGETS = [{ output: 'manuscript/manuscript.md', path: 'thesis.docx' }];
const LETTER = '1. By how much?\n\nWe now give the size.\n\n2. Too strong a verb.\n\nWe softened it.\n';
const SOFTER = { old: 'We prove it', new: 'We test it' };

test('read and search give comments and pending changes, and start suggests the file', async () => {
  const { model } = await projectWith(FILES);
  const { text, note: told } = await model.call('read', { path: 'thesis.docx' });
  expect(text.split(/\n+/)).toEqual([
    'Background',
    'Sleep improves recall (Lin, 2020).',
    'This is plausible. We prove it.',
    '\fComments (2 open, 1 resolved).',
    'Comment 1, open, by Prof. Wu (2024-03-01), on “improves recall”: By how much?',
    'Reply by Mei (2024-03-01): I will look it up.',
    'Comment 2, open, by Prof. Wu (2024-03-01), on “prove”: Too strong a verb.',
    expect.stringMatching(
      /^Comment 3, resolved, by Prof\. Wu \(2024-03-01\), after “.*We prove it”: Full stop missing\.$/,
    ),
    '\fPending tracked changes (2). The text above reads as if they were accepted.',
    expect.stringMatching(/^Prof\. Wu \(2024-03-01\) deleted “obvious” after “.*This is”\.$/),
    expect.stringMatching(/^Prof\. Wu \(2024-03-01\) inserted “plausible” after “.*This is”\.$/),
  ]);
  expect(told).toContain(`Comments (2 open, 1 resolved): from offset ${text.indexOf('\f')}.`);
  const { hits } = await model.call('search', { query: '"strong a verb"' });
  expect(hits).toMatchObject([{ path: 'thesis.docx', text: expect.stringContaining('by Prof. Wu') }]);

  const { runId, suggestedTargets } = await model.call('start', { tasks: ['M4'], mode: 'solo' });
  expect(suggestedTargets).toEqual(TARGETS);
  const { handoffSha256, outputs } = await handoffOf(model, runId);
  await model.call('read', { handoffSha256, path: 'thesis.docx' });
  const log = {
    handoffSha256,
    role: 'primary',
    summary: 'Logged.',
    files: [{ path: outputs[0], content: 'By how much?' }],
  };
  expect(await model.refusal('submit', log)).toMatchObject({
    code: 'comments-unanswered',
    message: expect.stringContaining('(1): comment 2 of thesis.docx'),
  });
  expect(await model.call('submit', { ...log, gaps: ['Too strong a verb: settled in a meeting.'] })).toMatchObject({
    state: 'awaiting-approval',
  });
});

test('in a real host, a commented file ends as approved tracked changes and a response, and undo restores it', async () => {
  const place = scratch();
  writeFiles(place.project, FILES);
  await qiongli(place, ['install', 'claude-code', '--yes'], { PATH: hostPath(place) });
  const untouched = snapshot(place.project);
  async function answer(model: any) {
    const { runId } = await model.call('start', { tasks: ['H2'], mode: 'solo', strict: true, targets: TARGETS });
    const { handoffSha256 } = await handoffOf(model, runId);
    const { text } = await model.call('read', { handoffSha256, path: 'thesis.docx' });
    const { evidenceId } = await model.call('read', { handoffSha256, path: 'sources/download.pdf' });
    const open = [...text.matchAll(/^Comment \d+, open.*”: (.*)/gm)].map(
      ([, said]) => `${said}\n\nChanged as asked.\n`,
    );
    const { audit } = await model.call('submit', {
      handoffSha256,
      role: 'primary',
      summary: 'Both comments are answered.',
      claims: [{ text: 'Recall rose by 21%.', at: 'recall by 21% (Lin, 2020)', evidenceId, quote: FINDING }],
      files: [
        { path: 'revision/response_letter.md', content: open.join('\n') },
        {
          path: 'thesis.docx',
          edits: [
            { old: 'recall (Lin', new: 'recall by 21% (Lin' },
            { ...SOFTER, new: 'We test it.\n\n## Aim\n\nWe ask why' },
          ],
        },
      ],
    });
    return { audit, applied: await model.call('apply', { runId, taskId: 'H2' }) };
  }
  const { result } = await runHost(place, 'claude-code', 'Answer my supervisor.', answer, { onElicitation: approving });
  expect(result).toMatchObject({ audit: { sentences: 1, traced: 1 }, applied: { state: 'applied' } });

  const read = (file: string) => fs.readFileSync(path.join(place.project, file));
  expect(String(read('revision/response_letter.md'))).toMatch(/By how much\?.*Too strong a verb\./s);
  expect(readWithPandoc(read('thesis.docx'), 'reject')).toBe(readWithPandoc(THESIS, 'reject'));
  expect(readWithPandoc(read('thesis.docx'), 'accept')).toBe(
    '# Background\n\nSleep improves recall by 21% (Lin, 2020).\n\nThis is plausible. We test it.\n\n## Aim\n\nWe ask why.',
  );
  expect(unpackParts(read('thesis.docx'))).toEqual({
    ...unpackParts(THESIS),
    'word/document.xml': expect.stringContaining('w:author="AI model (Qiongli)"'),
  });
  expect((await qiongli(place, ['check', '--json'])).json).toMatchObject({ findings: [], audit: { traced: 1 } });

  const { receiptId } = result.applied;
  const before = path.join(place.root, 'before');
  expect((await qiongli(place, ['save-before', receiptId, before, '--json'])).json.files).toEqual([
    { path: 'thesis.docx', receiptId },
  ]);
  expect(fs.readFileSync(path.join(before, 'thesis.docx'))).toEqual(THESIS);
  expect((await qiongli(place, ['save-before', receiptId, before, '--json'])).json.error.code).toBe('folder-taken');
  expect(await qiongli(place, ['undo', receiptId, '--yes'])).toMatchObject({ code: 0 });
  expect(snapshot(place.project)).toEqual(untouched);
});

test('an unsafe edit, a file that is open and a file that was saved since are all left alone', async () => {
  const place = scratch();
  writeFiles(place.project, FILES);
  const model = await sidecar(place, { onForm: approving });
  const { runId } = await model.call('start', { tasks: ['H2'], mode: 'solo', targets: TARGETS });
  const { handoffSha256 } = await handoffOf(model, runId);
  const submit = (change: object) =>
    model.attempt('submit', {
      handoffSha256,
      role: 'primary',
      summary: 'Answered.',
      files: [
        { path: 'revision/response_letter.md', content: LETTER },
        { path: 'thesis.docx', ...change },
      ],
    });
  expect((await submit({ edits: [{ old: '2020', new: '2021' }] })).error.message).toContain('“(Lin, 2020)” is a field');
  expect((await submit({ content: 'All new.' })).error.message).toContain('takes only edits');
  expect((await submit({ path: 'revision/letter.docx', content: 'New.' })).error.message).toContain(
    'cannot be created',
  );
  expect(await submit({ edits: [SOFTER] })).toMatchObject({ state: 'awaiting-approval' });

  const thesis = path.join(place.project, 'thesis.docx');
  writeFiles(place.project, { '~$thesis.docx': 'Mei' });
  expect(await model.refusal('apply', { runId, taskId: 'H2' })).toMatchObject({ code: 'document-open' });
  expect(fs.readFileSync(thesis)).toEqual(THESIS);
  fs.rmSync(path.join(place.project, '~$thesis.docx'));
  // The same text in other bytes, as when only a style or a comment was changed.
  const saved = Buffer.from(zipSync(unzipSync(THESIS), { level: 0 }));
  fs.writeFileSync(thesis, saved);
  expect(await model.refusal('apply', { runId, taskId: 'H2' })).toMatchObject({ code: 'output-changed' });
  expect(fs.readFileSync(thesis)).toEqual(saved);
});

test('check compares the citations of Zotero, Mendeley and EndNote, and typed ones, with their PDFs', async () => {
  const endNote = `<EndNote><Cite><Author>Lin</Author><Year>2020</Year><record><titles><title><style face="normal">${TITLE}</style></title></titles></record></Cite></EndNote>`;
  const item = cslCitation('Lin', 2020, TITLE);
  const control = tag('w:sdtPr', `<w:tag w:val="MENDELEY_CITATION_v3_${btoa(item)}"/>`);
  const citations = [
    zotero('[1]', 'Lin', 2020, TITLE),
    field(`ADDIN CSL_CITATION ${item}`, '[1]'),
    tag('w:sdt', control, tag('w:sdtContent', run('[1]'))),
    field(` ADDIN EN.CITE ${endNote}`, '[1]'),
    field(' ADDIN EN.CITE ', '[1]', endNote),
    run('(Lin, 2020)'),
    noteCall(1),
  ];
  const body = [
    ...citations.map((citation, at) => p(run(`Recall rose by ${31 + at}% `), citation, run('.'))),
    p(run('Recall rose by 21% '), citations[0]!, run(', see '), field('REF _Ref1', '77'), run('.')),
    p(run('Naps help '), zotero('[2]', 'Ng', 2019, 'A book that nobody here has'), run('.')),
    p(field('ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY', '1. Lin A. Sleep. 12 words, 345 pages.')),
  ];
  const place = scratch();
  const paper = packParts(wordParts(body.join(''), { footnotes: note(1, zotero('Lin, Sleep.', 'Lin', 2020, TITLE)) }));
  writeFiles(place.project, { 'paper.docx': paper, 'sources/download.pdf': PDF });
  async function check() {
    const { json } = await qiongli(place, ['check', '--json']);
    expect(json).toMatchObject({ findings: [], notChecked: [], audit: { documents: ['paper.docx'], sentences: 9 } });
    return json.audit.marks.map(
      ({ line, code, detail }: any) => `${line} ${code} ${/\d+%|ng2019|naps/.exec(detail)?.[0]}`,
    );
  }
  const unmatched = citations.map((_, at) => `${2 * at + 1} number-unmatched ${31 + at}%`);
  expect(await check()).toEqual([...unmatched, '17 no-source ng2019']);

  const entries =
    bibEntry('sleep', { title: TITLE, author: 'Lin, Anna', year: '2020' }) +
    bibEntry('naps', { title: 'A Book That Nobody Here Has' });
  writeFiles(place.project, { 'refs.bib': entries });
  expect(await check()).toEqual([...unmatched, '17 no-source naps']);
});

test('a typed list of references finds the PDFs, but lends no key to Markdown, and deleted words bear out no quote', async () => {
  const place = scratch();
  const typed = [
    p(run('Recall rose by 35% (Lin, 2020).')),
    styled('1', 'References'),
    p(run(`Lin, A. (2020). ${TITLE}. Memory, 3, 1-9.`)),
  ];
  writeFiles(place.project, { 'paper.docx': packParts(wordParts(typed.join(''))), 'sources/download.pdf': PDF });
  const check = async () => (await qiongli(place, ['check', '--json'])).json;
  expect((await check()).audit).toMatchObject({ sentences: 1, marks: [{ line: 1, code: 'number-unmatched' }] });

  writeFiles(place.project, {
    'notes.md': 'See [@lin2020].',
    'sources/a.docx': packParts(wordParts(p(run('It was found that '), deleted(FINDING)))),
    [LEDGER]: `claim_id,claim_text,evidence_type,source_location\nQL-1,A claim,source,"sources/a.docx: ""${FINDING}"""\n`,
  });
  expect((await check()).findings.map(({ code }: any) => code)).toEqual(['quote-changed', 'citation-unknown']);
});

test('a Word file that was made from another manuscript is not suggested beside it', async () => {
  const { model } = await projectWith({ 'paper.md': '# A paper', 'out/paper.docx': THESIS, 'consent.docx': THESIS });
  const { suggestedTargets } = await model.call('start', { tasks: ['F7'], mode: 'solo' });
  expect(suggestedTargets).toMatchObject([{ path: 'paper.md' }]);
});

test('a LaTeX manuscript is saved whole as it was before any of several receipts', async () => {
  const place = scratch();
  const paper = {
    'main.tex': '\\documentclass{article}\n\\begin{document}\n\\input{a}\n\\input{b}\n\\end{document}\n',
    'a.tex': 'First.\n',
    'b.tex': 'Second.\n',
  };
  writeFiles(place.project, paper);
  const model = await sidecar(place, { onForm: approving });
  async function edit(file: string, old: string, fresh: string) {
    const targets = [{ ...TARGETS[0], path: 'main.tex' }];
    const { runId } = await model.call('start', { tasks: ['F7'], mode: 'solo', targets });
    const { handoffSha256 } = await handoffOf(model, runId);
    const files = [{ path: file, edits: [{ old, new: fresh }] }];
    await model.call('submit', { handoffSha256, role: 'primary', summary: 'Edited.', files });
    return (await model.call('apply', { runId, taskId: 'F7' })).receiptId;
  }
  async function saveBefore(receiptId: string) {
    const folder = path.join(place.root, receiptId);
    await qiongli(place, ['save-before', receiptId, folder]);
    return Object.fromEntries(
      fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
    );
  }
  const first = await edit('a.tex', 'First', 'Foremost');
  const second = await edit('b.tex', 'Second', 'Next');
  await edit('a.tex', 'Foremost', 'Above all');
  expect(await saveBefore(first)).toEqual(paper);
  expect(await saveBefore(second)).toEqual({ ...paper, 'a.tex': 'Foremost.\n' });
});
