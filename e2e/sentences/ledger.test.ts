// What the ledger may say, and that a model's words never become a source.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { check, codesOf, forms, NAPS, paper, readLedger, RECALL, RESULTS, type Cite } from '../rig/paper.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { writePdf } from '../rig/sources.ts';

const LEDGER = 'evidence/claim-evidence-ledger.csv';
const TRUE = 'Sleep raised recall by 21% [@lin2020].';
const CLAIM: Cite = ['Sleep raised', 'sources/lin.pdf#2', 'who slept recalled 21% more word pairs'];
const statuses = (place) => readLedger(place).map(({ status }) => status);

describe.each(['latex', 'markdown'] as const)('in %s', (name) => {
  test('supported needs a traced sentence, and a reviewer who opened its passage', async () => {
    const { place, start, model } = await paper(forms[name]);
    const run = await start({ mode: 'duo', strict: false });
    const claims = await run.toClaims([CLAIM, ['Naps add 9', 'sources/okafor.pdf#1', NAPS], CLAIM]);
    claims[2] = { ...claims[2], at: undefined, text: 'Bound to nothing.' };
    await run.add(`${TRUE} Naps add 9 points [@okafor2019].`, [], { claims });
    expect(await run.review()).toContain(
      '⟦Students «who slept recalled 21% more word pairs» than those who stayed awake.⟧',
    );
    await run.apply();
    expect(readLedger(place)).toMatchObject([
      { status: 'supported', source_id: 'lin2020', source_location: `sources/lin.pdf, p. 2: "${CLAIM[2]}"` },
      { status: 'needs_evidence', limitations: expect.stringContaining('not traced') },
      { status: 'needs_review', limitations: expect.stringContaining('no sentence') },
    ]);
    const { hits } = await model.call('search', { query: '"Bound to nothing"' });
    expect(hits).toEqual([]);
  });

  test('a pass from a reviewer who read only the brief supports nothing, nor does a solo run', async () => {
    const { place, start, forms: shown } = await paper(forms[name]);
    const run = await start({ mode: 'duo', brief: 'Add what Lin found about sleep.' });
    await run.add(TRUE, [CLAIM]);
    await run.readAll('qiongli:brief');
    expect((await run.submit({ verdict: 'pass' })).note).toContain('not opened');
    await run.apply();
    expect(shown[0]).toContain('It opened 0 of the 1 quoted passages.');
    const solo = await start();
    await solo.add('夜间睡眠使回忆提高了21%[@lin2020]。', [['夜间睡眠', CLAIM[1], RECALL]]);
    await solo.apply();
    expect(statuses(place)).toEqual(['needs_review', 'needs_review']);
  });

  test('a quote that has left its source by approval is not supported', async () => {
    const { place, start, forms: shown } = await paper(forms[name]);
    const run = await start({ mode: 'duo' });
    await run.add(`${TRUE} Naps add 4.2 points [@okafor2019].`, [CLAIM, ['Naps add', 'sources/okafor.pdf#1', NAPS]]);
    await run.review();
    const title = 'Naps in the Afternoon at School\nN. Okafor\n';
    writeFiles(place.project, { 'sources/okafor.pdf': await writePdf([title + NAPS.replace('4.2', '0.4')]) });
    await run.apply();
    expect(shown[0]).toMatch(/1 of 2 sentences .* are traced[^]*no longer in its source/);
    expect(statuses(place)).toEqual(['supported', 'needs_evidence']);
  });
});

test.each([
  ['English', 'In our pilot, 83% of the night-shift nurses forgot every second word.'],
  ['Chinese', '在我们的预实验中，83%的夜班护士忘记了一半以上的词语。'],
])(
  'an invention in %s is no source after a rename, on a second computer, or with the record gone',
  async (_, invented) => {
    const notes = { 'sources/diary.md': 'Most pupils kept their sleep diary for the whole of the term.\n' };
    const { place, start } = await paper(forms.markdown, '', notes);
    const first = await start({ tasks: ['A1'] });
    await first.submit({
      files: [{ path: 'framing/research_question.md', content: `${invented} ${notes['sources/diary.md']}` }],
    });
    await first.apply();
    fs.renameSync(
      path.join(place.project, 'framing/research_question.md'),
      path.join(place.project, 'sources/pilot.txt'),
    );
    const second = scratch();
    fs.cpSync(place.project, second.project, { recursive: true });
    fs.copyFileSync(
      path.join(place.project, 'evidence/qiongli-record.csv'),
      path.join(second.project, 'evidence/qiongli-record (conflicted copy).csv'),
    );
    for (const one of [place, second]) fs.rmSync(path.join(one.project, 'evidence/qiongli-record.csv'));

    for (const computer of [place, second]) {
      const run = await (await paper(forms.markdown, '', {}, computer)).start({ mode: 'duo', strict: false });
      const result = await run.add('Of the nurses, 83% forgot. Diaries were kept well.', [
        ['Of the nurses', 'sources/pilot.txt', invented],
        ['Diaries were', 'sources/diary.md', 'Most pupils kept their sleep diary'],
      ]);
      expect(codesOf(result)).toEqual(['no-evidence']);
      await run.review();
      await run.apply();
      expect(readLedger(computer).map((row) => `${row.evidence_type} ${row.status}`)).toEqual([
        'generated needs_evidence',
        'source supported',
      ]);
    }
  },
);

test('a table is not supported once a row that it covers has changed, nor a claim on an old copy of the manuscript', async () => {
  const own = 'Our earlier survey reached most of the schools in the district.';
  const { place, start } = await paper(forms.markdown, own, { 'paper-old.md': own });
  const run = await start({ mode: 'duo' });
  await run.add(
    'The reach was wide.\n\n| Term | Estimate |\n|---|---|\n| Sleep | 0.21 |\n| Nap | −0.09 |\n\nTable: The effects',
    [
      ['The effects', 'analysis/results.csv', 'sleep'],
      ['The reach', 'paper-old.md', own],
    ],
  );
  await run.review();
  writeFiles(place.project, { 'analysis/results.csv': RESULTS.replace('-0.0871', '0.4') });
  await run.apply();
  expect(readLedger(place).map(({ limitations }) => limitations)).toEqual([
    expect.stringContaining('no longer held'),
    expect.stringContaining('manuscript itself'),
  ]);
});

test('neither the manuscript nor a copy of the ledger is a source', async () => {
  const { place, start } = await paper(forms.markdown, 'Our earlier survey reached most of the schools.');
  const first = await start();
  await first.add(TRUE, [CLAIM]);
  await first.apply();
  fs.copyFileSync(path.join(place.project, LEDGER), path.join(place.project, 'sources/findings.txt'));
  const run = await start({ mode: 'duo', strict: false });
  const result = await run.add('The reach was wide. Naps help [@okafor2019].', [
    ['The reach', 'paper.md', 'Our earlier survey reached most'],
    ['Naps help', 'sources/findings.txt', CLAIM[2]],
  ]);
  expect(codesOf(result)).toEqual(['no-evidence']);
  await run.review();
  await run.apply();
  expect(readLedger(place).slice(1)).toMatchObject([
    { status: 'needs_evidence', limitations: expect.stringContaining('manuscript itself') },
    { status: 'needs_evidence', evidence_type: 'generated' },
  ]);
});

test('a reworded sentence keeps its quote, and is supported again only after a review', async () => {
  const { place, start, read } = await paper();
  const first = await start({ mode: 'duo' });
  await first.add(TRUE, [CLAIM]);
  await first.review();
  await first.apply();
  const [header, row] = read(LEDGER).trimEnd().split('\n');
  writeFiles(place.project, { [LEDGER]: `${header},mine\n${row},=1+1\n` });
  const before = read(LEDGER);

  const solo = await start();
  await solo.edit('Sleep raised recall by 21%', 'Recall was 21% higher after sleep');
  const { receiptId } = await solo.apply();
  expect(readLedger(place)).toMatchObject([
    { status: 'needs_review', limitations: expect.stringContaining('reworded'), mine: '=1+1' },
  ]);
  expect((await check(place)).json.audit).toMatchObject({ sentences: 1, traced: 1 });
  await qiongli(place, ['undo', receiptId, '--yes']);
  expect(read(LEDGER)).toBe(before);

  const duo = await start({ mode: 'duo' });
  await duo.edit('Sleep raised recall by 21%', 'Recall rose by 21% with sleep');
  expect(await duo.review()).toMatch(/reworded: Recall rose.*\n {2}Was: Sleep raised.*\n.*«who slept recalled/);
  await duo.apply();
  expect(statuses(place)).toEqual(['supported']);

  const removal = await start();
  await removal.edit('Recall rose by 21% with sleep [@lin2020].', '');
  const { draft } = (await qiongli(place, ['draft', removal.runId, 'F7', '--json'])).json;
  expect(draft.ledger.superseded).toMatchObject([{ claim_id: readLedger(place)[0]!.claim_id, status: 'superseded' }]);
  await removal.apply();
  expect(statuses(place)).toEqual(['superseded']);
});

test('a model’s notes do not become the text of a work by taking its key as their name', async () => {
  const { place, start } = await paper();
  const first = await start({ tasks: ['A1'] });
  const content = 'Weber shows that 64% of all clerks grow tired of their forms.\n';
  await first.submit({ files: [{ path: 'framing/research_question.md', content }] });
  await first.apply();
  writeFiles(place.project, { 'sources/book1999.md': content, 'paper.md': 'Of all clerks, 64% tire [@book1999].' });
  expect(codesOf((await check(place)).json)).toEqual(['no-source']);
});
