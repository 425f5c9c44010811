import type { Store } from '../../src-core/store/store.ts';
import type { Run } from '../contract/run.ts';
import { storedRun } from '../contract/versions.ts';
import { runFault } from './faults.ts';
import { needsPerson } from './transitions.ts';

export function loadRun(store: Store, runId: string): Run {
  const row = store.db.get<{ document: string }>('SELECT document FROM runs WHERE id = ?', runId);
  if (!row) throw runFault('run-unknown', runId);
  return storedRun.parse(row.document, `checkpoint of ${runId}`);
}

export function findProjectIdOfRun(store: Store, runId: string): string {
  const row = store.db.get<{ project_id: string }>('SELECT project_id FROM runs WHERE id = ?', runId);
  if (!row) throw runFault('run-unknown', runId);
  return row.project_id;
}

export function saveRun(store: Store, run: Run): void {
  store.db.transaction(() => {
    store.db.run(
      `INSERT INTO runs (id, project_id, status, needs_person, updated_at, document) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT (id) DO UPDATE SET status = ?3, needs_person = ?4, updated_at = ?5, document = ?6`,
      run.id,
      run.projectId,
      run.status,
      Number(run.tasks.some((task) => needsPerson(run, task))),
      run.timeline.at(-1)!.at,
      storedRun.serialise(run),
    );
    store.db.run('DELETE FROM applied_tasks WHERE run_id = ?', run.id);
    for (const { taskId, state } of run.tasks) {
      if (state === 'applied')
        store.db.run(
          'INSERT INTO applied_tasks (project_id, task_id, run_id) VALUES (?, ?, ?)',
          run.projectId,
          taskId,
          run.id,
        );
    }
  });
}

/** The compare-and-swap: `change` sees the latest checkpoint, and nobody else writes until it returns or throws. */
export function changeRun(store: Store, runId: string, change: (run: Run) => Run): Run {
  return store.db.transaction(() => {
    const before = loadRun(store, runId);
    const after = change(before);
    if (after !== before) saveRun(store, after);
    return after;
  });
}

/** Also deletes the run's handoffs and evidence. */
export function deleteRun(store: Store, runId: string): void {
  store.db.run('DELETE FROM runs WHERE id = ?', runId);
}

const OPEN = "status IN ('active', 'paused')";
/** The first release leaves the column unset behind a rejected task. Such a run has no open assignment. */
const NEEDS_PERSON = `(needs_person OR NOT instr(document, '"open":[{'))`;
const CONDITIONS = {
  open: OPEN,
  'needs-person': `${OPEN} AND ${NEEDS_PERSON}`,
  unattended: `${OPEN} AND status = 'active' AND NOT ${NEEDS_PERSON}`,
  paused: `${OPEN} AND status = 'paused' AND NOT ${NEEDS_PERSON}`,
};

export interface RunFilter {
  projectId?: string;
  /** `open` is active or paused. Of those, `needs-person` has a task that waits for the researcher; the rest are `unattended` or `paused`. */
  only?: keyof typeof CONDITIONS;
  limit?: number;
  offset?: number;
}

function buildCondition({ projectId, only }: RunFilter): [sql: string, ...values: string[]] {
  const sql = [projectId && 'project_id = ?', only && CONDITIONS[only], 'true'].filter(Boolean).join(' AND ');
  return projectId ? [sql, projectId] : [sql];
}

/** Most recently changed first. */
export function listRunIds(store: Store, filter: RunFilter = {}): string[] {
  const [sql, ...values] = buildCondition(filter);
  return store.db
    .all<{ id: string }>(
      `SELECT id FROM runs WHERE ${sql} ORDER BY updated_at DESC, rowid DESC LIMIT ? OFFSET ?`,
      ...values,
      filter.limit ?? -1,
      filter.offset ?? 0,
    )
    .map(({ id }) => id);
}

export function countRuns(store: Store, filter: RunFilter = {}): number {
  const [sql, ...values] = buildCondition(filter);
  return store.db.get<{ count: number }>(`SELECT count(*) AS count FROM runs WHERE ${sql}`, ...values)!.count;
}

export function wasApplied(store: Store, projectId: string, taskId: string): boolean {
  return !!store.db.get('SELECT 1 FROM applied_tasks WHERE project_id = ? AND task_id = ? LIMIT 1', projectId, taskId);
}

export function hasRun(store: Store, runId: string): boolean {
  return !!store.db.get('SELECT 1 FROM runs WHERE id = ?', runId);
}
