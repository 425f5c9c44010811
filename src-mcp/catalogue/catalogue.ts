import { z } from 'zod';
import { paperTypeDocuments, taskDocuments } from '../../src-core/assets.ts';
import { canonical, sha256 } from '../../src-core/digest.ts';
import { QiongliError } from '../../src-core/errors.ts';
import { Task, type Bilingual, type Step } from '../contract/task.ts';

export const catalogue: Task[] = taskDocuments
  .map((document) => Task.parse(document))
  .sort((one, other) => (one.id < other.id ? -1 : 1));

export const catalogueOutputs: string[] = [
  ...new Set(catalogue.flatMap(({ creates, revises }) => [...creates, ...revises])),
];

let digest: string | undefined;
export function digestCatalogue(): string {
  return (digest ??= sha256(canonical(catalogue)));
}

export function findTask(taskId: string): Task {
  const task = catalogue.find(({ id }) => id === taskId);
  if (!task)
    throw new QiongliError('task-unknown', `There is no task ${taskId}.`, 'Use a taskId from list_tasks, such as A1.');
  return task;
}

/** A task without steps is one step. */
export function listSteps({ steps, title, instructions, creates, revises, workers }: Task): Step[] {
  return steps.length > 0
    ? steps
    : [{ id: 'main', title, instructions, outputs: [...creates, ...revises], review: [], workers }];
}

/** An open run may have been started by another version of Qiongli, with other tasks or steps. */
export function findKnownStep(taskId: string, stepId: string): Step | undefined {
  const task = catalogue.find(({ id }) => id === taskId);
  return task && listSteps(task).find(({ id }) => id === stepId);
}

/** A task or step that this version lacks is titled with its id, so that its run and draft can still be shown. */
export function findTitles(taskId: string, stepId: string): { title: Bilingual; stepTitle: Bilingual } {
  return {
    title: catalogue.find(({ id }) => id === taskId)?.title ?? { en: taskId, zh: taskId },
    stepTitle: findKnownStep(taskId, stepId)?.title ?? { en: stepId, zh: stepId },
  };
}

export function findStep(taskId: string, stepId: string): Step {
  const step = findKnownStep(taskId, stepId);
  if (!step)
    throw new QiongliError(
      'task-unknown',
      `This version of Qiongli has no step ${stepId} in task ${taskId}.`,
      'Update Qiongli in this host, or start the task again.',
    );
  return step;
}

const PaperType = z.strictObject({ id: z.string(), title: Task.shape.title, path: z.array(Task.shape.id).min(1) });

/** The order of tasks suggested for each kind of paper. */
export const paperTypes = z.array(PaperType).parse(paperTypeDocuments);
