// The evidence ledger: the one place that reads, merges and writes it.
import { observe, decodeUtf8 } from '../../src-core/changes/disk.ts';
import { csv, parseCsv } from '../../src-core/changes/formats/csv.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import type { Planner } from '../../src-core/changes/plan.ts';
import { sha256 } from '../../src-core/digest.ts';
import { explain, faults } from '../../src-core/errors.ts';
import type { Candidate, Claim } from '../contract/candidate.ts';
import type { Mode } from '../contract/run.ts';
import { resolveWritable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { createLineFinder } from '../text/plain.ts';

export const LEDGER = 'evidence/claim-evidence-ledger.csv';

export const ledgerFault = faults({
  'ledger-malformed': (line: number) => ({
    en: [
      `Line ${line} of the evidence ledger is not as Qiongli wrote it.`,
      'Restore the header and the source_location cells: a path, a colon, and the quote in quotation marks.',
    ],
    zh: [`证据台账第 ${line} 行的格式已被改动。`, '请恢复表头和 source_location 单元格：路径、冒号和带引号的引文。'],
  }),
});

/** What the `source_location` cell of one of Qiongli's ledger rows says. */
export interface Location {
  path: string;
  page?: number;
  quote: string;
}

export function formatLocation({ path, page, quote }: Location): string {
  return `${path}${page === undefined ? '' : `, p. ${page}`}: "${quote.replace(/\s+/g, ' ').trim()}"`;
}

/** Also reads the cell with the apostrophe that keeps a spreadsheet from running it. */
export function parseLocation(cell: string): Location | undefined {
  const [, path, page, quote] = /^(?:'(?=[=+@-]))?(.+?)(?:, p\. (\d+))?: "(.*)"$/s.exec(cell.trim()) ?? [];
  return path && quote ? { path, ...(page && { page: Number(page) }), quote } : undefined;
}

const LIMITATIONS: Record<Claim['basis'], string> = {
  source: '',
  brief: "Rests on the researcher's brief, not on a source.",
  generated: 'Rests on text that a model wrote, not on a source.',
  draft: 'Rests on a draft, not on a source.',
};

/** What was done to the claim, which is all that Qiongli knows about how sure it is. */
const CONFIDENCE: Record<Mode, string> = {
  solo: 'quote checked',
  duo: 'quote checked and model-reviewed',
  triad: 'quote checked and model-verified',
};

/** One row per claim, source and location. Ids come from the candidate, so two tasks never share a row. */
export function buildLedgerRows(
  { handoffSha256, claims, files }: Candidate,
  mode: Mode,
): [Key, Record<string, string>][] {
  const rows = claims.map(({ text, basis, path, page, citationKey, passage }) => {
    const location = formatLocation({ path, page, quote: passage.quote });
    return {
      claim_id: `QL-${sha256([handoffSha256, text, location].join('\n')).slice(0, 12)}`,
      claim_text: text,
      claim_type: '',
      evidence_type: basis,
      source_id: citationKey ?? path,
      source_location: location,
      artifact_path: files.map((file) => file.path).join('; '),
      confidence: CONFIDENCE[mode],
      limitations: LIMITATIONS[basis],
      status: basis === 'source' ? 'supported' : 'needs_evidence',
    };
  });
  return [...new Map(rows.map((row) => [row.claim_id, row]))].map(([id, row]) => [['claim_id', id], row]);
}

/** So that nobody is asked to approve what cannot then be written. */
export function requireLedgerFits(project: Project, rows: ReturnType<typeof buildLedgerRows>): void {
  const { bytes } = observe(resolveWritable(project, LEDGER));
  if (bytes) csv.write(decodeUtf8(bytes, LEDGER), rows, LEDGER);
}

/** Adds the rows to the plan. Every other row, and the researcher's own columns, stay as they are. */
export function planLedger(planner: Planner, project: Project, rows: ReturnType<typeof buildLedgerRows>): void {
  planner.keys(resolveWritable(project, LEDGER), 'csv', rows, { mode: 0o644 });
}

/** One of Qiongli's rows that rests on a file. It has no `location` when that cell cannot be read. */
export interface LedgerQuote {
  claim: string;
  location?: Location;
  /** The line on which the row starts. */
  line: number;
}

/** Reads the table as the write engine does, so that whatever can be added to can also be checked. */
export function parseLedger(text: string): LedgerQuote[] {
  let table: ReturnType<typeof parseCsv>;
  try {
    table = parseCsv(text, LEDGER, 'claim_id');
  } catch (error) {
    if (explain(error).code !== 'file-unparsable') throw error;
    // The one thing that the parser does not forgive is a quotation mark still open at the end.
    return [{ claim: '', line: createLineFinder(text)(text.length) }];
  }
  if (!table.header.includes('claim_id')) return /\bQL-/.test(text) ? [{ claim: '', line: 1 }] : [];
  return table.rows
    .filter(({ cells }) => cells.claim_id?.startsWith('QL-') && !['brief', 'draft'].includes(cells.evidence_type ?? ''))
    .map(({ cells, line }) => ({ claim: cells.claim_id!, location: parseLocation(cells.source_location ?? ''), line }));
}
