import { z } from 'zod';
import { version } from '../../src-core/assets.ts';
import { QiongliError } from '../../src-core/errors.ts';
import { listRuns, listTaskStandings, type RunView } from '../approval/views.ts';
import { catalogue, findTask, paperTypes } from '../catalogue/catalogue.ts';
import { takeWithinBytes } from '../contract/result-size.ts';
import { withRecordedTargets } from '../evidence/targets.ts';
import { isPresent, type Project } from '../projects/projects.ts';
import { describeNeeds } from '../runs/graph.ts';
import { countRuns, listRunIds } from '../runs/runs.ts';
import { defineTool, ProjectId } from './tool.ts';

const RUNS_PER_PAGE = 20;
const PROJECT_BYTES = 5000;
const GRANT_BYTES = 1500;
const RUN_BYTES = 9000;
const Offset = z.int().min(0).max(1e6).optional();

function summariseRun({ runId, project, status, standing, mode, lastActivityAt, tasks }: RunView): object {
  return {
    runId,
    projectId: project.id,
    status,
    standing,
    mode,
    lastActivityAt,
    tasks: tasks.map(({ taskId, state, step }) => ({
      taskId,
      state,
      ...(step && { step: `${step.number} of ${step.of}` }),
    })),
  };
}

/** Every handoff names its own targets, and list_files every source folder, so these lists may be cut short. */
function describeProject({ sourceFolders, targets }: Project): object {
  const folders = takeWithinBytes(
    sourceFolders.map(({ name }) => `@${name}`),
    GRANT_BYTES,
  );
  const mapped = takeWithinBytes(Object.entries(targets), GRANT_BYTES);
  const isCut = folders.length < sourceFolders.length || mapped.length < Object.keys(targets).length;
  return { sourceFolders: folders, targets: Object.fromEntries(mapped), ...(isCut && { listsCutShort: true }) };
}

export const statusTool = defineTool({
  name: 'status',
  description: "The projects you may work in, and one project's runs, latest first. Call it to find work to continue.",
  effect: 'reads',
  input: z.strictObject({
    projectId: ProjectId,
    offset: Offset.describe('nextOffset, for older runs'),
    projectOffset: Offset.describe('nextProjectOffset, for more projects'),
  }),
  run({ projectId, offset = 0, projectOffset = 0 }, session) {
    const here = session.here();
    const chosen = projectId === undefined ? here : session.project(projectId);
    const served = session
      .projects()
      .sort((one, other) => Number(other.id === chosen?.id) - Number(one.id === chosen?.id));
    const projects = takeWithinBytes(
      served.slice(projectOffset).map((project) => ({
        projectId: project.id,
        name: project.name,
        ...(project.id === here?.id && { here: true }),
        ...(!isPresent(project) && { missing: true }),
        ...(project.id === chosen?.id && describeProject(isPresent(project) ? withRecordedTargets(project) : project)),
      })),
      PROJECT_BYTES,
    );
    const nextProjectOffset = projectOffset + projects.length;
    const overview = { version, projects, ...(nextProjectOffset < served.length && { nextProjectOffset }) };
    if (!chosen)
      return {
        ...overview,
        runs: [],
        note: 'The host was not started in a project folder. Pass a projectId, or ask the researcher to add their folder in the Qiongli app.',
      };
    const filter = { projectId: chosen.id, limit: RUNS_PER_PAGE, offset };
    const page = listRuns(session.store, filter);
    const runs = takeWithinBytes(page.runs.map(summariseRun), RUN_BYTES);
    const ids = listRunIds(session.store, filter);
    const firstLeftOut = page.runs[runs.length];
    const nextOffset = offset + (firstLeftOut ? ids.indexOf(firstLeftOut.runId) : ids.length);
    return {
      ...overview,
      worktree: session.describeWorktree(chosen),
      runs,
      ...(page.unreadable.length > 0 && { unreadableRuns: page.unreadable }),
      ...(nextOffset < countRuns(session.store, { projectId: chosen.id }) && { nextOffset }),
    };
  },
});

const STAGES = [...new Set(catalogue.map(({ id }) => id[0]!))];

export const listTasksTool = defineTool({
  name: 'list_tasks',
  description:
    "The research tasks, which are done in this project, and a suggested order for each type of paper. With a stage, each of its tasks' purpose and outputs.",
  effect: 'reads',
  input: z.strictObject({
    projectId: ProjectId,
    stage: z
      .string()
      .max(40)
      .optional()
      .describe(
        'A framing, B literature, C study design, D ethics, E synthesis, F manuscript, G compliance, H submission and revision, I code, J proofreading, K presentation, L coursework, M dissertation',
      ),
  }),
  run({ projectId, stage }, session) {
    const letter = stage?.toUpperCase();
    if (letter && !STAGES.includes(letter))
      throw new QiongliError(
        'invalid-argument',
        `stage: there is no stage ${stage}.`,
        `Use one letter of ${STAGES.join('')}, or leave it out.`,
      );
    const project = projectId === undefined ? session.here() : session.project(projectId);
    const standings = project ? listTaskStandings(session.store, withRecordedTargets(project)) : [];
    const tasks = catalogue
      .filter(({ id }) => !letter || id.startsWith(letter))
      .map(({ id }) => {
        const { title, purpose, needs, creates, revises } = findTask(id);
        const standing = standings.find(({ taskId }) => taskId === id);
        return {
          taskId: id,
          title: title.en,
          needs: describeNeeds(needs) || undefined,
          done: standing?.done && true,
          runId: standing?.inRun?.runId,
          ...(letter && { titleZh: title.zh, purpose: purpose.en, outputs: [...creates, ...revises] }),
        };
      });
    return letter ? { tasks } : { tasks, paperTypes: paperTypes.map(({ id, path }) => ({ id, path })) };
  },
});
