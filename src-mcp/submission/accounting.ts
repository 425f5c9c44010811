// A review must account for every record. A model cannot be trusted to count, so Qiongli does.
import { posix } from 'node:path';
import { decodeUtf8, observe } from '../../src-core/changes/disk.ts';
import { parseCsv } from '../../src-core/changes/formats/csv.ts';
import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { findStep } from '../catalogue/catalogue.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import type { Run, TaskProgress } from '../contract/run.ts';
import { listEvidence } from '../evidence/passages.ts';
import { mayHoldReferences } from '../library/bibliography.ts';
import { loadRecords } from '../library/records.ts';
import { listProjectFiles } from '../projects/files.ts';
import { resolveWritable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { listArrivals, mayBeExport } from '../runs/arrivals.ts';
import { resolveTarget } from '../runs/graph.ts';
import { currentStep } from '../runs/transitions.ts';
import { lettersAndDigits } from '../text/plain.ts';

const MAX_NAMED = 10;

/** `key` is what the account must repeat, and `label` is how a refusal names the record. */
interface Wanted {
  key: string;
  label: string;
}

type AccountRow = Record<string, string | undefined>;

function labelRecord(key: string): string {
  return JSON.stringify(key.slice(0, 300));
}

/** What `wanted` has and `listed` lacks, counting repeats. */
function findUnaccounted(wanted: Wanted[], listed: string[]): Wanted[] {
  const left = Map.groupBy(listed, lettersAndDigits);
  return wanted.filter(({ key }) => left.get(lettersAndDigits(key))?.pop() === undefined);
}

function readRows(project: Project, files: CandidateFile[], file: string, columns: string[]): AccountRow[] {
  const onDisk = (): string => decodeUtf8(observe(resolveWritable(project, file)).bytes ?? Buffer.alloc(0), file);
  const { header, rows } = parseCsv(files.find(({ path }) => path === file)?.after ?? onDisk(), file, columns[0]);
  const missing = columns.find((column) => !header.includes(column));
  if (missing)
    throw new QiongliError(
      'records-unaccounted',
      `${file} is missing, or has no column ${missing}.`,
      `It must be CSV with a header row that includes ${columns.join(' and ')}. Submit it so if it is one of your outputs, or else ask the researcher to restore it.`,
    );
  return rows.map(({ cells }) => cells).filter((cells) => Object.keys(cells).length > 0);
}

/**
 * The records of the exports that arrived during the wait, and of any that the table names. When that gives none,
 * the researcher had the exports already, and they are those that this step has read.
 */
async function listExportedRecords(
  store: Store,
  project: Project,
  run: Run,
  task: TaskProgress,
  table: AccountRow[],
): Promise<Wanted[]> {
  const recordsIn = async (paths: string[]): Promise<Wanted[]> => {
    const wanted = [];
    for (const path of new Set(paths)) {
      for (const { title, line } of await loadRecords(store, project, path))
        wanted.push({
          key: title,
          label: `${title ? labelRecord(title) : 'one with no title'} (${path}, line ${line})`,
        });
    }
    return wanted;
  };
  const { arrived, openedAt = '' } = currentStep(task);
  const present = listProjectFiles(project, { only: mayHoldReferences }).map(({ path }) => path);
  const cells = new Set(table.flatMap(Object.values));
  const read = listEvidence(store, run.id)
    .filter((one) => one.taskId === task.taskId && one.tool === 'read' && one.at >= openedAt)
    .map(({ path }) => path);
  const exportsAmong = (paths: string[]): string[] =>
    paths.filter((path) => present.includes(path) && mayBeExport(store, project, run, path));
  const named = read.filter((path) => cells.has(path) || cells.has(posix.basename(path)));
  const brought = await recordsIn([
    ...exportsAmong([...arrived, ...named]),
    ...listArrivals(store, project, run, task),
  ]);
  return brought.length > 0 ? brought : recordsIn(exportsAmong(read));
}

function refuseAny(labels: string[], cause: string, fix: string): void {
  if (labels.length > 0)
    throw new QiongliError(
      'records-unaccounted',
      `${cause} (${labels.length}): ${labels.slice(0, MAX_NAMED).join(', ')}.`,
      fix,
    );
}

/** Returns what the researcher must be told when there was nothing to count against. */
export async function requireAccounted(
  store: Store,
  project: Project,
  run: Run,
  task: TaskProgress,
  files: CandidateFile[],
): Promise<string[]> {
  const { accountsFor } = findStep(task.taskId, currentStep(task).id);
  if (!accountsFor) return [];
  const { except } = accountsFor;
  const from = resolveTarget(run.targets, accountsFor.from);
  const account = resolveTarget(run.targets, accountsFor.in);
  const column = from === 'exports' ? 'title' : 'record_id';
  const table = readRows(project, files, account, [...new Set([column, 'record_id'])]);
  const listed = table.map((row) => row[column] ?? '');
  const requireListed = (wanted: Wanted[], advice = ''): void =>
    refuseAny(
      findUnaccounted(wanted, listed).map(({ label }) => label),
      `${account} leaves out records of ${from}`,
      `Give every record its own row, duplicates too, with its ${column} copied exactly, and put a cell that holds a comma in double quotes.${advice}`,
    );
  // A title that no export has may come from a file that Qiongli cannot parse, so extra rows are allowed here.
  if (from === 'exports') {
    const ids = Map.groupBy(table, (row) => lettersAndDigits(row.record_id ?? ''));
    refuseAny(
      [...ids].filter(([id, rows]) => !id || rows.length > 1).map(([, rows]) => labelRecord(rows[0]!.record_id ?? '')),
      `${account} has blank or repeated values of record_id`,
      'Give each row an id of its own, duplicates too.',
    );
    const exported = await listExportedRecords(store, project, run, task, table);
    requireListed(
      exported,
      ' Leave a missing title empty. If a file is not a search export, ask the researcher to move it out of the project for this step.',
    );
    return exported.length > 0
      ? []
      : [`Qiongli found no RIS, BibTeX, PubMed or CSL JSON export, so it has not checked that ${account} is complete.`];
  }
  const earlier = readRows(project, files, from, [column]);
  requireListed(
    earlier
      .filter((row) => !except || lettersAndDigits(row[except.column] ?? '') !== lettersAndDigits(except.is))
      .map(({ [column]: key = '' }) => ({ key, label: labelRecord(key) })),
    except && ` Only rows whose ${except.column} is "${except.is}" may be left out.`,
  );
  const known = earlier.map((row) => row[column] ?? '');
  refuseAny(
    findUnaccounted(
      listed.map((key) => ({ key, label: labelRecord(key) })),
      known,
    ).map(({ label }) => label),
    `${account} has records that are repeated, or not in ${from}`,
    'Remove them, or correct their ids.',
  );
  return [];
}
