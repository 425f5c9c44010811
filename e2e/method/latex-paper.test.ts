// A student with a LaTeX paper and a Zotero library gets a related-work section, then answers a referee.
import fs from 'node:fs';
import path from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { type Model, runHost } from '../rig/hosts.ts';
import { snapshot, writeFiles } from '../rig/scratch.ts';
import { approving } from '../rig/sidecar.ts';
import { accepted, assignment, installedIn } from '../rig/journey.ts';

const studies = [
  {
    key: 'groupA2021',
    title: 'Walking and sustained attention in lectures',
    found: 'walkers scored six points higher',
  },
  { key: 'groupB2022', title: 'Seated and walking breaks in a cluster trial', found: 'any break did about as well' },
];
const MAIN = 'paper/main.tex';
const RELATED = 'paper/sections/related.tex';
const METHODS = 'paper/sections/methods.tex';
const LEDGER = 'evidence/claim-evidence-ledger.csv';
const RECORD = 'evidence/qiongli-record.csv';
const paper = {
  [MAIN]:
    '\\documentclass{article}\n\\usepackage{natbib}\n\\begin{document}\nWalking improves attention.  % too strong?\n\\input{sections/related}\n\\input{sections/methods}\n\\bibliography{../refs}\n\\end{document}',
  [RELATED]: '\\section{Related work}\\label{sec:related}\n% TODO\n',
  // As an editor on Windows saves it.
  [METHODS]: '\uFEFF\\section{Methods}\r\nWe surveyed students at a café.\t\r\n% 240 of them\r\n',
  'refs.bib': studies
    .map(({ key, title }) => `@article{${key},\n  author = {{Made-up Study Group}},\n  title = {${title}}\n}\n`)
    .join('\n'),
};
const COMMENTS = ['A survey cannot show that walking improves attention.', 'How many students took part?'];

async function pdfOf({ title, found }: (typeof studies)[number]) {
  const pdf = await PDFDocument.create();
  for (const line of [title, `In this made-up study ${found}.`]) pdf.addPage().drawText(line, { y: 700, size: 12 });
  return pdf.save();
}

/** Has a subagent review the draft, then asks for approval. */
async function reviewAndApply(model: Model, runId: string, taskId: string, expected: RegExp) {
  await model.subagent('reviewer', async (child) => {
    const review = await assignment(child, runId, 'reviewer');
    const { claim } = await review.read('qiongli:draft', expected);
    expect(await review.submit({ verdict: 'pass', claims: [claim] })).toBe('awaiting-approval');
  });
  expect(await accepted(model, 'apply', { runId, taskId })).toMatchObject({ state: 'applied' });
}

async function writeRelatedWork(model: Model, brief: string) {
  await model.loadSkill('literature-review');
  const { files } = await accepted(model, 'list_files');
  const targets = [
    { output: 'manuscript/manuscript.md', path: MAIN },
    { output: 'bibliography.bib', path: 'refs.bib' },
  ];
  const { runId, gaps } = await accepted(model, 'start', { tasks: ['B4'], mode: 'duo', brief, targets });
  expect(gaps).toEqual([{ taskId: 'B4', unmet: expect.stringMatching(/^B2 .* or B1/) }]);

  const draft = await assignment(model, runId, 'primary');
  expect(draft.outputs).toEqual([MAIN, RELATED, METHODS, 'refs.bib']);
  await draft.read(RELATED);
  const papers = [];
  for (const file of files.filter((one: any) => one.path.endsWith('.pdf')))
    papers.push(await draft.read(file.path, /(?<=made-up study ).*(?=\.)/));
  const claims = papers.map(({ claim }) => claim);
  const section = papers.map(({ key, claim }) => `\\citet{${key}} found that ${claim.quote}.`).join('\n');
  const writing = (text: string) => ({ claims, files: [{ path: RELATED, edits: [{ old: '% TODO', new: text }] }] });

  expect((await draft.offer(writing(`${section} See \\citet{fromMemory2019}.`))).error.code).toBe('citation-unknown');
  expect(await draft.submit(writing(section))).toBe('in-review');
  await reviewAndApply(model, runId, 'B4', /\\citet.*/);
}

async function answerReferee(model: Model, brief: string) {
  await model.loadSkill('submission-and-revision');
  // The targets are remembered from the first conversation.
  const { runId } = await accepted(model, 'start', { tasks: ['H2'], mode: 'duo', brief });
  const draft = await assignment(model, runId, 'primary');
  const report = await draft.read('qiongli:brief', /A survey.*/);
  await Promise.all([draft.read(MAIN), draft.read(METHODS)]);
  const edits = [
    { path: MAIN, old: 'improves attention', new: 'is associated with attention' },
    { path: METHODS, old: 'surveyed students', new: 'surveyed 240 students' },
  ];
  const comments: string[] = report.text.match(/(?<=^\d\. ).*/gm);
  const letter = comments.map((comment, at) => `> ${comment}\n\nThe text now says: ${edits[at]!.new}.\n`).join('\n');
  const matrix = edits.map((edit, at) => `| R1.${at + 1} | ${edit.path} | done |\n`).join('');
  const files = [
    { path: 'revision/response_letter.md', content: letter },
    { path: 'revision/response_matrix.md', content: matrix },
    ...edits.map(({ path: file, ...edit }) => ({ path: file, edits: [edit] })),
  ];
  expect(await draft.submit({ files, claims: [report.claim] })).toBe('in-review');
  await reviewAndApply(model, runId, 'H2', /We surveyed 240 students/);
  return (await accepted(model, 'status')).runs;
}

test('in Claude Code, related work and a response to a referee change only what they should', async () => {
  const place = await installedIn('claude-code');
  writeFiles(place.project, paper);
  const zotero = path.join(place.home, 'Zotero/storage');
  for (const [at, study] of studies.entries())
    writeFiles(zotero, { [`ITEM000${at}/Full Text.pdf`]: await pdfOf(study) });
  expect((await qiongli(place, ['project', 'add', '--source', zotero])).code).toBe(0);
  const before = snapshot(place.project);
  const library = snapshot(zotero);
  const read = (file: string) => fs.readFileSync(path.join(place.project, file), 'utf8');
  const changed = () => {
    const now = snapshot(place.project);
    return Object.keys({ ...before, ...now })
      .filter((file) => now[file] !== before[file] && !now[file]?.endsWith('folder'))
      .sort();
  };

  const forms: { message: string; changedSoFar: string[] }[] = [];
  const onElicitation = ({ message }: any) => (forms.push({ message, changedSoFar: changed() }), approving());
  // Only the skills permit Qiongli's tools, as for a student who has changed no setting.
  const ask = <T>(prompt: string, script: (model: Model, brief: string) => Promise<T>) =>
    runHost(place, 'claude-code', prompt, (model) => script(model, prompt), { onElicitation, allowedTools: 'Skill' });

  await ask('Write my related-work section from the papers in my Zotero library.', writeRelatedWork);
  const section = studies.map(({ key, found }) => `\\citet{${key}} found that ${found}.`).join('\n');
  expect(read(RELATED)).toBe(paper[RELATED]!.replace('% TODO', section));
  for (const { key } of studies) expect(read(LEDGER)).toContain(key);

  const report = `Help me answer this referee.\n1. ${COMMENTS[0]}\n2. ${COMMENTS[1]}`;
  const { result: runs } = await ask(report, answerReferee);
  for (const comment of COMMENTS) expect(read('revision/response_letter.md')).toContain(comment);
  expect(read(MAIN)).toBe(paper[MAIN]!.replace('improves', 'is associated with'));
  expect(read(METHODS)).toBe(paper[METHODS]!.replace('students', '240 students'));

  expect(forms).toEqual([
    { message: expect.stringContaining(RELATED), changedSoFar: [] },
    {
      message: expect.stringMatching(/^(?=[^]*response_letter)(?=[^]*methods\.tex)/),
      changedSoFar: [LEDGER, RECORD, RELATED],
    },
  ]);
  expect(changed()).toEqual([
    LEDGER,
    RECORD,
    MAIN,
    METHODS,
    RELATED,
    'revision/response_letter.md',
    'revision/response_matrix.md',
  ]);
  expect(snapshot(zotero)).toEqual(library);
  expect(runs.map(({ tasks }: any) => tasks)).toEqual(['H2', 'B4'].map((taskId) => [{ taskId, state: 'applied' }]));
});
