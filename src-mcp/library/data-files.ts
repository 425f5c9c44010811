// Large data files stay out of the index: they take long to index, and crowd out the papers.
import type { ProjectFile } from '../projects/files.ts';
import { LIMITS, MB } from '../text/formats.ts';
import { isTableFile } from '../text/table-rows.ts';

const SAMPLE_LENGTH = 20_000;

function isLarge({ stat }: ProjectFile): boolean {
  return stat.size > LIMITS.dataMb * MB;
}

export function isLargeTable(file: ProjectFile): boolean {
  return isLarge(file) && isTableFile(file.path);
}

/** For a file that holds no references. A .txt may be a book, and is data if it has more digits than letters. */
export function isLargeData(file: ProjectFile, text: string): boolean {
  if (!isLarge(file)) return false;
  const count = (characters: RegExp): number => text.slice(0, SAMPLE_LENGTH).match(characters)?.length ?? 0;
  return /\.(json|ya?ml|net)$/i.test(file.path) || (/\.txt$/i.test(file.path) && count(/\d/g) > count(/\p{L}/gu));
}
