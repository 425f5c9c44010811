import type { Store } from '../../src-core/store/store.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import type { Run, TaskProgress } from '../contract/run.ts';
import type { ModelText } from '../evidence/authorship.ts';
import type { Project } from '../projects/projects.ts';

/** All that the checks on one submission start from. */
export interface Submitting {
  store: Store;
  project: Project;
  run: Run;
  task: TaskProgress;
  handoff: Handoff;
  /** What the run has read, oldest first. */
  evidence: Evidence[];
  modelText: ModelText;
}
