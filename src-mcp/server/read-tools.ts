import { z } from 'zod';
import { QiongliError } from '../../src-core/errors.ts';
import { FilePath } from '../contract/candidate.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import { Digest } from '../contract/stored.ts';
import { mintEvidence } from '../evidence/passages.ts';
import { listFiles } from '../library/listing.ts';
import { readSource } from '../library/reading.ts';
import { searchSources } from '../library/search.ts';
import type { Project } from '../projects/projects.ts';
import { findHandoff, requireOpen } from '../runs/handoffs.ts';
import { INPUT_PREFIX } from '../runs/inputs.ts';
import { loadRun } from '../runs/runs.ts';
import type { Passage } from '../text/passage.ts';
import type { Session } from './session.ts';
import { readInput } from './stored-inputs.ts';
import { defineTool, ProjectId } from './tool.ts';

const Scope = z.strictObject({ handoffSha256: Digest.optional(), projectId: ProjectId });
const Folder = FilePath.optional().describe('Only this folder or file');

/** Accepts a handoff of an earlier revision, so that the model can read the files that changed. */
function resolveScope(
  session: Session,
  { handoffSha256, projectId }: z.infer<typeof Scope>,
): { project: Project; handoff?: Handoff } {
  if (!handoffSha256) return { project: session.project(projectId) };
  const handoff = findHandoff(session.store, handoffSha256);
  if (projectId !== undefined && projectId !== handoff.projectId) {
    throw new QiongliError(
      'invalid-argument',
      "projectId is not the handoff's project.",
      'Leave projectId out when you pass handoffSha256.',
    );
  }
  const project = session.project(handoff.projectId);
  requireOpen(loadRun(session.store, handoff.runId), handoff);
  return { project, handoff };
}

function presentPassage(
  session: Session,
  handoff: Handoff | undefined,
  passage: Passage,
  how: Pick<Evidence, 'tool' | 'whole'> & Partial<Pick<Evidence, 'origin'>>,
): object {
  const { path, page, printedPage, citationKey, text } = passage;
  const { origin } = how;
  const evidenceId =
    handoff && origin && mintEvidence(session.store, handoff, passage, { ...how, origin, host: session.runtime.host });
  return { evidenceId, path, page, printedPage, citationKey, text };
}

export const listFilesTool = defineTool({
  name: 'list_files',
  description:
    "The project's files, and those of its read-only source folders (@name/…). A PDF has its citationKey, or null if no bibliography entry matches it.",
  effect: 'reads',
  input: Scope.extend({
    folder: Folder,
    cursor: z.string().max(1024).optional().describe('next, from the last result'),
  }),
  run: (input, session) => listFiles(session.store, resolveScope(session, input).project, input),
});

export const readTool = defineTool({
  name: 'read',
  description:
    "Reads a project file, a source (PDF by page, Word, text, bibliography) or one of a handoff's inputs. With handoffSha256 it returns an evidenceId to cite. If the result has next, pass its page and offset to go on.",
  effect: 'reads',
  input: Scope.extend({
    path: FilePath,
    page: z.int().min(1).max(1e6).optional(),
    offset: z.int().min(0).max(1e9).optional(),
  }),
  async run(input, session) {
    const { project, handoff } = resolveScope(session, input);
    const { passage, origin, ...rest } = input.path.startsWith(INPUT_PREFIX)
      ? await readInput(session, handoff, input.path, input.offset)
      : { ...(await readSource(session.store, project, input)), origin: 'file' as const };
    const whole = passage.start === 0 && !rest.next && (rest.pages ?? 1) === 1;
    return { ...presentPassage(session, handoff, passage, { tool: 'read', origin, whole }), ...rest };
  },
});

export const searchTool = defineTool({
  name: 'search',
  description:
    'Ranked full-text search of the project and its source folders, in English or Chinese. "Double quotes" make a phrase. With handoffSha256 each hit has an evidenceId to cite.',
  effect: 'reads',
  input: Scope.extend({
    query: z.string().min(1).max(1000),
    folder: Folder,
    limit: z.int().min(1).max(20).optional(),
    waitSeconds: z.int().min(0).max(45).optional().describe('For files not yet indexed; default 25'),
  }),
  async run(input, session, host) {
    const { project, handoff } = resolveScope(session, input);
    const { hits, ...rest } = await searchSources(session.store, project, input, (done, total) =>
      host.progress(done, total),
    );
    const cite = (): object[] =>
      hits.map((hit) => presentPassage(session, handoff, hit, { tool: 'search', origin: 'file', whole: false }));
    return { hits: handoff ? session.store.db.transaction(cite) : cite(), ...rest };
  },
});
