import path from 'node:path';
import type { Store } from '../../src-core/store/store.ts';
import type { Run, TaskProgress } from '../contract/run.ts';
import { projectFiles } from '../project/files.ts';
import type { Project } from '../project/projects.ts';
import { findStep } from './catalogue.ts';
import { firstWrite } from './generated.ts';
import { currentStep } from './transitions.ts';

const MAX_ARRIVALS = 100;

/** Files of the kind a step waits for that the researcher has put in the project since the step before it opened. */
export function arrivals(store: Store, project: Project, run: Run, task: TaskProgress): string[] {
  const step = currentStep(task);
  const extensions = findStep(task.taskId, step.id).waitsFor?.extensions.map((one) => one.replace(/^\./, '')) ?? [];
  if (extensions.length === 0) return [];
  const since = Date.parse(task.steps[task.steps.indexOf(step) - 1]?.openedAt ?? run.timeline[0]!.at);
  return (
    projectFiles(project, '.')
      .filter((file) => extensions.includes(path.extname(file.path).slice(1).toLowerCase()))
      // A moved or unpacked file keeps its old modification time, but not its change time.
      .filter((file) => file.stat.ctimeMs > since && !firstWrite(store, project, file.path))
      .map((file) => file.path)
      .slice(0, MAX_ARRIVALS)
  );
}
