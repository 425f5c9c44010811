// From the files a model submits to the exact text that would be written.
import path from 'node:path';
import { observe, textOf } from '../../src-core/changes/disk.ts';
import { sha256 } from '../../src-core/digest.ts';
import { QiongliError } from '../../src-core/errors.ts';
import type { CandidateFile, SubmittedFile } from '../contract/candidate.ts';
import { normalPath, writablePath } from '../project/paths.ts';
import type { Project } from '../project/projects.ts';
import { workflowFault } from './faults.ts';
import { includesOf, LEDGER, mayWrite } from './outputs.ts';
import { covers } from './transitions.ts';

const BOM = '\ufeff';

function lineEndOf(text: string): string {
  return (text.match(/\r\n/g)?.length ?? 0) > (text.match(/(?<!\r)\n/g)?.length ?? 0) ? '\r\n' : '\n';
}

function withLineEnd(text: string, lineEnd: string): string {
  return text.replace(/\r?\n/g, lineEnd);
}

/** Models see and send LF, so `old` is matched that way while every byte outside the match stays as it is. */
function edit(text: string, { old, new: replacement }: { old: string; new: string }, field: string): string {
  const [plain, wanted] = [withLineEnd(text, '\n'), withLineEnd(old, '\n')];
  const start = plain.indexOf(wanted);
  if (start < 0)
    throw new QiongliError(
      'edit-not-found',
      `${field}.old is not in the file.`,
      'Copy it exactly from the file on disk as read shows it, allowing for your earlier edits in this list.',
    );
  if (plain.includes(wanted, start + 1))
    throw new QiongliError(
      'edit-ambiguous',
      `${field}.old is in the file more than once.`,
      'Include more of the text around it.',
    );
  const rawOffset = (offset: number): number => {
    let raw = 0;
    for (let seen = 0; seen < offset; seen++) raw += text.startsWith('\r\n', raw) ? 2 : 1;
    return raw;
  };
  return (
    text.slice(0, rawOffset(start)) +
    withLineEnd(replacement, lineEndOf(text)) +
    text.slice(rawOffset(start + wanted.length))
  );
}

/** The file's new text, in its own line ends and with its BOM. */
export function rewritten(before: string | null, { content, edits }: SubmittedFile, field: string): string {
  if ((content === undefined) === (edits === undefined)) {
    throw new QiongliError(
      'invalid-argument',
      `${field} needs exactly one of content and edits.`,
      'Send content for a new file and edits for an existing one.',
    );
  }
  if (before === null) {
    if (content !== undefined) return content;
    throw new QiongliError(
      'edit-not-found',
      `${field}.edits has no file on disk to apply to.`,
      'Send the whole file as content. An earlier draft is not on disk.',
    );
  }
  if (edits) return edits.reduce((text, one, at) => edit(text, one, `${field}.edits[${at}]`), before);
  return (before.startsWith(BOM) && !content!.startsWith(BOM) ? BOM : '') + withLineEnd(content!, lineEndOf(before));
}

function bytesAt(project: Project, file: string): Buffer | undefined {
  return observe(writablePath(project, file)).bytes;
}

/** The files that are no longer as they were when the candidate was made. */
export function changedOutputs(project: Project, files: CandidateFile[]): string[] {
  const isUnchanged = ({ path: file, before }: CandidateFile): boolean => {
    if (!mayWrite(project, file)) return false;
    const bytes = bytesAt(project, file);
    return before === null ? !bytes : !!bytes?.equals(Buffer.from(before));
  };
  return files.filter((file) => !isUnchanged(file)).map((file) => file.path);
}

function outsideOutputs(field: string, file: string, outputs: string[]): QiongliError {
  return new QiongliError(
    'outside-outputs',
    `${field}.path: this task cannot write ${file}.`,
    `Write only to: ${outputs.join(', ')}.`,
  );
}

/** A LaTeX output may gain a section file, as long as the candidate also pulls it in. */
function requireWithinOutputs(project: Project, files: CandidateFile[], outputs: string[]): void {
  const proposed = new Map(files.map((file) => [file.path, file.after]));
  const pulledIn = outputs.flatMap((output) => includesOf(project, output, proposed));
  for (const [at, file] of files.entries()) {
    const isOutput =
      outputs.some((output) => covers(output, file.path)) || (file.before === null && pulledIn.includes(file.path));
    if (!isOutput || file.path === LEDGER) throw outsideOutputs(`files[${at}]`, file.path, outputs);
  }
}

/** Names that would collide on macOS or Windows, or be both a file and a folder, cannot all be written. */
function requireDistinct(project: Project, files: CandidateFile[]): void {
  const places = files.map((file) => `${writablePath(project, file.path).normalize().toLowerCase()}${path.sep}`);
  const at = places.findIndex((place, index) =>
    places.slice(0, index).some((other) => place.startsWith(other) || other.startsWith(place)),
  );
  if (at >= 0)
    throw new QiongliError(
      'duplicate-file',
      `files[${at}].path collides with an earlier entry.`,
      'List each file once, with all of its edits.',
    );
}

/** `lastRead` gives the digest that a file had when this role last read it. */
export function candidateFiles(
  project: Project,
  submitted: SubmittedFile[],
  outputs: string[],
  lastRead: (file: string) => string | undefined,
): CandidateFile[] {
  const files = submitted.map((entry, at): CandidateFile => {
    const field = `files[${at}]`;
    const file = normalPath(entry.path);
    const bytes = bytesAt(project, file);
    const mayBeNewSection = !bytes && /\.tex$/i.test(file);
    if (!mayBeNewSection && !outputs.some((output) => covers(output, file))) throw outsideOutputs(field, file, outputs);
    const seen = lastRead(file);
    if (bytes && seen && seen !== sha256(bytes)) throw workflowFault('output-changed', [file]);
    if (bytes?.length && !seen && !entry.edits) {
      throw new QiongliError(
        'output-unread',
        `${field}.content would replace ${file}, which exists and which you have not read.`,
        'Read it with this handoffSha256, keep what the researcher wrote, and submit again.',
      );
    }
    const before = bytes ? textOf(bytes, file) : null;
    return { path: file, before, after: rewritten(before, entry, field) };
  });
  requireWithinOutputs(project, files, outputs);
  requireDistinct(project, files);
  return files;
}
