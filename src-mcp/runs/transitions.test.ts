import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { QiongliError } from '../../src-core/errors.ts';
import { sha256 } from '../../src-core/digest.ts';
import { Run } from '../contract/run.ts';
import { createProgress } from './graph.ts';
import * as to from './transitions.ts';

const AT = '2026-01-01T00:00:00.000Z';
const REVIEWERS = { solo: [], duo: ['reviewer'], triad: ['reviewer', 'verifier'] };
const TASKS = ['A1', 'A2', 'B1', 'B2', 'B4', 'F1', 'F3', 'H3'];

const move = fc.record({
  kind: fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom('submit', 'submit', 'approve', 'release') },
    { weight: 3, arbitrary: fc.constantFrom('send-back', 'undo', 'outdate', 'recover', 'pause', 'resume') },
    { weight: 1, arbitrary: fc.constantFrom('reject', 'reject', 'cancel') },
    { weight: 1, arbitrary: fc.constantFrom('bring-back', 'go-ahead') },
  ),
  task: fc.nat(),
  pick: fc.nat(),
  verdict: fc.constantFrom('pass', 'pass', 'pass', 'pass', 'changes-requested', 'changes-requested', 'blocked'),
});

test('whatever happens, only reviewed and approved content is applied', async () => {
  const seen = { applied: 0, blocked: 0, refusedApprovals: 0 };
  const property = fc.property(
    fc.constantFrom('solo', 'duo', 'triad'),
    fc.subarray(TASKS, { minLength: 1, maxLength: 4 }),
    fc.array(move, { minLength: 60, maxLength: 120 }),
    (mode, taskIds, moves) => {
      const tasks = createProgress(
        taskIds,
        () => false,
        {},
        () => 'bibliography.bib',
      );
      let run = to.begin(
        { version: 2, id: 'run', projectId: 'p', mode, strict: false, brief: sha256(''), targets: {}, tasks },
        AT,
      );
      // The model, kept apart from the checkpoint: each step's latest draft, who passed it, and what the person approved.
      const drafts = new Map();
      const approved = new Set();
      const generations = new Set();

      for (const [turn, { kind, task: index, pick, verdict }] of moves.entries()) {
        const task = run.tasks[index % run.tasks.length];
        const { taskId } = task;
        const key = `${taskId} ${to.currentStep(task).id}`;
        const before = run;
        const frozen = structuredClone(run);
        try {
          if (kind === 'submit' && task.open.length > 0 && run.status === 'active') {
            const { role, worker, generation } = task.open[pick % task.open.length];
            expect(generations.has(`${taskId} ${generation}`)).toBe(false);
            generations.add(`${taskId} ${generation}`);
            const judges = role === 'reviewer' || role === 'verifier';
            const draft = sha256(`${turn}`);
            run = to.contribute(run, taskId, { role, worker, verdict: judges ? verdict : undefined, at: AT, draft });
            if (role === 'primary') drafts.set(key, { draft, passedBy: [] });
            if (judges && verdict === 'pass') drafts.get(key).passedBy.push(role);
          } else if (kind === 'approve') {
            run = to.markApplied(run, taskId, `receipt-${turn}`, 'app', AT);
            expect(drafts.get(key).passedBy).toEqual(REVIEWERS[mode]);
            approved.add(drafts.get(key).draft);
            seen.applied++;
          } else if (kind === 'undo') {
            const step = task.steps[pick % task.steps.length];
            if (step.receiptId)
              run = to.markUndone(
                run,
                taskId,
                { step: step.id, origin: step.receiptId, receiptId: 'undo', stands: false, hasDraft: true },
                AT,
              );
            approved.delete(step.receiptId && step.candidate.draft);
          } else if (kind === 'release' && to.isHeld(run, task)) run = to.release(run, taskId, [], AT);
          else if (kind === 'outdate' && ['in-review', 'awaiting-approval'].includes(task.state))
            run = to.outdate(run, taskId, AT);
          else if (kind === 'send-back') run = to.sendBack(run, taskId, sha256('note'), AT);
          else if (kind === 'reject') run = to.reject(run, taskId, AT);
          else if (kind === 'bring-back') run = to.bringBack(run, pick % 2 ? taskId : undefined, AT);
          else if (kind === 'go-ahead') run = to.goAhead(run, taskId, AT);
          else if (['pause', 'resume', 'recover', 'cancel'].includes(kind)) run = to.control(run, kind, AT);
        } catch (error) {
          if (!(error instanceof QiongliError)) throw error;
          if (kind === 'approve') seen.refusedApprovals++;
        }

        expect(before).toEqual(frozen);
        Run.parse(run);
        for (const one of run.tasks) {
          for (const step of one.steps) {
            expect(!!step.receiptId).toBe(approved.has(step.candidate?.draft));
            expect(step.attempt).toBeLessThanOrEqual(step.lastAttempt);
          }
          expect(one.state === 'applied').toBe(one.steps.every((step) => step.receiptId));
          expect(one.open.length > 0).toBe(['drafting', 'in-review'].includes(one.state));
          if (one.state === 'waiting') expect(to.findWait(run, one)).toBeDefined();
          if (one.state === 'blocked') seen.blocked++;
          if (to.findProgress(before, one.taskId).state === 'waiting' && one.state === 'drafting') {
            expect(one.after.all.map((id) => to.findProgress(run, id).state)).toEqual(
              one.after.all.map(() => 'applied'),
            );
          }
        }
        const hasEnded = run.tasks.every(({ state }) => ['applied', 'rejected', 'cancelled'].includes(state));
        expect(['done', 'cancelled'].includes(run.status)).toBe(hasEnded);
        if (hasEnded) continue;
        expect(run.tasks.some((one) => one.open.length > 0 || to.needsPerson(run, one))).toBe(true);

        if (turn % 10 > 0) continue;
        // Cancelling loses nothing: each task that had got as far as a review or a decision comes back there.
        const revived = to.bringBack(to.control(run, 'cancel', AT), undefined, AT);
        for (const { taskId: id, state } of run.tasks) {
          if (['in-review', 'awaiting-approval', 'blocked'].includes(state))
            expect(to.findProgress(revived, id).state).toBe(state);
        }
      }
    },
  );
  await fc.assert(property, { seed: 211, numRuns: 100 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(30);
});
