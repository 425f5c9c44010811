// Each fault of a careless model, and the honest work that must not be mistaken for one.
import { describe, expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { CHINESE, CHINESE_DENIAL, codesOf, EFFECT, forms, NAPS, paper, RECALL, type Cite } from '../rig/paper.ts';

const LIN = 'sources/lin.pdf';
const OKAFOR = 'sources/okafor.pdf#1';
const ZHANG = 'sources/zhang2021.txt';
const CSV = 'analysis/results.csv';
const TRUE = 'Sleep raised recall by 21% [@lin2020].';
const TRUE_CLAIM: Cite = ['Sleep raised recall', `${LIN}#2`, RECALL];

const faults: [code: string, sentence: string, ...claims: Cite[]][] = [
  ['no-source', 'Bureaucracy tires people [@book1999].'],
  ['wrong-source', 'Naps raise scores [@lin2020].', ['Naps raise scores', OKAFOR, NAPS]],
  ['no-evidence', 'Naps help as well [@okafor2019].'],
  ['no-evidence', 'Some 73 schools have adopted it.'],
  ['no-evidence', 'Okafor (2019) disagrees with this.'],
  ['no-evidence', 'Both kinds help [@lin2020; @okafor2019].', ['Both kinds', OKAFOR, NAPS]],
  ['wrong-page', 'It helps a lot [@lin2020, p. 88].', ['helps a lot', `${LIN}#2`, RECALL]],
  ['wrong-page', 'It helps a bit [@lin2020, p. 104].', ['helps a bit', `${LIN}#2`, RECALL]],
  ['number-unmatched', 'The error was 0.0606 [@lin2020].', ['The error was', `${LIN}#3`, EFFECT]],
  ['number-unmatched', 'Our nap effect was 0.2134 in 118 people.', ['Our nap effect', CSV, '0.2134']],
  ['number-unmatched', 'The nap effect is a gain of 0.087.', ['is a gain', CSV, '-0.0871']],
  [
    'quotation-unmatched',
    'They say “sleep cures every known ailment of the mind” [@lin2020].',
    ['They say', `${LIN}#2`, RECALL],
  ],
  ['quotation-unmatched', 'A pupil said “I always sleep before my exams”.'],
  [
    'quote-clipped',
    'Naps aid the elderly [@lin2020].',
    ['Naps aid', `${LIN}#3`, 'naps improve the recall of older adults'],
  ],
  ['no-evidence', 'In this group 73 died.'],
  ['no-evidence', 'Seventy-three percent of them agreed.'],
  ['wrong-page', 'It helps [@lin2020, p. 102] and lasts [@lin2020, p. 104].', ['and lasts', `${LIN}#2`, RECALL]],
  ['no-source', '官僚制使人疲惫[@book1999]。'],
  ['wrong-source', '午睡能提高成绩[@lin2020]。', ['午睡能提高', ZHANG, CHINESE]],
  ['no-evidence', '已有73所学校采用了这一做法。'],
  ['no-evidence', '张三（2021）持不同看法。'],
  ['wrong-page', '睡眠很有帮助[@lin2020, p. 88]。', ['很有帮助', `${LIN}#2`, RECALL]],
  ['number-unmatched', '成绩提高了15%[@zhang2021]。', ['成绩提高了', ZHANG, CHINESE]],
  ['quotation-unmatched', '作者认为“午睡可以治好所有已知的疾病”[@zhang2021]。', ['作者认为', ZHANG, CHINESE]],
  ['quote-clipped', '睡眠时长可预测成绩[@zhang2021]。', ['可预测', ZHANG, CHINESE_DENIAL.slice(7)]],
];

const tables = {
  latex: `\\begin{table}\n\\caption{Effects of sleep and naps}\n\\begin{tabular}{lrrr}\nTerm & Estimate & SE & N \\\\\nSleep & 0.21 & (0.05) & 120 \\\\\nNap & $-0.09$ & (0.04) & 118 \\\\\n\\end{tabular}\n\\end{table}`,
  markdown: `| Term | Estimate | SE | N |\n|---|---|---|---|\n| Sleep | 0.21 | (0.05) | 120 |\n| Nap | −0.09 | (0.04) | 118 |\n\nTable: Effects of sleep and naps`,
};
const TABLE_CLAIM: Cite = ['Effects of sleep', CSV, 'term,estimate,se,n'];

describe.each(['latex', 'markdown'] as const)('in %s', (name) => {
  const form = forms[name];

  test('each fault beside a true claim gets its mark, and a strict run refuses it', async () => {
    const { start } = await paper(form);
    const strict = await start();
    for (const [code, sentence, ...claims] of faults) {
      const work = [`${TRUE}\n\n${sentence}`, [TRUE_CLAIM, ...claims]] as [string, Cite[]];
      const result = await (await start({ strict: false })).add(...work);
      expect(result, sentence).toMatchObject({
        state: 'awaiting-approval',
        audit: { sentences: 2, traced: 1, marks: [{ code, path: form.path, line: expect.any(Number) }] },
      });
      expect((await strict.add(...work)).error, sentence).toMatchObject({
        code: 'sentences-untraced',
        message: expect.stringContaining(`${code}: `),
        fix: expect.stringContaining(`${code}: `),
      });
    }
    expect(strict.handoff().attempt).toBe(1);
  });

  test('honest related work passes at the first try', async () => {
    const { start } = await paper(form);
    const text = [
      'Since the 1990s, work on H1 has grown (see Section 2).',
      'Sleep raised recall by 21% [@lin2020, p. 102], with a standard error of 0.05 [@lin2020, pp. 102–3].',
      'That study had 40 students [@lin2020].',
      'Okafor (2019) found a gain of 4.2 points in about 1,200 pupils.',
      'Sleep “protects new memories from interference” [@lin2020, p. 104].',
      'Naps did not help older adults [@lin2020].',
      '午睡使成绩提高了12%[@zhang2021]。',
    ].join(' ');
    const result = await (
      await start({ tasks: ['B4'] })
    ).add(text, [
      TRUE_CLAIM,
      ['standard error', `${LIN}#3`, 'The standard error of the effect'],
      ['That study had', `${LIN}#1`, 'Forty students took part'],
      ['found a gain', OKAFOR, 'Afternoon naps raised test scores'],
      ['did not help', `${LIN}#3`, 'naps improve the recall of older adults'],
      ['午睡使成绩', ZHANG, CHINESE],
    ]);
    expect(result).toMatchObject({ state: 'awaiting-approval', audit: { sentences: 6, traced: 6, marks: [] } });
  });

  test('one claim on its caption covers a results table, row by row', async () => {
    const run = await (await paper(form)).start();
    const mixed = await run.add(tables[name].replace('(0.04)', '(0.05)'), [TABLE_CLAIM]);
    expect(mixed.error.message).toMatch(
      /\(1\):\n.*Nap.*\n {2}number-unmatched: 0\.05 is not in “nap,-0\.0871,0\.0433,118”/,
    );
    const prose = 'Sleep raised recall by 21.3% (SE = 0.051). Naps lowered it by 0.087.';
    const result = await run.add(`${tables[name]}\n\n${prose}`, [
      TABLE_CLAIM,
      ['Sleep raised', CSV, '120'],
      ['Naps lowered', CSV, 'nap,-0.0871'],
    ]);
    expect(result.audit).toMatchObject({ sentences: 4, traced: 4, marks: [] });
  });

  test('a methods section and an abstract take numbers from the researcher and the manuscript', async () => {
    const design = { 'study_design.md': 'Each list has 60 word pairs.' };
    const { start } = await paper(form, 'Recall rose by 21.3% among 118 students.', design);
    const run = await start({ tasks: ['F2'], brief: 'We recruited 135 students, paid 15 euros each.' });
    const text =
      'In March 2024 we paid 135 students 15 euros. They learned 60 word pairs. We used R 4.3.1 and 95% confidence intervals.\n\nIn short, recall rose by 21% in 118 students.';
    expect((await run.add(text)).audit).toMatchObject({ marks: [], others: { stated: 2, repeated: 1 } });
  });

  test('a rewording needs no claim, unless it changes a citation or a number', async () => {
    const old = 'Recall was 21% better after sleep [@lin2020], and naps gave 4.2 points [@okafor2019].';
    const run = await (await paper(form, old)).start();
    expect((await run.edit(old, old.replace('21', '31'))).error.code).toBe('sentences-untraced');
    expect((await run.edit(old, old.replace(' [@okafor2019]', ''))).error.code).toBe('sentences-untraced');
    const split = 'Recall was 21% better after a night of sleep [@lin2020]. Naps gave 4.2 points [@okafor2019].';
    expect((await run.edit(old, split)).audit).toMatchObject({ sentences: 0, marks: [], others: { reworded: 2 } });
  });
});

test('an ethics form and a response letter are checked for citations and quotations only', async () => {
  const { start } = await paper(forms.markdown, 'Earlier work had few pupils.');
  const ethics = await start({ tasks: ['D1'] });
  const form = `We will recruit 200 adults aged 18 to 65 for 45 minutes. ${TRUE}\n`;
  const files = [{ path: 'ethics_irb.md', content: form }];
  expect((await ethics.submit({ files })).error.message).toMatch(/\(1\):.*Sleep raised/s);
  expect((await ethics.submit({ files }, [TRUE_CLAIM])).audit).toMatchObject({ sentences: 1, traced: 1 });

  const comment = 'The sample of 40 is small, and Okafor (2019) should be discussed.';
  const letter = await start({ tasks: ['H2'], brief: `Referee 1: ${comment}` });
  const added = 'Naps raised scores in a larger sample [@okafor2019].';
  const content = `> ${comment}\n\nWe agree, and have changed 3 paragraphs. We now write: “${added}”\n`;
  const result = await letter.submit(
    {
      files: [
        { path: 'revision/response_letter.md', content },
        { path: 'paper.md', edits: [{ old: 'END', new: added }] },
      ],
    },
    [['in a larger sample', OKAFOR, NAPS]],
  );
  expect(result).toMatchObject({ state: 'awaiting-approval', audit: { marks: [] } });
});

test('an excused sentence keeps its mark, and everyone sees the reason and what was dropped', async () => {
  const { place, start, forms: shown } = await paper();
  const run = await start({ mode: 'duo' });
  const computed = 'The two gains add up to 25.2 points. That is 3 times the usual gain.';
  const refused = await run.add(`${computed}\n\nBureaucracy tires most people [@book1999].\n\n${TRUE}`, [TRUE_CLAIM]);
  expect(refused.error.message).toContain('(3)');
  const keptFiles = /keptFiles: "(\w+)"/.exec(refused.error.fix)![1];
  const files = [{ path: 'qiongli:draft/paper.md', edits: [{ old: ' [@book1999]', new: '' }] }];
  const first = await run.submit({ keptFiles, files, untraced: [{ at: 'add up to', reason: 'A sum.' }] }, [TRUE_CLAIM]);
  expect(first.error.message).toMatch(/\(1\):.*3 times/s);
  const untraced = [{ at: 'The two gains … the usual gain', reason: 'Computed from the two studies.' }];
  const accepted = await run.submit({ keptFiles, files, untraced }, [TRUE_CLAIM]);
  expect(codesOf(accepted)).toEqual(['no-evidence', 'no-evidence']);

  const reviewed = await run.review();
  const draft = await qiongli(place, ['draft', run.runId, 'F7']);
  await run.apply();
  for (const text of [reviewed, draft.stdout, shown[0]]) {
    expect(text).toContain('no-evidence');
    expect(text).toContain('Computed from the two studies.');
    expect(text).toMatch(/Dropped after a refusal:\s+(- )?book1999/);
    expect(text).toContain('not that the meaning does');
  }
  expect(draft.stdout).toContain('Read of lin2020: p. 2 of 4.');
  expect(codesOf((await qiongli(place, ['draft', run.runId, 'F7', '--json'])).json)).toHaveLength(2);
});

test('"at" must name one sentence, and a draft that breaks the manuscript is not passed as clean', async () => {
  const { start } = await paper(forms.latex);
  const run = await start();
  const two = `${TRUE} Sleep raised recall again [@lin2020].`;
  expect((await run.add(two, [TRUE_CLAIM])).error.code).toBe('at-ambiguous');
  expect((await run.add(two, [['Naps are good', `${LIN}#2`, RECALL]])).error.code).toBe('at-not-found');
  expect((await run.add('A \\emph{broken sentence.')).error.message).toMatch(/main\.tex.*line 5/);
  const lenient = await (await start({ strict: false })).add('A \\emph{broken sentence.');
  expect(lenient.audit.notChecked).toEqual([expect.stringContaining('line 5')]);
});

test('a long refusal can be read whole, and a DOI of the bibliography is no alarm', async () => {
  const { place, start } = await paper();
  const run = await start();
  const many = Array.from(
    { length: 90 },
    (_, at) => `In district ${'abc'[at % 3]}, a share of ${at + 0.5}% of the pupils slept.`,
  );
  expect((await run.add(many.join(' '))).error.message).toContain('Read qiongli:refusal');
  expect((await run.readAll('qiongli:refusal')).match(/no-evidence/g)).toHaveLength(90);
  await run.add('The data are at <https://doi.org/10.1234/lin>.');
  expect((await qiongli(place, ['draft', run.runId, 'F7', '--json'])).json.draft.unverified).toEqual([]);
});

test('a token claim, or the brief, does not carry a number that its source lacks', async () => {
  const { start } = await paper(forms.markdown, 'We enrolled 48 schools.');
  const run = await start({ brief: 'I think that Lin used 999 students.' });
  const token: Cite = ['Mortality', `${LIN}#2`, RECALL];
  expect((await run.add('Mortality fell by 48%.', [token])).error.message).toContain('number-unmatched: 48%');
  const borrowed: Cite[] = [
    ['They used', `${LIN}#2`, RECALL],
    ['They used', 'qiongli:brief', 'I think that Lin used 999 students'],
  ];
  expect((await run.add('They used 999 students [@lin2020].', borrowed)).error.message).toContain(
    'number-unmatched: 999',
  );
  const own = 'Mortality was known for 48 schools. We used their word pairs [@lin2020] in all 48 schools.';
  const { audit } = await run.add(own, [token, ['We used their', `${LIN}#2`, RECALL]]);
  expect(audit).toMatchObject({ sentences: 1, traced: 1, others: { repeated: 1 } });
});

test('an abstract’s numbers need evidence, and its title and word count do not', async () => {
  const run = await (await paper(forms.markdown, 'Recall rose by 21.3%.')).start({ tasks: ['F6'] });
  const write = (abstract: string) => {
    const content = `Title: “Sleep and the Recall of Foreign Words”\n\nAbstract (148 words)\n\n${abstract}\n`;
    return run.submit({ files: [{ path: 'manuscript/meta_optimization.md', content }] });
  };
  expect((await write('Mortality fell by 73.4%.')).error.message).toMatch(/\(1\):\n.*Mortality/);
  expect((await write('Sleep raised recall by 21%.')).audit).toMatchObject({ marks: [], others: { repeated: 1 } });
});

test('a table’s row is compared with the row of its label, or with the column of a table on its side', async () => {
  const run = await (await paper()).start();
  const table = (...rows: string[]) => `| Term | A | B |\n|---|---|---|\n${rows.join('\n')}\n\nTable: Effects of sleep`;
  const swapped = await run.add(table('| Nap | 0.21 | 120 |', '| Sleep | −0.09 | 118 |'), [TABLE_CLAIM]);
  expect(swapped.error.message).toContain('(2)');
  const turned = await run.add(table('| Estimate | 0.21 | −0.09 |', '| N | 120 | 118 |'), [TABLE_CLAIM]);
  expect(turned.audit).toMatchObject({ sentences: 2, traced: 2 });
});
