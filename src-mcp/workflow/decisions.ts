// What only a person decides. No tool argument approves or rejects.
import { applyPlan, withChangeLock } from '../../src-core/changes/apply.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import { findReceipt, type Receipt } from '../../src-core/changes/receipts.ts';
import { canonical, sha256 } from '../../src-core/digest.ts';
import { readSettings } from '../../src-core/store/settings.ts';
import { timeOf, type Store } from '../../src-core/store/store.ts';
import { limits } from '../contract/limits.ts';
import type { Channel, Run, TaskProgress } from '../contract/run.ts';
import { forgetUnlistedSources } from '../project/index-db.ts';
import { writablePath } from '../project/paths.ts';
import { findProject, requirePresent, unlistProject, type Project } from '../project/projects.ts';
import { changedOutputs } from './candidate-files.ts';
import { deleteDrafts, hasDraft, keepDraft, readCandidate } from './drafts.ts';
import { workflowFault } from './faults.ts';
import { recordWritten } from './generated.ts';
import { ledgerRows, requireLedgerFits } from './ledger.ts';
import { changedUnderDraft, outdateIfChanged } from './outdated.ts';
import { LEDGER } from './outputs.ts';
import { changeRun, deleteRun, hasRun, loadRun, runIds } from './runs.ts';
import {
  currentStep,
  markApplied,
  markUndone,
  reject,
  requireAwaitingApproval,
  sendBack,
  taskIn,
} from './transitions.ts';

/**
 * What an approval binds. The candidate fixes every file's text before and after, and the ledger's rows,
 * so other tasks may add their own rows while a preview is open.
 */
export function previewDigest(run: Run, task: TaskProgress): string {
  const { id, candidate } = currentStep(task);
  return sha256(canonical({ runId: run.id, taskId: task.taskId, step: id, candidate: candidate?.draft }));
}

/** Refuses a task that cannot be approved now, and returns one whose output was edited to its primary. */
export function requireApprovable(
  store: Store,
  runId: string,
  taskId: string,
): { project: Project; run: Run; task: TaskProgress } {
  const run = loadRun(store, runId);
  const [project, task] = [requirePresent(findProject(store, run.projectId)), taskIn(run, taskId)];
  requireAwaitingApproval(task);
  const changed = changedUnderDraft(store, project, run, task);
  if (changed.length > 0) {
    changeRun(store, runId, (latest) => outdateIfChanged(store, project, latest, taskIn(latest, taskId)));
    throw workflowFault('output-changed', changed);
  }
  requireLedgerFits(project, ledgerRows(readCandidate(store, runId, currentStep(task).candidate!.draft), run.mode));
  return { project, run, task };
}

export function requireChannel(store: Store, channel: Channel): void {
  if (channel !== 'app' && readSettings(store).approveOnlyInApp) throw workflowFault('approve-in-app');
}

function planArtifacts(store: Store, project: Project, run: Run, task: TaskProgress, channel: Channel): Plan {
  const step = currentStep(task);
  const candidate = readCandidate(store, run.id, step.candidate!.draft);
  const planner = new Planner();
  for (const { path, after } of candidate.files) planner.file(writablePath(project, path), after);
  // The planner has now seen the files, and the engine holds them to that: an edit from here on makes the plan stale.
  const changed = changedOutputs(project, candidate.files);
  if (changed.length > 0) throw workflowFault('output-changed', changed);
  planner.keys(writablePath(project, LEDGER), 'csv', ledgerRows(candidate, run.mode), { mode: 0o644 });
  const facts = { runId: run.id, taskId: task.taskId, step: step.id, preview: previewDigest(run, task), channel };
  return planner.plan({ action: 'apply', subject: { kind: 'project', id: project.id }, facts });
}

/** `digest` is that of the review the person was shown. */
export function approveTask(store: Store, runId: string, taskId: string, digest: string, channel: Channel): Receipt {
  const requireShown = (run: Run): void => {
    if (previewDigest(run, taskIn(run, taskId)) !== digest) throw workflowFault('draft-replaced', taskId);
  };
  return withChangeLock(store, () => {
    requireChannel(store, channel);
    const { project, run, task } = requireApprovable(store, runId, taskId);
    requireShown(run);
    return applyPlan(store, planArtifacts(store, project, run, task, channel), (receipt) => {
      changeRun(store, runId, (latest) => {
        requireShown(latest);
        return markApplied(latest, taskId, receipt.id, channel, timeOf(store));
      });
      recordWritten(store, receipt);
    });
  });
}

export function sendTaskBack(store: Store, runId: string, taskId: string, note: string): Run {
  if (!note.trim() || note.length > limits.summaryCharacters)
    throw workflowFault('note-invalid', limits.summaryCharacters);
  return changeRun(store, runId, (run) => {
    if (!hasDraft(store, runId, run.brief)) throw workflowFault('draft-missing');
    return sendBack(run, taskId, keepDraft(store, runId, note.trim().toWellFormed()), timeOf(store));
  });
}

export function rejectTask(store: Store, runId: string, taskId: string): Run {
  return changeRun(store, runId, (run) => reject(run, taskId, timeOf(store)));
}

/** Runs in the commit of every undo, so that a task is `applied` exactly while its change stands. */
export function noteUndo(store: Store, undo: Receipt): void {
  let [origin, stands] = [undo, true];
  while (origin.facts.undoes) [origin, stands] = [findReceipt(store, origin.facts.undoes), !stands];
  const { runId, taskId, step } = origin.facts;
  if (!runId || !taskId || !step || !hasRun(store, runId)) return;
  changeRun(store, runId, (run) =>
    markUndone(
      run,
      taskId,
      { step, origin: origin.id, receiptId: undo.id, stands, hasDraft: hasDraft(store, runId, run.brief) },
      timeOf(store),
    ),
  );
}

/** Deletes the project's runs, drafts and indexed text. Its folder, receipts and backups stay. */
export function forgetProject(store: Store, projectId: string): void {
  store.db.transaction(() => {
    findProject(store, projectId);
    for (const runId of runIds(store, { projectId })) {
      deleteDrafts(store, runId);
      deleteRun(store, runId);
    }
    store.db.run('DELETE FROM revisions WHERE project_id = ?', projectId);
    unlistProject(store, projectId);
  });
  forgetUnlistedSources(store);
}
