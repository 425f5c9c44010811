import { z } from 'zod';
import { explain, QiongliError } from '../../src-core/errors.ts';
import { FilePath } from '../contract/candidate.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Handoff } from '../contract/handoff.ts';
import { Digest } from '../contract/stored.ts';
import { formatRangeId } from '../evidence/page-ranges.ts';
import { mintEvidence } from '../evidence/passages.ts';
import { listFiles } from '../library/listing.ts';
import { renderPage } from '../library/pictures.ts';
import { readSource } from '../library/reading.ts';
import { searchSources } from '../library/search.ts';
import { followZotero } from '../library/zotero/linking.ts';
import { findFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { findHandoff, requireOpen } from '../runs/handoffs.ts';
import { INPUT_PREFIX } from '../runs/inputs.ts';
import { loadRun } from '../runs/runs.ts';
import { findAbstractKey } from '../text/abstracts.ts';
import { joinPages } from '../text/page-range.ts';
import type { Passage } from '../text/passage.ts';
import type { Session } from './session.ts';
import { readInput } from './stored-inputs.ts';
import { defineTool, ProjectId, type ResultWithPicture } from './tool.ts';

export const Scope = z.strictObject({ handoffSha256: Digest.optional(), projectId: ProjectId });
const Folder = FilePath.optional().describe('Only this folder or file');

/** Accepts a handoff of an earlier revision, so that the model can read the files that changed. */
export function resolveScope(
  session: Session,
  { handoffSha256, projectId }: z.infer<typeof Scope>,
): { project: Project; handoff?: Handoff } {
  const findCurrent = (id: string | undefined): Project => {
    const project = session.project(id);
    followZotero(session.store, project);
    return project;
  };
  if (!handoffSha256) return { project: findCurrent(projectId) };
  const handoff = findHandoff(session.store, handoffSha256);
  if (projectId !== undefined && projectId !== handoff.projectId) {
    throw new QiongliError(
      'invalid-argument',
      "projectId is not the handoff's project.",
      'Leave projectId out when you pass handoffSha256.',
    );
  }
  const project = findCurrent(handoff.projectId);
  requireOpen(loadRun(session.store, handoff.runId), handoff);
  return { project, handoff };
}

function presentPassage(
  session: Session,
  handoff: Handoff | undefined,
  passage: Passage,
  how: Pick<Evidence, 'tool' | 'whole'> & Partial<Pick<Evidence, 'origin'>>,
): { evidenceId?: string } & Omit<Passage, 'digest' | 'start' | 'end'> {
  const { path, page, printedPage, text } = passage;
  const { citationKey = findAbstractKey(path) } = passage;
  const { origin } = how;
  const evidenceId =
    handoff &&
    origin &&
    mintEvidence(session.store, handoff, { ...passage, citationKey }, { ...how, origin, host: session.runtime.host });
  return { evidenceId, path, page, printedPage, citationKey, text };
}

/** The pages under their headings, with one evidenceId for them all. */
function presentRange(session: Session, handoff: Handoff | undefined, range: Passage[], whole: boolean): object {
  const present = (): ReturnType<typeof presentPassage>[] =>
    range.map((passage) => presentPassage(session, handoff, passage, { tool: 'read', origin: 'file', whole }));
  const first = (handoff ? session.store.db.transaction(present) : present())[0]!;
  const lastPage = range.at(-1)!.page!;
  const evidenceId = first.evidenceId && formatRangeId(first.evidenceId, lastPage);
  return { ...first, evidenceId, lastPage, text: joinPages(range) };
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

const ReadInput = Scope.extend({
  path: FilePath,
  page: z.int().min(1).max(1e6).optional(),
  lastPage: z.int().min(1).max(1e6).optional().describe('Many pages at once; 9999 for all'),
  offset: z.int().min(0).max(1e9).optional(),
  picture: z.boolean().optional().describe('Also show the PDF page as an image'),
}).refine(({ page = 1, lastPage = page }) => lastPage >= page, { path: ['lastPage'], error: 'it is before page' });
type ReadInput = z.infer<typeof ReadInput>;

const PICTURE_NOTE =
  'The page is the image in content; in a script, pass content[1] to image(). Quotes must come from text.';

async function readAsText(session: Session, input: ReadInput): Promise<{ note?: string }> {
  const { project, handoff } = resolveScope(session, input);
  const { passage, range, table, origin, ...rest } = input.path.startsWith(INPUT_PREFIX)
    ? await readInput(session, handoff, input.path, input.offset)
    : { ...(await readSource(session.store, project, input)), origin: 'file' as const };
  const whole = passage.start === 0 && !rest.next && (rest.pages ?? 1) === 1;
  const shown = range
    ? presentRange(session, handoff, range, whole)
    : presentPassage(session, handoff, passage, { tool: 'read', origin, whole });
  return { ...(table && { table }), ...shown, ...rest };
}

/** One page, with its text if it has any: a scan can be looked at, though not quoted. */
async function readAsPicture(session: Session, input: ReadInput): Promise<ResultWithPicture> {
  const { page = 1 } = input;
  const file = findFile(resolveScope(session, input).project, input.path);
  const excerpt = await readAsText(session, { ...input, lastPage: undefined }).catch((error) => {
    if (!['pdf-scanned', 'pdf-garbled'].includes(explain(error).code)) throw error;
    return { path: file.path, page, text: '' };
  });
  const { png, pages } = await renderPage(session.machine, file, page);
  return { ...excerpt, pages, picture: PICTURE_NOTE, png };
}

export const readTool = defineTool({
  name: 'read',
  description:
    "Reads a project file, a source (PDF by page, Word, text, bibliography) or one of a handoff's inputs. With handoffSha256 it returns an evidenceId to cite. If the result has next, pass its fields to go on.",
  effect: 'reads',
  input: ReadInput,
  run: (input, session) => (input.picture ? readAsPicture(session, input) : readAsText(session, input)),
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
