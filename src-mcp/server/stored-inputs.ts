import { sha256 } from '../../src-core/digest.ts';
import { QiongliError } from '../../src-core/errors.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import type { Excerpt } from '../library/reading.ts';
import { BATCH, listInputs, type StoredInput } from '../runs/inputs.ts';
import { loadRun } from '../runs/runs.ts';
import { findProgress } from '../runs/transitions.ts';
import { describeBatch } from '../submission/batches.ts';
import { cutPage } from '../text/passage.ts';
import { normaliseText } from '../text/plain.ts';
import type { Session } from './session.ts';

async function loadInput(session: Session, handoff: Handoff, path: string): Promise<StoredInput | undefined> {
  const { store } = session;
  const run = loadRun(store, handoff.runId);
  const task = findProgress(run, handoff.taskId);
  if (path !== BATCH || !handoff.inputs.includes(BATCH))
    return listInputs(store, run, task, handoff.role).find((one) => one.path === path);
  const project = session.project(handoff.projectId);
  const batch = await describeBatch({ store, project, run, task }, handoff, session.runtime.host);
  return { path, text: () => batch };
}

/** A page of one of a handoff's qiongli: inputs. */
export async function readInput(
  session: Session,
  handoff: Handoff | undefined,
  path: string,
  offset?: number,
): Promise<Excerpt & { origin?: Evidence['origin'] }> {
  const input = handoff && (await loadInput(session, handoff, path));
  if (!input)
    throw new QiongliError(
      'input-unknown',
      `path: ${path} is not an input of this assignment.`,
      'Pass handoffSha256, and a path from the inputs of that handoff.',
    );
  const text = normaliseText(input.text());
  const { next, ...range } = cutPage(text, offset);
  return {
    origin: input.origin,
    passage: { path, digest: sha256(text), ...range },
    ...(next && { next: { offset: next } }),
  };
}
