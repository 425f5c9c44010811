// What an approval writes into a Word file.
import type { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import type { Part } from '../contract/revision.ts';
import { wordFault } from '../library/word-faults.ts';
import { EDITED_AUTHOR, packWordFile, TRACKED_AUTHOR } from '../library/word-files.ts';
import type { Project } from '../projects/projects.ts';
import { runFault } from '../runs/faults.ts';
import { listEditedSpans } from './parts.ts';

/** By path, each Word file with the tracked changes that lead to its `after`, which may be any text. */
export async function packWordFiles(
  store: Store,
  project: Project,
  files: CandidateFile[],
  revisedParts: Map<string, Part[]>,
): Promise<Map<string, Buffer>> {
  const packed = new Map<string, Buffer>();
  for (const { path, after, wordDigest } of files) {
    if (!wordDigest) continue;
    const { digest, bytes } = await packWordFile(
      store,
      project,
      path,
      after,
      listEditedSpans(revisedParts.get(path) ?? []),
    );
    if (digest !== wordDigest) throw runFault('output-changed', [path]);
    packed.set(path, bytes);
  }
  return packed;
}

export function cautionOnWordFile({ path, wordDigest }: CandidateFile): QiongliError | undefined {
  return wordDigest ? wordFault('word-changes-tracked', path, TRACKED_AUTHOR, EDITED_AUTHOR) : undefined;
}
