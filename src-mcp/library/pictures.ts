// A page of a PDF as a picture, for what its text does not show: tables, figures, formulas and scans.
import type { Machine } from '../../src-core/machine.ts';
import { sourceFault } from '../projects/faults.ts';
import { requireWithin, type ProjectFile } from '../projects/files.ts';
import { findFormat, LIMITS } from '../text/formats.ts';
import { parseInChild } from './parser/children.ts';
import { contentFault } from './parser/faults.ts';

/** In pixels. Small print is legible, and models shrink anything much larger. */
const LONGEST_SIDE = 1400;

/** The page as a PNG in base64, and how many pages the file has. */
export async function renderPage(
  machine: Machine,
  file: ProjectFile,
  page: number,
): Promise<{ png: string; pages: number }> {
  if (findFormat(file.path) !== 'pdf') throw sourceFault('picture-unavailable', file.path);
  requireWithin(file, LIMITS.pdfMb);
  const job = { format: 'picture', place: file.place, page, longestSide: LONGEST_SIDE } as const;
  const { picture, problem } = await parseInChild(machine, file.path, job);
  if (picture && page > picture.pages) throw sourceFault('page-missing', file.path, picture.pages);
  if (!picture?.png) throw contentFault(problem ?? 'file-damaged', file.path);
  return { png: picture.png, pages: picture.pages };
}
