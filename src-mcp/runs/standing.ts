import type { Run } from '../contract/run.ts';
import { listLostPrerequisites } from './transitions.ts';

/**
 * What a run's status leaves unsaid. An `active` run is `under-way` only while a model has work in it. Otherwise it is
 * `stopped` behind a dropped task, or `waiting-for-you`. A `done` run is told apart by how much of it was approved.
 */
export type RunStanding =
  | 'under-way'
  | 'waiting-for-you'
  | 'stopped'
  | 'paused'
  | 'cancelled'
  | 'all-approved'
  | 'partly-approved'
  | 'none-approved';

export function findRunStanding(run: Run): RunStanding {
  const { status, tasks } = run;
  if (status === 'paused' || status === 'cancelled') return status;
  if (status === 'done') {
    if (tasks.every(({ state }) => state === 'applied')) return 'all-approved';
    return tasks.some(({ steps }) => steps.some(({ receiptId }) => receiptId)) ? 'partly-approved' : 'none-approved';
  }
  if (tasks.some(({ open }) => open.length > 0)) return 'under-way';
  return tasks.some((task) => listLostPrerequisites(run, task).length > 0) ? 'stopped' : 'waiting-for-you';
}
