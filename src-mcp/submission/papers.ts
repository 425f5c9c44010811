// Turns a submitted file's `papers` into the change that adds their entries, as the service recorded them.
import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { SubmittedFile } from '../contract/candidate.ts';
import { findOfferedPaper } from '../literature/snapshots.ts';
import { readOutputBytes } from '../projects/existing.ts';
import type { Project } from '../projects/projects.ts';
import { addEntries } from '../references/entries.ts';
import { inField } from '../runs/faults.ts';
import { DRAFT_FILE_PREFIX } from '../runs/inputs.ts';
import { parseReferences } from '../library/extraction.ts';
import { normaliseText } from '../text/plain.ts';
import { rewriteFile } from './candidate-files.ts';

/** One edit that turns `before` into `after`, which differ only near their ends. */
function editEnding(before: string, after: string): { old: string; new: string } {
  let start = 0;
  while (start < before.length - 1 && before[start] === after[start]) start++;
  do start = before.lastIndexOf('\n', start - 2) + 1;
  while (start > 1 && before.indexOf(before.slice(start)) < start);
  return { old: before.slice(start), new: after.slice(start) };
}

async function writeFileEntries(
  store: Store,
  project: Project,
  { papers: keys = [], ...file }: SubmittedFile,
  field: string,
): Promise<SubmittedFile> {
  if (keys.length === 0) return file;
  const { path, content, append, edits } = file;
  const refuse = (cause: string, fix: string): QiongliError =>
    new QiongliError('invalid-argument', `${field}.papers: ${cause}.`, fix);
  if (path.startsWith(DRAFT_FILE_PREFIX))
    throw refuse(
      'papers cannot be added to an earlier draft',
      'Give the bibliography’s own path, with all its papers.',
    );
  const saved = inField(`${field}.path`, () => readOutputBytes(project, path))?.toString() ?? null;
  const before = normaliseText(
    ((content ?? append ?? edits) === undefined ? saved : rewriteFile(saved, file, field)) ?? '',
  );
  const { references = [] } = before ? await parseReferences(store.machine, path, before) : {};
  const papers = [...new Set(keys)].map((key) => {
    const paper = findOfferedPaper(store, project, key);
    if (paper?.key !== key) throw refuse(`${key} is not a key that find_papers gave`, 'Copy the key from its result.');
    if (references.some((one) => one.key === key))
      throw refuse(`${path} has ${key} already`, 'Leave it out, and cite it.');
    return paper;
  });
  const after = addEntries(path, before, papers);
  if (after === undefined)
    throw refuse(`${path} is not a list in BibTeX, RIS, CSL JSON or CSL YAML`, 'Give the bibliography’s own path.');
  if (saved === null || content !== undefined) return { path, content: after };
  if (!edits && after.startsWith(before)) {
    const kept = normaliseText(saved);
    // Appending supplies a missing last line break itself.
    return { path, append: after.slice(kept.length + Number(kept !== '' && !kept.endsWith('\n'))) };
  }
  return { path, edits: [...(edits ?? []), editEnding(before, after)] };
}

export function writePaperEntries(store: Store, project: Project, files: SubmittedFile[]): Promise<SubmittedFile[]> {
  return Promise.all(files.map((file, at) => writeFileEntries(store, project, file, `files[${at}]`)));
}
