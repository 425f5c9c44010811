// The audit of a manuscript as it stands: by `qiongli check`, and by the F4 task.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { check, codesOf, DENIAL, forms, paper, paperFiles, readLedger, RECALL, RESULTS } from '../rig/paper.ts';
import { scratch, snapshot, writeFiles } from '../rig/scratch.ts';

const CSV = 'analysis/results.csv';
const OWN = [
  'Sleep raised recall of word pairs by 21% [@lin2020, p. 102].',
  'Bureaucracy tires people [@book1999].',
  'It helps a lot [@lin2020, p. 88].',
  'The error was 0.0606 [@lin2020].',
  'They say “sleep cures every known ailment of the mind” [@lin2020].',
  '午睡使成绩提高了15%[@zhang2021]。',
  'We tested 300 people.',
].join('\n');

test.each(['latex', 'markdown'] as const)(
  'check audits a manuscript in %s with no model and no earlier run',
  async (name) => {
    const form = forms[name];
    const place = scratch();
    writeFiles(place.project, { ...(await paperFiles()), [form.path]: form.wrap(form.convert(OWN)) });
    const before = snapshot(place.root);
    const { code, json } = await check(place);
    expect(code).toBe(0);
    expect(json).toMatchObject({ findings: [], audit: { sentences: 7, traced: 0, others: { unchecked: 2 } } });
    expect(json.audit.marks.map(({ code, line }) => `${line} ${code}`)).toEqual([
      '4 no-source',
      '5 wrong-page',
      '6 number-unmatched',
      '7 quotation-unmatched',
      '8 number-unmatched',
    ]);
    expect(json.audit.unchecked[0].passages[0]).toEqual({ path: 'sources/lin.pdf', page: 2, text: RECALL });
    expect((await check(place, '--strict')).code).toBe(1);
    expect(snapshot(place.root)).toEqual(before);
  },
);

test('the HTML report stands alone, keeps text as text, and replaces only an earlier report', async () => {
  const place = scratch();
  const hostile = 'The \\<img src=x onerror=alert(1)\\> error was 0.0606 [@lin2020].';
  writeFiles(place.project, { ...(await paperFiles()), 'paper.md': hostile, 'mine.html': '<p>Mine</p>' });
  for (const _ of [1, 2]) expect((await qiongli(place, ['check', '--html', 'report.html'])).code).toBe(0);
  const html = fs.readFileSync(path.join(place.project, 'report.html'), 'utf8');
  expect(html).toMatch(/Marked<\/dt><dd>1<.*&#60;img src=x.*0\.0606 is not in.*0\.050596/s);
  expect(html).not.toMatch(/<img|<script|<link|https?:/);
  expect((await check(place, '--html', 'mine.html')).json.error.code).toBe('report-place-taken');
  expect(fs.readFileSync(path.join(place.project, 'mine.html'), 'utf8')).toBe('<p>Mine</p>');
});

test('after an analysis is run again, check names the sentences whose numbers no longer match, until they are mended', async () => {
  const { place, start, read } = await paper();
  const table = '| Term | Estimate |\n|---|---|\n| Sleep | 0.21 |\n| Nap | −0.09 |\n\nTable: The two effects';
  const run = await start({ brief: 'Each had 3 sessions.' });
  await run.add(`The sleep effect was 0.21 over 3 sessions.\n\nThe nap effect was −0.09.\n\n${table}`, [
    ['The sleep effect', CSV, '0.2134'],
    ['The nap effect', CSV, '-0.0871'],
    ['The two effects', CSV, 'term'],
  ]);
  await run.apply();
  // The researcher moves one sentence, and rewords another.
  const moved = read()
    .replace('The sleep effect was 0.21 over 3 sessions.', '')
    .replace('END', 'The sleep effect was 0.21 over 3 sessions.');
  writeFiles(place.project, { 'paper.md': moved.replace('The nap effect was −0.09.', 'Naps gave −0.09, we found.') });
  expect((await check(place, '--strict')).json).toMatchObject({
    findings: [],
    audit: { traced: 3, marks: [], others: { reworded: 1 } },
  });

  writeFiles(place.project, { [CSV]: RESULTS.replace('0.2134', '0.3377') });
  const { json } = await check(place);
  expect(json.audit.marks).toMatchObject([
    { code: 'number-unmatched', text: 'Sleep | 0.21' },
    {
      code: 'number-unmatched',
      text: 'The sleep effect was 0.21 over 3 sessions.',
      detail: expect.stringMatching(/^0\.21 .*0\.3377/),
    },
  ]);
  expect(json.findings).toMatchObject([{ code: 'quote-changed' }]);

  writeFiles(place.project, { 'paper.md': read().replaceAll('0.21', '0.34') });
  expect(await check(place, '--strict')).toMatchObject({ code: 0, json: { findings: [], audit: { marks: [] } } });
});

test('a number or page that is changed by hand is marked, and a row is followed by its leading cells', async () => {
  const waves = (first: number, third: number) => ({
    'waves.csv': `wave,arm,mean\n1,control,${first}\n3,control,${third}\n`,
  });
  const { place, start, read } = await paper(forms.markdown, '', waves(11.1, 19.3));
  const run = await start();
  await run.add('The last mean was 19.3. Sleep raised recall [@lin2020, p. 102].', [
    ['The last mean', 'waves.csv', '19.3'],
    ['Sleep raised', 'sources/lin.pdf#2', RECALL],
  ]);
  await run.apply();
  const approved = read();
  writeFiles(place.project, { 'paper.md': approved.replace('19.3', '29.3').replace('102', '103') });
  expect(codesOf((await check(place)).json)).toEqual(['number-unmatched', 'wrong-page']);
  writeFiles(place.project, { 'paper.md': approved, ...waves(19.3, 22.2) });
  expect(codesOf((await check(place)).json)).toEqual(['number-unmatched']);
  writeFiles(place.project, waves(11.1, 19.300001));
  expect((await check(place, '--strict')).code).toBe(0);
});

test('F4 hands out a whole manuscript in batches, and records a contradiction with its fix', async () => {
  const cohort = (at: number) => `cohort ${String.fromCharCode(97 + (at % 26)).repeat(2 + Math.floor(at / 26))}x`;
  const body = [
    ...Array.from({ length: 55 }, (_, at) => `In ${cohort(at)}, students who slept recalled 21% more [@lin2020].`),
    'Naps improve the recall of older adults [@lin2020].',
    'Bureaucracy tires people [@book1999].',
    'We tested 300 people.',
  ].join('\n');
  const { place, start, read } = await paper(forms.markdown, body);
  const manuscript = read();
  const run = await start({ tasks: ['F4'], mode: 'duo' });
  expect(run.handoff().inputs).toContain('qiongli:sentences');
  expect((await run.submit({})).error.code).toBe('sentences-untraced');

  const remaining = [];
  for (let state = 'drafting'; state === 'drafting';) {
    const entries = (await run.readAll('qiongli:sentences')).split('\n\n').slice(1);
    const answers = entries.map((entry) => {
      const at = /^\S+ (.*)/.exec(entry)![1]!;
      const [, evidenceId, quote] = /(ev-\w+), .*?⟦(.*)⟧/.exec(entry) ?? [];
      return {
        text: at,
        at,
        evidenceId,
        quote,
        contradicts: quote === DENIAL ? 'Naps did not help older adults.' : undefined,
      };
    });
    const result = await run.submit({
      claims: answers.filter(({ evidenceId }) => evidenceId),
      untraced: answers
        .filter(({ evidenceId }) => !evidenceId)
        .map(({ at }) => ({ at, reason: 'Our own data are not in the project.' })),
    });
    expect(result.error).toBeUndefined();
    remaining.push(result.remaining);
    state = result.state;
    if (state !== 'drafting')
      expect([result.audit.sentences, result.audit.traced, codesOf(result)]).toEqual([58, 55, ['no-source']]);
  }
  expect(remaining).toEqual([32, 7, 0]);
  await run.review();
  await run.apply();

  expect(read()).toBe(manuscript);
  expect(read('manuscript/claims_evidence_map.md')).toMatch(
    /Contradicted: 1[^]*Traced: 55[^]*Proposed: Naps did not help.*\n.*p\. 103: We found no evidence/,
  );
  expect(
    Object.entries(Object.groupBy(readLedger(place), ({ status }) => status)).map(([status, rows]) => [
      status,
      rows!.length,
    ]),
  ).toEqual([
    ['supported', 55],
    ['contradicted', 1],
  ]);
  expect((await check(place)).json.audit).toMatchObject({ sentences: 58, traced: 55, others: { contradicted: 1 } });
  await qiongli(place, ['check', '--html', 'report.html']);
  expect(read('report.html')).toMatch(/Contradicted \(1\).*?Proposed: Naps did not help.*?no evidence that naps/s);
});
