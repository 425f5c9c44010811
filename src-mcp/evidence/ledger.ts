// The evidence ledger: the one place that reads, merges and writes it.
import { decodeUtf8 } from '../../src-core/changes/disk.ts';
import { csv, parseCsv } from '../../src-core/changes/formats/csv.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import type { Planner } from '../../src-core/changes/plan.ts';
import { sha256 } from '../../src-core/digest.ts';
import { explain, faults } from '../../src-core/errors.ts';
import type { Candidate, Claim } from '../contract/candidate.ts';
import type { Role } from '../contract/run.ts';
import { readOutputBytes, statProjectPath } from '../projects/existing.ts';
import { findFile } from '../projects/files.ts';
import { resolveWritable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { readText } from '../projects/read-text.ts';
import { unwrapLines } from '../text/source-sentence.ts';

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

export type LedgerCells = Record<string, string>;

/** What had been done with a claim by the time of approval. */
export interface ClaimHistory {
  claim: Claim;
  /** The last role that passed the draft after opening this claim's passage. */
  passedBy?: Role;
  /** Its source no longer holds the quoted sentence. */
  isGone: boolean;
}

type Judgement = [status: 'supported' | 'needs_review' | 'needs_evidence' | 'contradicted', limitations: string];

const SHORTFALLS: Record<Exclude<Claim['basis'] | NonNullable<Claim['standing']>, 'source' | 'traced'>, Judgement> = {
  brief: ['needs_evidence', "Rests on the researcher's brief, not on a source."],
  generated: ['needs_evidence', 'Rests on text that a model wrote, not on a source.'],
  draft: ['needs_evidence', 'Rests on a draft, not on a source.'],
  manuscript: ['needs_evidence', 'Rests on the manuscript itself, not on a source.'],
  'other-work': ['needs_evidence', 'The quote is not from the text of a work that its sentence cites.'],
  marked: ['needs_evidence', 'Its sentence is not traced: a source, page, number or quotation in it is not borne out.'],
  unbound: ['needs_review', 'The quote is in the source, but the claim is bound to no sentence of the draft.'],
};

const CONTRADICTED = 'A model judged that the source contradicts it, and proposed: ';

function withoutControls(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

/** `supported` means all of these hold. Anything less has another status, with its reason. */
function judgeClaim({ claim, passedBy, isGone }: ClaimHistory): Judgement {
  const { basis, standing, contradicts, ledgerId } = claim;
  if (basis !== 'source') return SHORTFALLS[basis];
  if (isGone) return ['needs_evidence', 'The source no longer held the quoted passage at approval.'];
  if (contradicts) return ['contradicted', CONTRADICTED + withoutControls(contradicts)];
  if (!standing) return ['needs_review', 'Its run was begun by an earlier Qiongli, so its sentence was not checked.'];
  if (standing !== 'traced') return SHORTFALLS[standing];
  if (claim.isEdited)
    return [
      'needs_review',
      'Source, page and numbers match. The researcher edited it, and no reviewer saw those words.',
    ];
  if (passedBy) return ['supported', ''];
  const what = ledgerId ? 'Its sentence was reworded' : 'Source, page and numbers match';
  return ['needs_review', `${what}, but no reviewer passed the draft after opening this passage.`];
}

function describeJudgement(history: ClaimHistory): LedgerCells {
  const [status, limitations] = judgeClaim(history);
  const reviewed = { reviewer: ' and model-reviewed', verifier: ' and model-verified' }[history.passedBy as string];
  return { confidence: `quote checked${reviewed ?? ''}`, limitations, status };
}

/** A new claim's id comes from its candidate, so two tasks never share a row. */
export function buildLedgerRow({ handoffSha256, files }: Candidate, history: ClaimHistory): LedgerCells {
  const { text, basis, path, page, citationKey, passage, source, quote, sentence = '', ledgerId } = history.claim;
  if (ledgerId) return { claim_id: ledgerId, ...describeJudgement(history) };
  const location = formatLocation({ path, page, quote: source?.quote ?? unwrapLines(passage.quote, quote) });
  return {
    claim_id: `QL-${sha256([handoffSha256, text, location + sentence].join('\n')).slice(0, 12)}`,
    claim_text: withoutControls(text),
    claim_type: '',
    evidence_type: basis,
    source_id: citationKey ?? path,
    source_location: location,
    artifact_path: files.map((file) => file.path).join('; '),
    ...describeJudgement(history),
  };
}

export function buildSupersededRow(id: string): LedgerCells {
  return { claim_id: id, limitations: 'A later draft changed or removed its sentence.', status: 'superseded' };
}

function readSaved(project: Project): string {
  const bytes = readOutputBytes(project, LEDGER);
  return bytes ? decodeUtf8(bytes, LEDGER) : '';
}

/** A row that is there keeps its other cells. One that only updates a row which the researcher deleted is dropped. */
function mergeRows(saved: string, rows: LedgerCells[]): [Key, LedgerCells][] {
  return [...new Map(rows.map((row) => [row.claim_id!, row]))].flatMap(([id, row]): [Key, LedgerCells][] => {
    const key = ['claim_id', id];
    const old = csv.read(saved, key, LEDGER) as LedgerCells | undefined;
    return old || 'claim_text' in row ? [[key, { ...old, ...row }]] : [];
  });
}

/** So that nobody is asked to approve what cannot then be written. */
export function requireLedgerFits(project: Project, rows: LedgerCells[]): void {
  const saved = readSaved(project);
  if (saved && rows.length > 0) csv.write(saved, mergeRows(saved, rows), LEDGER);
}

/** Every other row, and the researcher's own columns, stay as they are. */
export function planLedger(planner: Planner, project: Project, rows: LedgerCells[]): void {
  planner.keys(resolveWritable(project, LEDGER), 'csv', mergeRows(readSaved(project), rows), { mode: 0o644 });
}

/** One of Qiongli's rows that rests on a file. It has no `location` when that cell cannot be read. */
export interface LedgerQuote {
  id: string;
  text: string;
  sourceId: string;
  status: string;
  isGenerated: boolean;
  /** Of a contradicted row, the wording that was proposed. */
  proposal?: string;
  location?: Location;
  /** The line on which the row starts. */
  line: number;
}

/** Reads the table as the write engine does, so that whatever can be added to can also be checked. */
export function readLedger(project: Project): LedgerQuote[] {
  if (!statProjectPath(project, LEDGER)) return [];
  const { text } = readText(findFile(project, LEDGER));
  const toMalformed = (line: number): LedgerQuote[] => [
    { id: '', text: '', sourceId: '', status: '', isGenerated: false, line },
  ];
  let table: ReturnType<typeof parseCsv>;
  try {
    table = parseCsv(text, LEDGER, 'claim_id');
  } catch (error) {
    const line = explain(error).location?.line;
    if (line === undefined) throw error;
    return toMalformed(line);
  }
  if (!table.header.includes('claim_id')) return /\bQL-/.test(text) ? toMalformed(1) : [];
  return table.rows
    .filter(({ cells }) => cells.claim_id?.startsWith('QL-') && !['brief', 'draft'].includes(cells.evidence_type ?? ''))
    .map(({ cells, line }) => ({
      id: cells.claim_id!,
      text: cells.claim_text ?? '',
      sourceId: cells.source_id ?? '',
      status: cells.status ?? '',
      proposal: cells.status === 'contradicted' ? (cells.limitations ?? '').replace(CONTRADICTED, '') : undefined,
      isGenerated: cells.evidence_type === 'generated',
      location: parseLocation(cells.source_location ?? ''),
      line,
    }));
}
