import { taskDocuments } from '../../src-core/assets.ts';
import { Task } from '../contract/task.ts';

export const catalogue: Task[] = taskDocuments
  .map((document) => Task.parse(document))
  .sort((one, other) => (one.id < other.id ? -1 : 1));
