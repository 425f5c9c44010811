import path from 'node:path';
import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { findKnownStep } from '../catalogue/catalogue.ts';
import type { Run, TaskProgress } from '../contract/run.ts';
import { findFirstWrite } from '../evidence/authorship.ts';
import { listProjectFiles, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { readText } from '../projects/read-text.ts';
import { parseExport } from '../references/exports.ts';
import { findFormat } from '../text/formats.ts';
import { resolveTarget } from './graph.ts';
import { BIBLIOGRAPHY } from './outputs.ts';
import { currentStep } from './transitions.ts';

const MAX_ARRIVALS = 100;

/** Databases also save records as .txt, .nbib or .json, which only the content tells from notes or data. */
function holdsRecords(file: ProjectFile): boolean {
  try {
    return findFormat(file.path) === 'export' && parseExport(readText(file).text).references.length > 0;
  } catch (error) {
    if (error instanceof QiongliError) return false;
    throw error;
  }
}

/** False for the bibliography, which a reference manager may rewrite at any time, and for files that Qiongli wrote. */
export function mayBeExport(store: Store, project: Project, run: Run, file: string): boolean {
  return file !== resolveTarget(run.targets, BIBLIOGRAPHY) && !findFirstWrite(store, project, file);
}

/** Files of the kind a step waits for that the researcher has put in the project; by default, since the step before it opened. */
export function listArrivals(store: Store, project: Project, run: Run, task: TaskProgress, since?: string): string[] {
  const step = currentStep(task);
  const { waitsFor, accountsFor } = findKnownStep(task.taskId, step.id) ?? {};
  if (!waitsFor?.extensions.length) return [];
  const isAwaited = (file: ProjectFile): boolean =>
    waitsFor.extensions.includes(path.extname(file.path).toLowerCase()) ||
    (accountsFor?.from === 'exports' && holdsRecords(file));
  const from = Date.parse(since ?? task.steps[task.steps.indexOf(step) - 1]?.openedAt ?? run.timeline[0]!.at);
  return (
    listProjectFiles(project, { folder: '.' })
      // A moved or unpacked file keeps its old modification time, but not its change time.
      .filter((file) => file.stat.ctimeMs > from && isAwaited(file) && mayBeExport(store, project, run, file.path))
      .map((file) => file.path)
      .slice(0, MAX_ARRIVALS)
  );
}
