// A small project with real PDFs, a results table and a manuscript, in each of the forms that researchers write.
import fs from 'node:fs';
import path from 'node:path';
import { parseCsv } from '../../src-core/changes/formats/csv.ts';
import { qiongli } from './executable.ts';
import { scratch, writeFiles, type Scratch } from './scratch.ts';
import { approving, sidecar } from './sidecar.ts';
import { bibEntry, writePdf } from './sources.ts';

export const RECALL = 'Students who slept recalled 21% more word pairs than those who stayed awake.';
export const EFFECT = 'The standard error of the effect was 0.050596 in the pooled sample.';
export const DENIAL = 'We found no evidence that naps improve the recall of older adults.';
export const NAPS = 'Afternoon naps raised test scores by 4.2 points among 1,187 pupils.';
export const CHINESE = '午睡使小学生的测验成绩平均提高了百分之十二，差异具有统计学意义。';
export const CHINESE_DENIAL = '本研究没有发现夜间睡眠时长能够预测大学生第二天的词汇记忆成绩。';
export const RESULTS = 'term,estimate,se,n\nsleep,0.2134,0.0506,120\nnap,-0.0871,0.0433,118\n';

/** Printed as pages 101 to 104. */
const LIN = [
  'Sleep and the Memory of Words\nA. Lin\nForty students took part in the study.',
  `${RECALL.replace('recalled', 're-\ncalled')}\nTime of day was not controlled.`,
  `${EFFECT}\n${DENIAL}`,
  'Sleep protects new memories from interference by later learning.',
].map((text, at) => `${text}\n${101 + at}`);

export const paperFiles = async () => ({
  'refs.bib': [
    bibEntry('lin2020', {
      title: 'Sleep and the memory of words',
      author: 'Lin, A.',
      year: '2020',
      pages: '101--104',
      doi: '10.1234/lin',
    }),
    bibEntry('okafor2019', { title: 'Naps in the afternoon at school', author: 'Okafor, N.', year: '2019' }),
    bibEntry('zhang2021', { title: '午睡与学业成绩', author: '张三', year: '2021' }),
    bibEntry('book1999', { title: 'A book that nobody has scanned', author: 'Weber, M.', year: '1999' }),
  ].join(''),
  'sources/lin.pdf': await writePdf(LIN),
  'sources/okafor.pdf': await writePdf([`Naps in the Afternoon at School\nN. Okafor\n${NAPS}`]),
  'sources/zhang2021.txt': `午睡与学业成绩\n\n${CHINESE}${CHINESE_DENIAL}\n`,
  'analysis/results.csv': RESULTS,
});

export const forms = {
  latex: {
    path: 'paper/main.tex',
    wrap: (body: string) =>
      `\\documentclass{article}\n\\begin{document}\n${body}\n\\bibliography{refs}\n\\end{document}\n`,
    /** From the Markdown in which the tests write. */
    convert: (text: string) =>
      text
        .replace(/\[@(\w+), (pp?\.) ([\d–-]+)\]/g, '\\citep[$2~$3]{$1}')
        .replace(/\[@([\w; @]+)\]/g, (_, keys) => `\\citep{${keys.replaceAll('; @', ',')}}`)
        .replaceAll('%', '\\%')
        .replace(/“(.*?)”/g, "``$1''"),
  },
  markdown: { path: 'paper.md', wrap: (body: string) => `# Sleep\n\n${body}\n`, convert: (text: string) => text },
};
export type Form = (typeof forms)['markdown'];

export const readLedger = (place: Scratch) =>
  parseCsv(fs.readFileSync(path.join(place.project, 'evidence/claim-evidence-ledger.csv'), 'utf8'), '').rows.map(
    ({ cells }) => cells,
  );

export const check = async (place: Scratch, ...flags: string[]) => qiongli(place, ['check', '--json', ...flags]);

/** A claim as the tests give it: the sentence's words, the source with its page, and the quote. */
export type Cite = [at: string, source: string, quote: string];

/** A sidecar on the project, whose manuscript ends in the word END, where drafts go. */
export async function paper(form: Form = forms.markdown, body = '', more: object = {}, place = scratch()) {
  if (!fs.existsSync(path.join(place.project, form.path)))
    writeFiles(place.project, {
      ...(await paperFiles()),
      [form.path]: form.wrap(`${form.convert(body)}\n\nEND`),
      ...more,
    });
  const forms: string[] = [];
  const model = await sidecar(place, { onForm: ({ message }) => (forms.push(message), approving()) });

  async function start(request: object = {}) {
    const targets = [{ output: 'manuscript/manuscript.md', path: form.path }];
    const { runId, handoffs } = await model.call('start', {
      tasks: ['F7'],
      mode: 'solo',
      strict: true,
      targets,
      ...request,
    });
    let handoff = handoffs[0];
    async function toClaims(cites: Cite[]) {
      const claims = [];
      for (const [at, source, quote] of cites) {
        const [file, page] = source.split('#');
        const { evidenceId } = await model.call('read', {
          handoffSha256: handoff.handoffSha256,
          path: file,
          page: page && Number(page),
        });
        claims.push({ text: `The claim of “${at}”`, at, evidenceId, quote });
      }
      return claims;
    }
    /** The result, or `{error}`. */
    async function submit(work: object, cites: Cite[] = []) {
      const { handoffSha256, role } = handoff;
      const result = await model.attempt('submit', {
        handoffSha256,
        role,
        summary: 'Done.',
        claims: await toClaims(cites),
        ...work,
      });
      handoff = result.handoffs?.[0] ?? handoff;
      return result;
    }
    const edit = (old: string, text: string, cites: Cite[] = [], more: object = {}) =>
      submit(
        { files: [{ path: form.path, edits: [{ old: form.convert(old), new: form.convert(text) }] }], ...more },
        cites,
      );
    async function readAll(input: string) {
      const { handoffSha256 } = handoff;
      const pages = [await model.call('read', { handoffSha256, path: input })];
      while (pages.at(-1).next)
        pages.push(await model.call('read', { handoffSha256, path: input, ...pages.at(-1).next }));
      return pages.map(({ text }) => text).join('');
    }
    return {
      runId,
      submit,
      edit,
      readAll,
      toClaims,
      handoff: () => handoff,
      add: (text: string, cites?: Cite[], more?: object) => edit('END', `${text}\n\nEND`, cites, more),
      async review() {
        const text = await readAll('qiongli:draft');
        await submit({ verdict: 'pass' });
        return text;
      },
      apply: () => model.call('apply', { runId, taskId: handoff.taskId }),
    };
  }
  const read = (file = form.path) => fs.readFileSync(path.join(place.project, file), 'utf8');
  return { place, model, forms, start, read };
}

export const codesOf = ({ audit }: any) => audit.marks.map(({ code }: any) => code);
