import { z } from 'zod';
import { limits } from './limits.ts';
import { Role, Verdict } from './run.ts';
import { Digest, Version } from './stored.ts';

/** Text that can be written as UTF-8 and hashed. */
export function text(maximum: number): z.ZodString {
  return z
    .string()
    .max(maximum)
    .refine((value) => value.isWellFormed() && !value.includes('\0'), 'it holds a NUL or half of a surrogate pair');
}

const Note = text(limits.noteCharacters).regex(/\S/, 'it is blank');
const Notes = z.array(Note).max(limits.notes);
export const FilePath = text(limits.pathCharacters).min(1);

const SubmittedClaim = z.strictObject({
  text: Note,
  evidenceId: z.string('it must be an id from read or search, which give one only with handoffSha256').max(64),
  quote: Note.describe('Exact words from that evidence, 20 characters or more'),
});
export type SubmittedClaim = z.infer<typeof SubmittedClaim>;

const SubmittedFile = z.strictObject({
  path: FilePath,
  content: text(limits.fileCharacters).optional().describe('The whole file. Give content or edits'),
  edits: z
    .array(z.strictObject({ old: text(limits.fileCharacters).min(1), new: text(limits.fileCharacters) }))
    .min(1)
    .max(limits.editsPerFile)
    .optional()
    .describe('Each old must match the file on disk exactly once'),
});
export type SubmittedFile = z.infer<typeof SubmittedFile>;

/** What a model sends. */
export const Submission = z.strictObject({
  handoffSha256: Digest,
  role: Role,
  summary: text(limits.summaryCharacters).min(1),
  claims: z
    .array(SubmittedClaim)
    .min(1, 'give at least one, which may quote the brief or, in a review, the draft')
    .max(limits.claims),
  conflicts: Notes.optional().describe('Where sources disagree'),
  gaps: Notes.optional().describe('What no source supports'),
  files: z.array(SubmittedFile).max(limits.files).optional().describe('Primary and workers only'),
  keptFiles: Digest.optional().describe('From a refusal, in place of sending the same files again'),
  verdict: Verdict.optional().describe('Reviewer and verifier only'),
  findings: Notes.optional().describe('Reviewer and verifier only'),
});
export type Submission = z.infer<typeof Submission>;

const Claim = z.strictObject({
  ...SubmittedClaim.shape,
  /** What the quote comes from. Only `source` is independent of the researcher's say-so and of models. */
  basis: z.enum(['source', 'brief', 'generated', 'draft']),
  path: z.string(),
  page: z.int().optional(),
  citationKey: z.string().optional(),
  fileDigest: Digest,
  /** The quote as the source has it, with the text around it. */
  passage: z.strictObject({ before: z.string(), quote: z.string(), after: z.string() }),
});
export type Claim = z.infer<typeof Claim>;

/** `before` is the file that the change was made against, or null when there was none. */
const CandidateFile = z.strictObject({ path: z.string(), before: z.string().nullable(), after: z.string() });
export type CandidateFile = z.infer<typeof CandidateFile>;

/** A submission that passed every check, as the draft store keeps it. */
export const Candidate = z.strictObject({
  version: Version,
  handoffSha256: Digest,
  summary: z.string(),
  claims: z.array(Claim),
  conflicts: Notes,
  gaps: Notes,
  findings: Notes,
  files: z.array(CandidateFile),
  /** References and quotations in the files that match nothing the run has read. */
  unverified: z.array(z.strictObject({ kind: z.enum(['reference', 'quotation']), path: z.string(), text: z.string() })),
});
export type Candidate = z.infer<typeof Candidate>;
