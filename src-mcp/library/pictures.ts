// A page of a PDF as a picture, for what its text does not show: tables, figures, formulas and scans.
import type { Machine } from '../../src-core/machine.ts';
import type { SoughtPassage } from '../pdf/highlights.ts';
import { sourceFault } from '../projects/faults.ts';
import { requireWithin, type ProjectFile } from '../projects/files.ts';
import { findFormat, LIMITS } from '../text/formats.ts';
import { parseInChild } from './parser/children.ts';
import { contentFault } from './parser/faults.ts';
import type { Highlight } from './parser/protocol.ts';

/** In pixels. Small print is legible, and models shrink anything much larger. */
const LONGEST_SIDE = 1400;

export interface PagePicture {
  /** In base64. */
  png: string;
  /** How many the file has. */
  pages: number;
  /** Empty if no passage was asked for, or the page does not have it. */
  highlights: Highlight[];
}

export async function renderPage(
  machine: Machine,
  file: ProjectFile,
  page: number,
  passage?: SoughtPassage,
): Promise<PagePicture> {
  if (findFormat(file.path) !== 'pdf') throw sourceFault('picture-unavailable', file.path);
  requireWithin(file, LIMITS.pdfMb);
  const job = { format: 'picture', place: file.place, page, longestSide: LONGEST_SIDE, passage } as const;
  const { picture, problem } = await parseInChild(machine, file.path, job);
  if (picture && page > picture.pages) throw sourceFault('page-missing', file.path, picture.pages);
  if (!picture?.png) throw contentFault(problem ?? 'file-damaged', file.path);
  return { png: picture.png, pages: picture.pages, highlights: picture.highlights ?? [] };
}
