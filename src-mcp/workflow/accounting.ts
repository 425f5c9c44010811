// A review must account for every record. A model cannot be trusted to count, so Qiongli does.
import { observe, textOf } from '../../src-core/changes/disk.ts';
import { parseCsv } from '../../src-core/changes/formats/csv.ts';
import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import type { Run, TaskProgress } from '../contract/run.ts';
import { writablePath } from '../project/paths.ts';
import type { Project } from '../project/projects.ts';
import { recordsOf } from '../project/records.ts';
import { arrivals } from './arrivals.ts';
import { findStep } from './catalogue.ts';
import { evidenceOf } from './evidence.ts';
import { firstWrite } from './generated.ts';
import { targetOf } from './graph.ts';
import { statusIn } from './outputs.ts';
import { currentStep } from './transitions.ts';

const MAX_NAMED = 10;

function comparable(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** What `wanted` has and `listed` lacks, counting repeats. */
export function unaccounted(wanted: string[], listed: string[]): string[] {
  const left = Map.groupBy(listed, comparable);
  return wanted.filter((name) => left.get(comparable(name))?.pop() === undefined);
}

function rowsOf(project: Project, files: CandidateFile[], file: string, columns: string[]): Record<string, string>[] {
  const onDisk = (): string => textOf(observe(writablePath(project, file)).bytes ?? Buffer.alloc(0), file);
  const { header, rows } = parseCsv(files.find(({ path }) => path === file)?.after ?? onDisk(), file);
  const missing = columns.find((column) => !header.includes(column));
  if (missing)
    throw new QiongliError(
      'records-unaccounted',
      `${file} is missing, or has no column ${missing}.`,
      `Submit it as CSV with a header row that includes ${columns.join(' and ')}.`,
    );
  return rows.map(({ cells }) => cells);
}

/** The exports that arrived during the wait; when the researcher had them already, those that this task has read. */
async function exportedTitles(store: Store, project: Project, run: Run, task: TaskProgress): Promise<string[]> {
  const titlesIn = async (paths: string[]): Promise<string[]> => {
    const titles = [];
    for (const path of new Set(paths))
      titles.push(...(await recordsOf(store, project, path)).map(({ title }) => title ?? ''));
    return titles;
  };
  const kept = currentStep(task).arrived.filter((path) => statusIn(project, path));
  const arrived = await titlesIn([...kept, ...arrivals(store, project, run, task)]);
  if (arrived.length > 0) return arrived;
  const { openedAt = '' } = currentStep(task);
  const read = evidenceOf(store, run.id).filter(
    (one) => one.taskId === task.taskId && one.tool === 'read' && one.origin === 'file' && one.at >= openedAt,
  );
  return titlesIn(read.map(({ path }) => path).filter((path) => !firstWrite(store, project, path)));
}

export async function requireAccounted(
  store: Store,
  project: Project,
  run: Run,
  task: TaskProgress,
  files: CandidateFile[],
): Promise<void> {
  const { accountsFor } = findStep(task.taskId, currentStep(task).id);
  if (!accountsFor) return;
  const { from, where } = accountsFor;
  const [account, column] = [targetOf(run.targets, accountsFor.in), from === 'exports' ? 'title' : 'record_id'];
  const wanted =
    from === 'exports'
      ? await exportedTitles(store, project, run, task)
      : rowsOf(project, files, targetOf(run.targets, from), where ? [column, where.column] : [column])
          .filter((row) => !where || where.oneOf.map(comparable).includes(comparable(row[where.column] ?? '')))
          .map((row) => row[column] ?? '');
  const listed = rowsOf(project, files, account, [column]).map((row) => row[column] ?? '');
  const refuse = (names: string[], cause: string, fix: string): never => {
    const named = names.slice(0, MAX_NAMED).map((name) => JSON.stringify(name.slice(0, 200)));
    throw new QiongliError(
      'records-unaccounted',
      `${account} ${cause} (${names.length}), by ${column}: ${named.join(', ')}.`,
      fix,
    );
  };
  const missing = unaccounted(wanted, listed);
  if (missing.length > 0)
    refuse(
      missing,
      `leaves out records of ${from}`,
      `Give every record its own row, duplicates too, with its ${column} copied exactly.`,
    );
  // Titles may come from places that Qiongli cannot parse, but an id must be one that exists.
  if (from === 'exports') return;
  const known = new Set(
    rowsOf(project, files, targetOf(run.targets, from), [column]).map((row) => comparable(row[column] ?? '')),
  );
  const invented = listed.filter((id) => !known.has(comparable(id)));
  if (invented.length > 0)
    refuse(invented, `has records that are not in ${from}`, 'Remove them, or correct their ids.');
}
