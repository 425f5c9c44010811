// The project record: what a co-author's computer must know, as a plain table that travels with the folder.
import fs from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import { parseCsv } from '../../src-core/changes/formats/csv.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import type { Planner } from '../../src-core/changes/plan.ts';
import { canonical } from '../../src-core/digest.ts';
import { statProjectPath } from '../projects/existing.ts';
import { findFile } from '../projects/files.ts';
import { resolveReadable, resolveWritable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';
import { readText } from '../projects/read-text.ts';

export const RECORD = 'evidence/qiongli-record.csv';
const ID_COLUMN = 'qiongli_record';

/** Ties a ledger row to its sentence. */
const Binding = z.object({
  sentence: z.string(),
  signature: z.string(),
  likenesses: z.array(z.string()),
  freeNumbers: z.array(z.string()),
});
export type Binding = z.infer<typeof Binding>;

/** A row's `value` is JSON, by its `kind`. Rows of a kind that this version does not know are left alone. */
const RecordEntry = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('model-text'), id: z.string(), value: z.object({ shingles: z.string() }) }),
  z.object({ kind: z.literal('claim'), id: z.string(), value: Binding }),
  z.object({ kind: z.literal('target'), id: z.string(), value: z.object({ output: z.string(), path: z.string() }) }),
]);
export type RecordEntry = z.infer<typeof RecordEntry>;

function parseEntry({ [ID_COLUMN]: id, kind, value = '' }: Record<string, string>): RecordEntry[] {
  try {
    return [RecordEntry.parse({ kind, id, value: JSON.parse(value) })];
  } catch {
    return [];
  }
}

/** Also reads the copies that a sync tool makes when two computers wrote at once. */
export function readRecord(project: Project): RecordEntry[] {
  const { dir, name } = posix.parse(RECORD);
  if (!statProjectPath(project, dir)?.isDirectory()) return [];
  return fs
    .readdirSync(resolveReadable(project, dir))
    .filter((file) => file.startsWith(name) && file.endsWith('.csv'))
    .map((file) => `${dir}/${file}`)
    .sort((one, other) => Number(one === RECORD) - Number(other === RECORD))
    .flatMap((path) => parseCsv(readText(findFile(project, path)).text, path, ID_COLUMN).rows)
    .flatMap(({ cells }) => parseEntry(cells));
}

export function readBindings(project: Project): Map<string, Binding> {
  return new Map(readRecord(project).flatMap((entry) => (entry.kind === 'claim' ? [[entry.id, entry.value]] : [])));
}

export function planRecord(planner: Planner, project: Project, entries: RecordEntry[]): void {
  const rows = [...new Map(entries.map((entry) => [entry.id, entry])).values()].map(
    ({ id, kind, value }): [Key, unknown] => [[ID_COLUMN, id], { [ID_COLUMN]: id, kind, value: canonical(value) }],
  );
  planner.keys(resolveWritable(project, RECORD), 'csv', rows, { mode: 0o644 });
}
