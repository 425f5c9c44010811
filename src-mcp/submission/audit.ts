// Which of a run's reading may bear out the references and quotations that a candidate adds.
import type { Store } from '../../src-core/store/store.ts';
import { auditCandidate, type Audit } from '../audit/citations.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import type { Evidence } from '../contract/evidence.ts';
import type { Run } from '../contract/run.ts';
import { readTextBeforeQiongli } from '../evidence/authorship.ts';
import { readDraft } from '../evidence/drafts.ts';
import { listIncludes } from '../projects/includes.ts';
import type { Project } from '../projects/projects.ts';
import { resolveTarget } from '../runs/graph.ts';
import { MANUSCRIPT } from '../runs/outputs.ts';
import { findFormat } from '../text/formats.ts';

/** Separates the researcher's sources from model-written text, which must not count as evidence in a later task. */
function sortReadTexts(
  store: Store,
  project: Project,
  run: Run,
  evidence: Evidence[],
): Record<'sources' | 'drafts', string[]> {
  const sources: string[] = [];
  const drafts: string[] = [];
  const read = evidence.filter(({ origin }) => origin !== 'draft');
  for (const [path, passages] of Map.groupBy(read, (passage) => passage.path)) {
    const texts = [...new Set(passages.map(({ text }) => text))].map((digest) => readDraft(store, run.id, digest));
    // An entry that the researcher approved into a bibliography is theirs.
    const isOwn = passages[0]!.origin === 'brief' || findFormat(path) === 'bibtex';
    const original = isOwn ? undefined : readTextBeforeQiongli(store, project, path);
    if (original === undefined) {
      sources.push(...texts);
    } else {
      sources.push(original);
      drafts.push(...texts);
    }
  }
  return { sources, drafts };
}

export function auditSubmission(
  store: Store,
  project: Project,
  run: Run,
  files: CandidateFile[],
  evidence: Evidence[],
): Promise<Audit> {
  const changes = files.map((file) => ({ ...file, before: file.before ?? '' }));
  const main = resolveTarget(run.targets, MANUSCRIPT);
  const parts = [main, ...listIncludes(project, main, new Map(files.map(({ path, after }) => [path, after])))];
  const { sources, drafts } = sortReadTexts(store, project, run, evidence);
  // A response letter quotes the manuscript as this same candidate revises it, which nothing could have read yet.
  const revised = changes.filter(({ path }) => parts.includes(path)).map(({ after }) => after);
  return auditCandidate(store, project, changes, sources, { texts: [...drafts, ...revised], notIn: parts });
}
