// A draft of a Word file is its text before and after. The tracked changes are made from those when it is approved.
import { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { CandidateFile, SubmittedFile } from '../contract/candidate.ts';
import type { Run } from '../contract/run.ts';
import { loadWordManuscript } from '../library/word-files.ts';
import { statProjectPath } from '../projects/existing.ts';
import { mayWrite, normalisePath } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { isWordFile } from '../text/formats.ts';

/** The text of saved Word files, by path as it was submitted. */
export type WordTexts = Map<string, { text: string; digest: string }>;

export async function loadWordTexts(store: Store, project: Project, files: SubmittedFile[]): Promise<WordTexts> {
  const texts: WordTexts = new Map();
  for (const { path } of files) {
    if (isWordFile(path) && mayWrite(project, path) && statProjectPath(project, normalisePath(path)))
      texts.set(path, await loadWordManuscript(store, project, path));
  }
  return texts;
}

/** The saved text that the entry's edits apply to. */
export function requireEditable(
  texts: WordTexts,
  entry: SubmittedFile,
  field: string,
): { text: string; digest: string } {
  const saved = texts.get(entry.path);
  if (saved && entry.edits) return saved;
  throw new QiongliError(
    'invalid-argument',
    `${field}: a Word file ${saved ? 'takes only edits' : 'cannot be created'}.`,
    saved
      ? 'Send edits. To add paragraphs, give the words before them as old, and repeat those words at the start of new.'
      : 'Write Markdown instead.',
  );
}

/** Refuses now what could not be written at approval. */
export async function requireTrackable(
  store: Store,
  project: Project,
  run: Run,
  files: CandidateFile[],
): Promise<void> {
  for (const { path, after } of files.filter(({ wordDigest }) => wordDigest)) {
    if (run.version === 1)
      throw new QiongliError(
        'outside-outputs',
        `An earlier Qiongli began this run, so it cannot change ${path}.`,
        'Cancel the run, and start the task again.',
      );
    await loadWordManuscript(store, project, path, after);
  }
}
