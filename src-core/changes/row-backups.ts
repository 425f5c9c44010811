// What is kept of a change to rows of a shared table, in place of two copies of the whole table.
import { diffArrays } from 'diff';
import { z } from 'zod';
import { canonical, sha256 } from '../digest.ts';
import { excerptRows } from './formats/csv.ts';
import type { Change } from './plan.ts';

/** Puts `text` in place of `length` bytes at `offset`. Its text is Latin-1, which holds any bytes. */
const Splice = z.object({ offset: z.int(), length: z.int(), text: z.string() });
type Splice = z.infer<typeof Splice>;

const RowBackup = z.object({
  /** The header and the changed rows, as a table of their own. */
  before: z.string(),
  after: z.string(),
  /** These turn the whole table after the change into the one before it. */
  splices: z.array(Splice),
});
export type RowBackup = z.infer<typeof RowBackup>;

/** A diff takes time by the square of its length. */
const MAX_CHANGED_LINES = 3000;

/** Undefined unless the change is to rows of a table that is there both before and after it. */
export function nameRowBackup({ owned, before, after }: Change): string | undefined {
  const isRowChange = owned?.format === 'csv' && before?.kind === 'file' && after?.kind === 'file';
  return isRowChange ? `rows-${sha256(before.digest + after.digest)}.json` : undefined;
}

function splitLines(bytes: Buffer): string[] {
  return bytes.toString('latin1').match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

function listSplices(from: Buffer, to: Buffer): Splice[] | undefined {
  let offset = 0;
  const parts = diffArrays(splitLines(from), splitLines(to), { maxEditLength: MAX_CHANGED_LINES });
  return parts?.flatMap(({ added, removed, value }) => {
    const text = value.join('');
    if (added) return [{ offset, length: 0, text }];
    offset += text.length;
    return removed ? [{ offset: offset - text.length, length: text.length, text: '' }] : [];
  });
}

export function applySplices(bytes: Buffer, splices: Splice[]): Buffer {
  const pieces: Buffer[] = [];
  let end = 0;
  for (const { offset, length, text } of splices) {
    pieces.push(bytes.subarray(end, offset), Buffer.from(text, 'latin1'));
    end = offset + length;
  }
  return Buffer.concat([...pieces, bytes.subarray(end)]);
}

/** Undefined when so much has changed that the whole copies should stay. */
export function formatRowBackup({ path, owned }: Change, before: Buffer, after: Buffer): string | undefined {
  const splices = listSplices(after, before);
  if (!splices) return undefined;
  const excerpt = (bytes: Buffer): string => excerptRows(bytes.toString(), owned!.keys, path);
  const backup: RowBackup = { before: excerpt(before), after: excerpt(after), splices };
  return JSON.stringify({ ...backup, digest: sha256(canonical(backup)) }, null, 2);
}

/** Undefined if the text is damaged. */
export function parseRowBackup(text: string): RowBackup | undefined {
  try {
    const { digest, ...backup } = RowBackup.extend({ digest: z.string() }).parse(JSON.parse(text));
    return digest === sha256(canonical(backup)) ? backup : undefined;
  } catch {
    return undefined;
  }
}
