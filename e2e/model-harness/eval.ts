// `npm run eval`
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { explain } from '../../src-core/errors.ts';
import { type Message, ModelAdapter } from './adapter.ts';
import { converse } from './conversation.ts';
import { harnessFault } from './faults.ts';
import { BudgetLedger } from './ledger.ts';
import type { Meter } from './metering.ts';
import { type Options, readOptions } from './options.ts';
import { describeResult, type Report, summarise, type WorkflowResult } from './report.ts';
import { executable, startSidecar } from './sidecar.ts';
import { type Workflow, workflows } from './workflows.ts';

const BACKOFF_MS = 5000;

interface Evaluation {
  options: Options;
  adapter: ModelAdapter;
  out: string;
  signal: AbortSignal;
}

async function runWorkflow({ options, adapter, out, signal }: Evaluation, workflow: Workflow): Promise<WorkflowResult> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(out, `${workflow.name}-`)));
  const limit = {
    tokens: options.maxTokens,
    ms: Math.round(options.maxMinutes * 60_000),
    microCost: Math.round(options.maxCost * 1e6),
  };
  using ledger = new BudgetLedger(path.join(out, 'ledger.db'), limit, path.basename(folder));
  await using sidecar = await startSidecar(folder);
  const meter: Meter = {
    adapter,
    ledger,
    price: options.price,
    attempts: options.retry ? 2 : 1,
    backoffMs: BACKOFF_MS,
  };
  const record = (message: Message): void =>
    fs.appendFileSync(path.join(folder, 'transcript.jsonl'), `${JSON.stringify(message)}\n`);
  const outcome = await converse({ meter, sidecar, maxTurns: options.maxTurns, signal, record }, workflow);
  const result = { workflow: workflow.name, ...outcome, usage: ledger.totals(), folder };
  fs.writeFileSync(path.join(folder, 'result.json'), JSON.stringify(result, null, 2));
  return result;
}

async function evaluate(options: Options, signal: AbortSignal): Promise<Report> {
  const adapter = new ModelAdapter({ ...options, timeoutMs: Math.ceil(options.timeout * 1000) }, process.env, fetch);
  if (!fs.existsSync(executable)) throw harnessFault('executable-missing', executable);
  const out = options.out ?? fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-eval-'));
  fs.mkdirSync(out, { recursive: true });
  const report: Report = { version: 1, model: options.model, price: options.price, workflows: [], notRun: [] };
  for (const workflow of workflows.filter(({ name }) => options.workflow.includes(name))) {
    // A wrong key or a spent budget would fail every workflow alike, and each failure keeps a hold.
    if (signal.aborted || report.workflows.some(({ error, turns }) => error && turns === 0)) {
      report.notRun.push(workflow.name);
      continue;
    }
    console.error(`Running ${workflow.name} in ${out} …`);
    const result = await runWorkflow({ options, adapter, out, signal }, workflow);
    report.workflows.push(result);
    if (!options.json) console.log(`${describeResult(result)}\n`);
  }
  return report;
}

const options = readOptions(process.argv.slice(2));
const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
try {
  const report = await evaluate(options, stop.signal);
  console.log(options.json ? JSON.stringify(report, null, 2) : summarise(report));
  process.exitCode = report.notRun.length === 0 && report.workflows.every(({ completed }) => completed) ? 0 : 1;
} catch (thrown) {
  const error = explain(thrown);
  if (options.json) console.log(JSON.stringify({ error }));
  else console.error(`${error.code}: ${error.message} ${error.fix}`);
  process.exitCode = 1;
}
