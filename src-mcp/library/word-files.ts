// A Word file as a manuscript: its text and sentences, and its bytes with a draft's text as tracked changes.
import { sha256 } from '../../src-core/digest.ts';
import { timeOf, type Store } from '../../src-core/store/store.ts';
import { findFile, isSettled, requireWithin, type ProjectFile } from '../projects/files.ts';
import type { Project } from '../projects/projects.ts';
import { LIMITS, MB } from '../text/formats.ts';
import type { Span } from '../text/manuscript.ts';
import { parseInChild } from './parser/children.ts';
import { contentFault } from './parser/faults.ts';
import type { Parsed, WordManuscript } from './parser/protocol.ts';
import { explainUnsafeEdit } from './word-faults.ts';

export const TRACKED_AUTHOR = 'AI model (Qiongli)';
/** An edited sentence may keep some of the model's words, so it is neither's alone. */
export const EDITED_AUTHOR = 'Researcher and AI model (Qiongli)';
/** One submission looks at the saved text and at its draft several times. */
const MOST_REMEMBERED = 4;
/** A manuscript is held whole, twice while it is changed: about 400 MB for 130,000 words. */
const MANUSCRIPT_MB = 3 * LIMITS.parserMb;
/** Packing holds the file, its unpacked parts and the result, also as text. */
const COPIES_WHILE_PACKING = 10;

const remembered = new Map<string, WordManuscript>();

async function runWordJob(
  store: Store,
  file: ProjectFile,
  text?: string,
  packs = false,
  edited: Span[] = [],
): Promise<Parsed> {
  requireWithin(file, LIMITS.docxMb);
  const date = timeOf(store).replace(/\.\d+Z$/, 'Z');
  const spans = edited.map((span) => ({ ...span, author: EDITED_AUTHOR }));
  const revision = text === undefined ? undefined : { text, author: TRACKED_AUTHOR, date, spans };
  const parserMb = MANUSCRIPT_MB + (packs ? (COPIES_WHILE_PACKING * file.stat.size) / MB : 0);
  const job = { format: 'word-manuscript' as const, place: file.place, revision, packs };
  const parsed = await parseInChild(store.machine, file.path, job, { ...LIMITS, parserMb });
  if (parsed.problem) throw contentFault(parsed.problem, file.path);
  if (parsed.unsafe) throw explainUnsafeEdit(file.path, parsed.unsafe);
  return parsed;
}

/** As it is saved or, given `text`, as it would be. Throws the reason if that text cannot be tracked safely. */
export async function loadWordManuscript(
  store: Store,
  project: Project,
  path: string,
  text?: string,
): Promise<WordManuscript> {
  const file = findFile(project, path);
  const { size, mtimeMs, ctimeMs, ino } = file.stat;
  const nameVersion = (one?: string): string =>
    [file.place, size, mtimeMs, ctimeMs, ino, one === undefined ? '' : sha256(one)].join('\n');
  const saved = remembered.get(nameVersion());
  const known = saved && saved.text === text ? saved : remembered.get(nameVersion(text));
  if (known) return known;
  const mayRemember = isSettled(file.stat);
  const manuscript = (await runWordJob(store, file, text)).manuscript!;
  if (mayRemember) remembered.set(nameVersion(text), manuscript);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
  return manuscript;
}

/**
 * The file's bytes with `text` as tracked changes. `edited` is where the researcher has worded that text, and `digest`
 * is that of the bytes that the changes were made from.
 */
export async function packWordFile(
  store: Store,
  project: Project,
  path: string,
  text: string,
  edited: Span[],
): Promise<{ digest: string; bytes: Buffer }> {
  const { digest, base64 } = (await runWordJob(store, findFile(project, path), text, true, edited)).packed!;
  return { digest, bytes: Buffer.from(base64, 'base64') };
}
