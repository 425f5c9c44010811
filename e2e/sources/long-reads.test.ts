import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import type { Sidecar } from '../rig/sidecar.ts';
import { projectWith, run, writeDocx, writePdf } from '../rig/sources.ts';
import { handoffOf, startedRun } from '../rig/workflow.ts';

const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const sentence = (page: number, line: number) => `Finding ${line} of part ${page} is that sleep helps "recall" a lot.`;
/** Pages of about 60 bytes a line, each with its printed number. */
const paper = (pages: number, lines: number) =>
  numbered(pages, (at) => [...numbered(lines, (line) => sentence(at + 1, line)), `${at + 417}`].join('\n'));

async function readToEnd(model: Sidecar, request: object) {
  const results = [await model.call('read', request)];
  while (results.at(-1).next) results.push(await model.call('read', { ...request, ...results.at(-1).next }));
  return results;
}

test('100 kB of PDF, Word or text takes at most ten calls, and loses nothing', async () => {
  const pages = paper(34, 54);
  const paragraphs = numbered(17, (at) => numbered(110, (line) => sentence(at, line)).join(' '));
  const chinese = '睡眠有助于记忆。'.repeat(4300);
  const { model } = await projectWith({
    'a.pdf': await writePdf(pages),
    'a.docx': writeDocx(paragraphs.map((text) => `<w:p>${run(text)}</w:p>`).join('')),
    'a.md': paragraphs.join('\n\n'),
    'b.md': chinese,
  });
  const texts = {
    'a.pdf': pages.join(''),
    'a.docx': paragraphs.join(''),
    'a.md': paragraphs.join(''),
    'b.md': chinese,
  };
  for (const [path, text] of Object.entries(texts)) {
    expect(Buffer.byteLength(text)).toBeGreaterThan(100_000);
    const results = await readToEnd(model, { path, lastPage: 9999 });
    expect(results.length, path).toBeLessThanOrEqual(10);
    const joined = results.map((result) => result.text).join('');
    expect(joined.replace(/\[Page .*\]|\n/g, ''), path).toBe(text.replaceAll('\n', ''));
  }
  const range = await model.call('read', { path: 'a.pdf', page: 2, lastPage: 3 });
  expect(range.text).toBe(`[Page 2, printed as 418]\n${pages[1]}\n\n[Page 3, printed as 419]\n${pages[2]}`);
  expect([range.page, range.lastPage, range.printedPage, range.next]).toEqual([2, 3, '418', undefined]);
  expect((await model.refusal('read', { path: 'a.pdf', page: 3, lastPage: 2 })).message).toContain('lastPage');
});

test('a claim on a range gets the page of its quote, and no page that the range did not show', async () => {
  const { place, model, runId } = await startedRun({}, { 'a.pdf': (await writePdf(paper(5, 3))) as any });
  const { handoffSha256, outputs } = await handoffOf(model, runId);
  const { evidenceId } = await model.call('read', { handoffSha256, path: 'a.pdf', page: 2, lastPage: 4 });
  const citing = (...quotes: string[]) => ({
    handoffSha256,
    role: 'primary',
    summary: 'Done.',
    files: [{ path: outputs[0], content: 'Does sleep help?\n' }],
    claims: quotes.map((quote) => ({ text: 'Sleep helps.', evidenceId, quote })),
  });
  for (const page of [1, 5])
    expect((await model.refusal('submit', citing(sentence(page, 0)))).code).toBe('quote-not-found');
  const misquoted = await model.refusal('submit', citing(sentence(4, 1).replace('a lot', 'much')));
  expect(misquoted.message).toContain('Finding 1 of part 4');
  await model.call('submit', citing(sentence(4, 0), sentence(2, 1), sentence(3, 2)));
  const { draft } = (await qiongli(place, ['draft', runId, 'A1', '--json'])).json;
  expect(draft.claims.map((claim) => claim.page)).toEqual([4, 2, 3]);
});

test('a large table leads with its columns, row count and first rows, and its pages join to the whole', async () => {
  const rows = numbered(3000, (at) => `${at};"睡眠;\nnote ${at}"\n`);
  const wide = `${numbered(3000, (at) => `column${at}`).join(',')}\n`.repeat(2);
  const files = { 'a.csv': `id;"A note"\n${rows.join('')}`, 'wide.csv': wide, 'torn.csv': `a\n"${'b\n'.repeat(9000)}` };
  const { model } = await projectWith({ ...files, 'small.csv': 'id\n1\n' });
  expect(await model.call('read', { path: 'a.csv' })).toMatchObject({
    table: { columns: ['id', 'A note'], rowCount: 3000 },
    text: `id;"A note"\n${rows.slice(0, 5).join('')}`,
  });
  expect((await model.call('read', { path: 'wide.csv' })).table).toMatchObject({ columnCount: 3000, rowCount: 1 });
  expect(await model.call('read', { path: 'small.csv' })).toEqual({ path: 'small.csv', text: 'id\n1\n' });
  for (const [path, text] of Object.entries(files))
    expect((await readToEnd(model, { path })).map((result) => result.text).join(''), path).toBe(text);
});
