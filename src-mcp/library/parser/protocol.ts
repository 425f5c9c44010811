// What the sidecar and its parser child say to each other, one JSON document a line.
import type { ReferenceList } from '../../references/reference.ts';
import type { ParsedPiece, Piece } from '../../text/pieces.ts';
import type { Numbering } from '../../pdf/printed-pages.ts';
import type { ContentProblem } from './faults.ts';

export type Job =
  | { format: 'pdf' | 'docx'; place: string }
  | { format: 'picture'; place: string; page: number; longestSide: number }
  | { format: 'bibtex'; text: string }
  | { format: 'csl-yaml'; text: string }
  | { format: 'pieces'; pieces: Piece[] };

/** A Word file is one page. */
export type Parsed = Partial<ReferenceList> & {
  pages?: string[];
  numberings?: Numbering[];
  /** Pages, from 1, that are pictures with little or no text. */
  picturePages?: number[];
  /** By page from 1, the text as the first release read it, where that differs and was not wrong. */
  earlierPages?: Record<number, string>;
  pieces?: ParsedPiece[];
  /** `png` is in base64, and missing if the page cannot be drawn. */
  picture?: { pages: number; png?: string };
  problem?: ContentProblem;
};

export interface ParserRequest {
  job: Job;
  limits: { parserMb: number; parserSeconds: number };
}

export interface ParserReply {
  parsed: Parsed;
  /** The child is not to be used again. */
  isSpent: boolean;
}
