// A Chinese-speaking researcher starts a review in an empty folder, leaves to search, and returns with 50 records.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { type Model, runHost } from '../rig/hosts.ts';
import { writeFiles } from '../rig/scratch.ts';
import { inTerminal } from '../rig/terminal.ts';
import { accepted, assignment, installedIn } from '../rig/journey.ts';

type Row = Record<string, string>;
const rowsOf = (csv: string) => parse<Row>(csv, { columns: true });
const csvOf = (rows: Row[]) => stringify(rows, { header: true });

const BRIEF = '我想做一篇系统综述：课间步行能否提高大学生的注意力？只纳入以大学生为对象的研究。';
const EXPORT = '知网导出.ris';
const RESULTS = 'search_results.csv';
const DECISIONS = 'screening/title_abstract.csv';

/** 47 made-up studies, of which every third is of children and two have no abstract, then 3 repeats. */
const ris = Array.from({ length: 50 }, (_, at) => (at % 47) + 1)
  .map((n) => {
    const title = n % 2 ? `课间步行与注意力：虚构研究 ${n}` : `Walking, "rest" and attention: made-up study ${n}`;
    const abstract = `对象为${n % 3 ? '大学生' : '小学生'}。${'本摘要为虚构数据，仅用于检验筛选流程。'.repeat(15)}`;
    const fields = [
      'TY  - JOUR',
      `TI  - ${title}`,
      'AU  - 虚构研究组',
      'PY  - 2024',
      n % 20 ? `AB  - ${abstract}` : [],
    ];
    return [...fields.flat(), 'ER  - ', ''].join('\r\n');
  })
  .join('\r\n');

function recordsIn(text: string) {
  return text
    .split('TY  - ')
    .slice(1)
    .map((record) => ({ title: /^TI {2}- (.*)/m.exec(record)![1]!, abstract: /^AB {2}- (.*)/m.exec(record)?.[1] }));
}

/** A new thread knows nothing but what Qiongli tells it. */
async function openRun(model: Model) {
  await model.loadSkill('start-or-continue-research');
  const { runs } = await accepted(model, 'status');
  expect(runs).toHaveLength(1);
  return runs[0].runId as string;
}

/** `codex exec` turns forms down, so the draft is left for the researcher's terminal. */
async function reviewAndAsk(model: Model, runId: string) {
  await model.subagent('reviewer', async (child) => {
    const review = await assignment(child, runId, 'reviewer');
    await review.submit({ verdict: 'pass', claims: [(await review.read('qiongli:draft')).claim] });
  });
  const { state, command } = await accepted(model, 'apply', { runId, taskId: 'B1' });
  expect(state).toBe('awaiting-approval');
  return command.split(' ').slice(-3) as string[];
}

async function write(model: Model, runId: string, who: string, content: string) {
  const draft = await assignment(model, runId, who);
  expect(draft.instructions).toContain('简体中文');
  const { claim } = await draft.read('qiongli:brief');
  await draft.submit({ files: [{ path: draft.outputs[0], content }], claims: [claim] });
}

async function writeProtocol(model: Model) {
  await model.loadSkill('literature-review');
  const { runId } = await accepted(model, 'start', { tasks: ['B1'], mode: 'duo', brief: BRIEF, language: '简体中文' });
  await write(model, runId, 'primary', '# 研究方案\n\n排除标准 E1：研究对象不是大学生。\n');
  return reviewAndAsk(model, runId);
}

async function writeSearchStrings(model: Model) {
  const runId = await openRun(model);
  const { handoffs } = await accepted(model, 'next', { runId });
  expect(handoffs).toHaveLength(2);
  for (const { worker } of handoffs)
    await model.subagent('worker', (child) => write(child, runId, worker, '步行、散步、注意力\n'));
  await write(model, runId, 'primary', "# 检索式\n\nSU=('步行'+'散步') AND SU='注意力'\n");
  return reviewAndAsk(model, runId);
}

async function importRecords(model: Model) {
  const runId = await openRun(model);
  const draft = await assignment(model, runId, 'primary');
  const source_file = draft.inputs.find((input: string) => input.endsWith('.ris'));
  const { text, claim } = await draft.read(source_file);
  const titles = recordsIn(text).map(({ title }) => title);
  const rows = titles.map((title, at) => ({
    record_id: `R${at + 1}`,
    title,
    source_file,
    status: titles.indexOf(title) === at ? 'unique' : 'duplicate',
  }));
  const repeats = rows
    .filter(({ status }) => status === 'duplicate')
    .map(({ record_id, title }) => ({ record_id, duplicate_of: `R${titles.indexOf(title) + 1}`, basis: '题名相同' }));
  const listing = (listed: Row[]) => ({
    claims: [claim],
    files: [
      { path: RESULTS, content: csvOf(listed) },
      { path: 'dedup_log.csv', content: csvOf(repeats) },
      { path: 'search_log.md', content: `${source_file}：${listed.length} 条，其中重复 ${repeats.length} 条。\n` },
    ],
  });
  const { error } = await draft.offer(listing(rows.toSpliced(30, 1)));
  expect(error).toMatchObject({ code: 'records-unaccounted', message: expect.stringContaining(titles[30]!) });
  await draft.submit(listing(rows));
  return reviewAndAsk(model, runId);
}

async function screenAlone(model: Model, runId: string, worker: string) {
  const pass = await assignment(model, runId, worker);
  const unique = rowsOf((await pass.read(RESULTS)).text).filter(({ status }) => status === 'unique');
  const { text, claim } = await pass.read(unique[0]!.source_file!, /对象为小学生.{20}/);
  const records = recordsIn(text);
  const rows = unique.map(({ record_id = '', title = '' }) => {
    const { abstract } = records.find((record) => record.title === title)!;
    const [decision, reason] = !abstract
      ? ['unsure', '无摘要']
      : abstract.includes('小学生')
        ? ['exclude', 'E1']
        : ['include', '符合标准'];
    return { record_id, title, decision, reason, decided_by: 'model', human_check: '' };
  });
  await pass.submit({ files: [{ path: DECISIONS, content: csvOf(rows) }], claims: [claim] });
}

async function screenRecords(model: Model) {
  const runId = await openRun(model);
  for (const { worker } of (await accepted(model, 'next', { runId })).handoffs)
    await model.subagent('worker', (child) => screenAlone(child, runId, worker));
  const merge = await assignment(model, runId, 'primary');
  const passes = [];
  for (const input of merge.inputs.filter((one: string) => one.startsWith('qiongli:worker/')))
    passes.push(rowsOf((await merge.read(input)).text.split(`Proposed ${DECISIONS}:\n`)[1]));
  expect(passes).toEqual([passes[0], passes[0]]);
  const { claim } = await merge.read(RESULTS);
  const deciding = (rows: Row[]) => ({ files: [{ path: DECISIONS, content: csvOf(rows) }], claims: [claim] });
  const { error } = await merge.offer(deciding(passes[0]!.slice(0, -1)));
  expect(error).toMatchObject({ code: 'records-unaccounted', message: expect.stringContaining('R47') });
  await merge.submit(deciding(passes[0]!));
  return reviewAndAsk(model, runId);
}

test('in Codex, a review waits for the search and then accounts for every record', { timeout: 900_000 }, async () => {
  const place = await installedIn('codex');
  const read = (file: string) => fs.readFileSync(path.join(place.project, file), 'utf8');
  async function approve(prompt: string, script: (model: Model) => Promise<string[]>) {
    const { result: command } = await runHost(place, 'codex', prompt, script);
    expect(await inTerminal(place, command, () => 'y')).toMatchObject({ code: 0, asked: true });
  }
  async function expectWait(reason: string) {
    const script = async (model: Model) => accepted(model, 'next', { runId: await openRun(model) });
    expect((await runHost(place, 'codex', '下一步做什么？', script)).result).toMatchObject({
      handoffs: [],
      waitingFor: [{ taskId: 'B1', state: 'waiting', reason: expect.stringContaining(reason) }],
    });
  }

  await approve(BRIEF, writeProtocol);
  await approve('方案已批准，请继续。', writeSearchStrings);
  await expectWait('RIS');
  expect(fs.readdirSync(place.project).sort()).toEqual(['evidence', 'protocol.md', 'search_strategy.md']);
  expect(read('protocol.md')).toContain('研究对象不是大学生');

  writeFiles(place.project, { [EXPORT]: `\uFEFF${ris}` });
  await approve('我检索完了，导出文件已放进文件夹。', importRecords);
  await approve('请继续筛选。', screenRecords);
  await expectWait('full texts');

  expect(rowsOf(read(RESULTS)).map(({ title }) => title)).toEqual(recordsIn(ris).map(({ title }) => title));
  const decided = rowsOf(read(DECISIONS));
  const repeats = rowsOf(read('dedup_log.csv'));
  const idsOf = (rows: Row[]) => rows.map(({ record_id }) => record_id);
  expect(idsOf([...decided, ...repeats])).toEqual(idsOf(rowsOf(read(RESULTS))));
  const counts = ['include', 'exclude', 'unsure'].map((one) => decided.filter((row) => row.decision === one).length);
  expect([...counts, repeats.length]).toEqual([30, 15, 2, 3]);
  expect(read(EXPORT)).toBe(`\uFEFF${ris}`);
});
