import { observe, textOf } from '../../src-core/changes/disk.ts';
import { csv } from '../../src-core/changes/formats/csv.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import { sha256 } from '../../src-core/digest.ts';
import type { Candidate, Claim } from '../contract/candidate.ts';
import type { Mode } from '../contract/run.ts';
import { formatLocation } from '../project/ledger-location.ts';
import { writablePath } from '../project/paths.ts';
import type { Project } from '../project/projects.ts';
import { LEDGER } from './outputs.ts';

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
export function ledgerRows({ handoffSha256, claims, files }: Candidate, mode: Mode): [Key, Record<string, string>][] {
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
export function requireLedgerFits(project: Project, rows: ReturnType<typeof ledgerRows>): void {
  const { bytes } = observe(writablePath(project, LEDGER));
  if (bytes) csv.write(textOf(bytes, LEDGER), rows, LEDGER);
}
