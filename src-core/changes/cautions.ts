// What a change does to a file besides its text, for previews.
import type { QiongliError } from '../errors.ts';
import { isWritable, statusOf } from './disk.ts';
import { changeFault } from './faults.ts';
import { findLockFile } from './open-documents.ts';

/** For a file that is about to get new content. `name` is how the reader knows it. */
export function cautionOnRewrite(place: string, name = place): QiongliError | undefined {
  const status = statusOf(place);
  if (!status?.isFile()) return undefined;
  const lock = findLockFile(place);
  if (lock) return changeFault('document-open', name, lock);
  if (!isWritable(place)) return changeFault('attributes-not-kept', name);
  return status.nlink > 1 ? changeFault('file-has-other-names', name) : undefined;
}
