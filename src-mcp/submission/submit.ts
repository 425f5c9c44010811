import { canonical, sha256 } from '../../src-core/digest.ts';
import { explain, QiongliError } from '../../src-core/errors.ts';
import { timeOf, type Store } from '../../src-core/store/store.ts';
import type { Candidate, Submission, SubmittedFile } from '../contract/candidate.ts';
import type { Handoff } from '../contract/handoff.ts';
import { limits } from '../contract/limits.ts';
import type { Run, TaskProgress, TaskState } from '../contract/run.ts';
import { chooseVersion, storedCandidate } from '../contract/versions.ts';
import { hasDraft, keepCandidate, keepDraft, readDraft } from '../evidence/drafts.ts';
import { listEvidence } from '../evidence/passages.ts';
import type { Project } from '../projects/projects.ts';
import { requireOpen } from '../runs/handoffs.ts';
import { updateRevision } from '../runs/revision.ts';
import { changeRun, loadRun } from '../runs/runs.ts';
import { contribute, findProgress } from '../runs/transitions.ts';
import { requireAccounted } from './accounting.ts';
import { auditSubmission } from './audit.ts';
import { buildCandidateFiles } from './candidate-files.ts';
import { checkClaims } from './claims.ts';

const MAX_NAMED = 10;

function requireFitsRole({ role, candidateKind }: Handoff, submission: Submission): void {
  const refuse = (code: string, message: string, fix: string): never => {
    throw new QiongliError(code, message, fix);
  };
  if (submission.role !== role)
    refuse(
      'wrong-role',
      `role is ${submission.role}, but this handoff is for the ${role}.`,
      `Submit as ${role}, or call next for the handoff of your own role.`,
    );
  if (candidateKind === 'files') {
    if (submission.verdict || submission.findings?.length)
      refuse('wrong-role', `verdict and findings are not for the ${role}.`, 'Leave them out and submit files.');
    if (role === 'primary' && !submission.files?.length)
      refuse('invalid-argument', 'files is missing or empty.', "Submit at least one of the handoff's outputs.");
    return;
  }
  if (submission.files?.length)
    refuse('wrong-role', `files are not for the ${role}.`, 'Leave them out, and describe the change in findings.');
  if (!submission.verdict)
    refuse('invalid-argument', 'verdict is missing.', 'Give pass, changes-requested or blocked.');
}

function requireCurrent(store: Store, project: Project, run: Run, handoff: Handoff): TaskProgress {
  const task = requireOpen(run, handoff);
  const changed = updateRevision(store, project).changedSince(handoff.revision);
  if (changed.length > 0) {
    throw new QiongliError(
      'revision-changed',
      `The project changed after this handoff was issued: ${changed.slice(0, MAX_NAMED).join(', ')}${changed.length > MAX_NAMED ? ' and more' : ''}.`,
      'Call next for a new handoffSha256, read again those of these files that you use, and submit again. No attempt is spent, and evidence from other files stands.',
    );
  }
  return task;
}

/** Begins the stored files of a refused submission. A brief or passage cannot hold a NUL, so cannot be mistaken for them. */
const KEPT = '\0files';

/** A model takes minutes to write a long draft, and should not have to again because of one misquoted claim. */
function keepRefusedFiles(store: Store, runId: string, files: SubmittedFile[], refusal: QiongliError): QiongliError {
  if (files.length === 0) return refusal;
  const digest = keepDraft(store, runId, KEPT + JSON.stringify(files));
  const offer = `If the files need no change, leave them out and send keptFiles: "${digest}".`;
  return new QiongliError(refusal.code, refusal.message, `${refusal.fix}\n${offer}`);
}

function resolveFiles(store: Store, runId: string, { files = [], keptFiles }: Submission): SubmittedFile[] {
  if (files.length > 0 || !keptFiles) return files;
  const kept = hasDraft(store, runId, keptFiles) ? readDraft(store, runId, keptFiles) : '';
  if (!kept.startsWith(KEPT))
    throw new QiongliError('invalid-argument', 'keptFiles is not from a refusal in this run.', 'Send files instead.');
  return JSON.parse(kept.slice(KEPT.length));
}

async function checkSubmission(
  store: Store,
  project: Project,
  run: Run,
  handoff: Handoff,
  submission: Submission,
): Promise<Candidate> {
  const task = requireCurrent(store, project, run, handoff);
  const submitted = resolveFiles(store, run.id, submission);
  requireFitsRole(handoff, { ...submission, files: submitted });
  const evidence = listEvidence(store, run.id);
  const ownReads = evidence.filter(
    ({ tool, taskId, role }) => tool === 'read' && taskId === handoff.taskId && role === handoff.role,
  );
  const files = buildCandidateFiles(project, submitted, handoff.outputs, ownReads);
  const claims = await checkClaims(store, project, handoff, submission.claims).catch((error) => {
    throw keepRefusedFiles(store, run.id, submitted, explain(error));
  });
  const { handoffSha256, summary, conflicts = [], gaps = [], findings = [] } = submission;
  const candidate: Candidate = {
    version: chooseVersion(storedCandidate, run),
    handoffSha256,
    summary,
    claims,
    conflicts,
    gaps,
    findings,
    files,
    unverified: [],
  };
  if (handoff.role !== 'primary') return candidate;

  const uncounted = await requireAccounted(store, project, run, task, files);
  const { unknownKeys, unverified } = await auditSubmission(store, project, run, files, evidence);
  if (unknownKeys.length > 0) {
    throw new QiongliError(
      'citation-unknown',
      `files cite keys that are not in the project's bibliography: ${unknownKeys
        .slice(0, MAX_NAMED)
        .map(
          ({ key, path, loaded }) => `${key} (${path}${loaded?.length ? `, which loads ${loaded.join(' and ')}` : ''})`,
        )
        .join(', ')}.`,
      'Use the keys that the bibliography has; search finds them. If the work is not there, add its entry if the bibliography is among your outputs, or else drop the citation and name it under gaps. Write an @ that is not a citation as \\@.',
    );
  }
  return { ...candidate, unverified, gaps: [...uncounted, ...gaps].slice(0, limits.notes) };
}

/** Nothing about the run changes unless every check passes. Sending an accepted submission again changes nothing either. */
export async function submit(
  store: Store,
  project: Project,
  handoff: Handoff,
  submission: Submission,
  host?: string,
): Promise<TaskState> {
  const document = canonical(submission);
  if (Buffer.byteLength(document) > limits.submissionBytes) {
    throw new QiongliError(
      'value-too-large',
      `The submission is larger than ${limits.submissionBytes} bytes.`,
      'Send edits instead of whole files.',
    );
  }
  const token = submission.handoffSha256;
  const answer = sha256(document);
  const wasAccepted = (): boolean =>
    !!store.db.get('SELECT 1 FROM handoffs WHERE digest = ? AND answer = ?', token, answer);
  const stateIn = (run: Run): TaskState => findProgress(run, handoff.taskId).state;

  const before = loadRun(store, handoff.runId);
  if (wasAccepted()) return stateIn(loadRun(store, handoff.runId));
  const candidate = await checkSubmission(store, project, before, handoff, submission);
  // The checks took time, and another sidecar may have used it.
  return stateIn(
    changeRun(store, handoff.runId, (run) => {
      if (wasAccepted()) return run;
      requireCurrent(store, project, run, handoff);
      store.db.run('UPDATE handoffs SET answer = ? WHERE digest = ?', answer, token);
      const { role, worker } = handoff;
      const draft = keepCandidate(store, run.id, candidate);
      return contribute(run, handoff.taskId, {
        role,
        worker,
        verdict: submission.verdict,
        host,
        at: timeOf(store),
        draft,
      });
    }),
  );
}
