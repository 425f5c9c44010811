import { shell } from 'electron';
import { forgetProject } from '../../src-mcp/approval/decisions.ts';
import { listTaskStandings, type TaskStanding } from '../../src-mcp/approval/views.ts';
import { checkProject } from '../../src-mcp/audit/check.ts';
import { explainMark } from '../../src-mcp/audit/summary.ts';
import { paperTypes } from '../../src-mcp/catalogue/catalogue.ts';
import {
  addProject,
  findProject,
  grantSourceFolder,
  isPresent,
  listProjects,
  relocateProject,
  requirePresent,
  revokeSourceFolder,
  type Project,
} from '../../src-mcp/projects/projects.ts';
import { countRuns } from '../../src-mcp/runs/runs.ts';
import type { AppContext } from './context.ts';
import type { Handlers } from './contract.ts';
import { pickFolder } from './pickers.ts';
import { isSample } from './sample.ts';

/** Someone who arrives with a manuscript is not sent back to the start: the suggestion follows the furthest task reached. */
function suggestNextTask(path: string[], standings: TaskStanding[]): string | undefined {
  const reached = standings.filter(({ done, inRun }) => done || inRun).map(({ taskId }) => path.indexOf(taskId));
  return path[Math.max(-1, ...reached) + 1];
}

export function projectHandlers({ store }: AppContext): Handlers<'projects' | 'project'> {
  const present = (id: string): Project => requirePresent(findProject(store.get(), id));
  return {
    'projects.list': () => {
      const open = store.get();
      return listProjects(open).map((project) => ({
        ...project,
        present: isPresent(project),
        open: countRuns(open, { projectId: project.id, only: 'open' }),
        waiting: countRuns(open, { projectId: project.id, only: 'needs-person' }),
      }));
    },
    'projects.overview': () => {
      const projects = listProjects(store.get());
      const missing = projects.filter((project) => !isPresent(project));
      const first = projects.find(isPresent);
      const newest = first && { ...first, isSample: isSample(store.get(), first) };
      return { hasRuns: countRuns(store.get()) > 0, missing, newest };
    },
    'project.read': ({ projectId }) => {
      const project = findProject(store.get(), projectId);
      const standings = isPresent(project) ? listTaskStandings(store.get(), project) : [];
      const suggestions = paperTypes.map((type) => ({ ...type, next: suggestNextTask(type.path, standings) }));
      return { ...project, present: isPresent(project), standings, paperTypes: suggestions };
    },
    'project.add': async () => {
      const folder = await pickFolder();
      return folder ? addProject(store.get(), folder) : null;
    },
    'project.relocate': async ({ projectId }) => {
      const folder = await pickFolder();
      if (folder) relocateProject(store.get(), projectId, folder);
    },
    'project.grant': async ({ projectId }) => {
      const folder = await pickFolder();
      if (folder) grantSourceFolder(store.get(), projectId, folder);
    },
    'project.revoke': ({ projectId, name }) => void revokeSourceFolder(store.get(), projectId, name),
    'project.forget': ({ projectId }) => forgetProject(store.get(), projectId),
    // Opening a folder would run it, if macOS takes it for an application.
    'project.reveal': ({ projectId }) => shell.showItemInFolder(present(projectId).root),
    async 'project.check'({ projectId }) {
      const { sentences, ...report } = await checkProject(store.get(), present(projectId));
      const marks = sentences.flatMap(({ path, line, text, marks: own }) =>
        own.map((mark) => ({ path, line, text, error: explainMark(mark) })),
      );
      return { ...report, marks };
    },
  };
}
