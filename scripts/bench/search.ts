import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countParserLanes } from '../../src-mcp/library/parser/children.ts';
import type { SearchResult } from '../../src-mcp/library/search.ts';
import { repository } from '../bundle.ts';
import { makePages, pickWord, writeLibrary, writeThesis } from './library.ts';
import { sampleInTurns, median, timeWork, type Comparison } from './measure.ts';
import { createSeededRandom } from './seeded.ts';

const run = promisify(execFile);
const executable = path.join(repository, 'dist/bin/qiongli');
const INDEX_ROUNDS = 3;
const STATUS_PAUSE_MS = 20;
const QUERIES = 90;
/** Nobody searches for "the" or "of" alone. */
const STOP_WORDS = 100;

function readProcFile(name: string): string {
  try {
    return fs.readFileSync(`/proc/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The resident memory of a process and its children. They all map one executable, which is counted once. */
function residentMib(pid: number): number {
  const children = readProcFile(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  const statuses = [pid, ...children].map((one) => readProcFile(`${one}/status`));
  const mib = (field: RegExp): number[] => statuses.map((status) => Number(field.exec(status)?.[1] ?? 0) / 1024);
  return mib(/RssAnon:\s*(\d+)/).reduce((sum, own) => sum + own) + Math.max(...mib(/RssFile:\s*(\d+)/));
}

interface Sidecar extends AsyncDisposable {
  /** Asks again until every one of `files` has been searched. */
  search(query: string, files: number): Promise<SearchResult>;
  peakMib(): number;
  /** The slowest answer to `status`, asked again and again until `work` ends. */
  timeStatusDuring(work: Promise<unknown>): Promise<number>;
}

/** Starts with no index. */
async function startSidecarIn(folder: string): Promise<Sidecar> {
  const env = { HOME: path.join(folder, 'home'), QIONGLI_HOME: path.join(folder, 'data') };
  const cwd = path.join(folder, 'project');
  fs.rmSync(env.QIONGLI_HOME, { recursive: true, force: true });
  await run(executable, ['project', 'add', '--source', path.join(folder, 'storage')], { cwd, env });
  const client = new Client({ name: 'bench', version: '1' });
  const transport = new StdioClientTransport({ command: executable, args: ['mcp'], cwd, env });
  await client.connect(transport);
  let peak = 0;
  let sampler: NodeJS.Timeout | undefined = undefined;
  async function search(query: string, files: number): Promise<SearchResult> {
    sampler ??= setInterval(() => (peak = Math.max(peak, residentMib(transport.pid!))), 50);
    const result = (await client.callTool({ name: 'search', arguments: { query } })).structuredContent as SearchResult;
    if (result.notIndexed) return search(query, files);
    if (result.searched !== files || result.hits.length === 0)
      throw new Error(`"${query}" gave ${JSON.stringify(result)}`);
    return result;
  }
  async function timeStatusDuring(work: Promise<unknown>): Promise<number> {
    let slowest = 0;
    const ended = work.then(() => true);
    do slowest = Math.max(slowest, await timeWork(() => client.callTool({ name: 'status' })));
    while (!(await Promise.race([ended, sleep(STATUS_PAUSE_MS, false)])));
    return slowest;
  }
  return {
    search,
    timeStatusDuring,
    peakMib: () => peak || NaN,
    [Symbol.asyncDispose]() {
      clearInterval(sampler);
      return client.close();
    },
  };
}

async function runPdftotext(pdfs: string[], folder: string): Promise<void> {
  fs.mkdirSync(folder, { recursive: true });
  const jobs = pdfs.map((pdf, index) => `${pdf}\0${path.join(folder, `${index}.txt`)}\0`).join('');
  const running = run('xargs', ['-0', '-n2', `-P${countParserLanes()}`, 'pdftotext']);
  running.child.stdin!.end(jobs);
  await running;
}

/** In turn: one word, two words, and a phrase of three from one of the first 100 papers. */
function makeQueries(): string[] {
  const random = createSeededRandom('queries');
  const word = (): string => pickWord(random, STOP_WORDS);
  const phrase = (paper: number): string => makePages(`paper ${paper}`)[5]!.split(' ').slice(2, 5).join(' ');
  return Array.from(
    { length: QUERIES + 1 },
    (_, index) => [word(), `${word()} ${word()}`, `"${phrase(index)}"`][index % 3]!,
  );
}

export async function measureSearch(folder: string): Promise<Comparison[]> {
  const [small, large, texts] = ['100', '1000', 'texts'].map((name) => path.join(folder, name)) as [
    string,
    string,
    string,
  ];
  await writeLibrary(small, 100);
  const pdfs = await writeLibrary(large, 1000);
  const common = pickWord(() => 0, STOP_WORDS);

  async function firstIndex(library: string, files: number): Promise<number> {
    await using sidecar = await startSidecarIn(library);
    return await timeWork(() => sidecar.search(common, files));
  }
  const first = await sampleInTurns(INDEX_ROUNDS, {
    few: () => firstIndex(small, 101),
    many: () => firstIndex(large, 1001),
    peer: () => timeWork(() => runPdftotext(pdfs, texts)),
  });
  const indexFew = median(first.few);
  const indexMany = median(first.many);
  const extract = median(first.peer);

  await using many = await startSidecarIn(large);
  await many.search(common, 1001);

  const ours = makeQueries().values();
  const theirs = makeQueries().values();
  const warm = await sampleInTurns(QUERIES, {
    search: () => timeWork(() => many.search(ours.next().value!, 1001)),
    // rg exits with 1 when two words never stand side by side.
    rg: () =>
      timeWork(() =>
        run('rg', ['-inF', theirs.next().value!.replaceAll('"', ''), texts], { maxBuffer: 2 ** 28 }).catch((error) => {
          if (error.code !== 1) throw error;
        }),
      ),
  });

  await writeThesis(path.join(large, 'project', 'thesis.pdf'));
  await many.search(common, 1002);

  const index = { work: 'First index of 1,000 papers', ours: indexMany / 1000 };
  const unit = 's';
  return [
    { ...index, unit, against: `pdftotext, ${countParserLanes()} at a time`, theirs: extract / 1000, target: 1.5 },
    { ...index, unit, against: 'First index of 100', theirs: indexFew / 1000, target: 12 },
    {
      work: 'Warm search of 1,000 papers, median',
      against: 'rg -inF on their text',
      unit: 'ms',
      ours: median(warm.search),
      theirs: median(warm.rg),
      target: 0.6,
    },
    {
      work: 'Peak memory with parsers: those papers and a 200 MB, 2,000-page thesis',
      against: 'Limit',
      unit: 'MiB',
      ours: many.peakMib(),
      theirs: 400,
      target: 1,
    },
  ];
}

export async function measureStatusWhileIndexing(folder: string): Promise<Comparison[]> {
  await writeLibrary(folder, 1000);
  const common = pickWord(() => 0, STOP_WORDS);
  await using sidecar = await startSidecarIn(folder);
  const papers = await sidecar.timeStatusDuring(sidecar.search(common, 1001));
  await writeThesis(path.join(folder, 'project', 'thesis.pdf'));
  const thesis = await sidecar.timeStatusDuring(sidecar.search(common, 1002));
  const limit = { against: 'a fixed limit', unit: 'ms', theirs: 200, target: 1 };
  return [
    { work: 'Slowest status while 1,000 papers are indexed', ours: papers, ...limit },
    { work: 'Slowest status while a 2,000-page thesis is indexed', ours: thesis, ...limit },
  ];
}
