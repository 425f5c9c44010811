import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { canonical, sha256 } from '../digest.ts';
import { Entry, followLinks, observe, sameContent, statusOf, textOf, type Observation } from './disk.ts';
import { changeFault } from './faults.ts';
import type { Key } from './formats/format.ts';
import { formats } from './formats/index.ts';

export const Change = z.object({
  path: z.string(),
  before: Entry,
  after: Entry,
  /** Present when the file is someone else's and only these keys are ours. */
  owned: z.object({ format: z.string(), keys: z.array(z.array(z.string())) }).optional(),
});
export type Change = z.infer<typeof Change>;

export const Purpose = z.object({
  /** install, repair, remove, apply, undo… */
  action: z.string(),
  /** Whose files change: a host, a project, or one of Qiongli's own chores. */
  subject: z.object({ kind: z.enum(['host', 'project', 'chore']), id: z.string() }),
  /** Ids, digests and names for the receipt. Never content. */
  facts: z.record(z.string(), z.string()),
});
export type Purpose = z.infer<typeof Purpose>;

export interface Plan extends Purpose {
  changes: Change[];
  digest: string;
  /** The bytes behind every file digest in `changes`. */
  contents: Map<string, Buffer>;
}

interface KeyOptions {
  /** The mode of a file that does not exist yet. */
  mode?: number;
  /** Delete the file when nothing is left in it. Only for a file that Qiongli created. */
  dropIfEmpty?: boolean;
}

/** Collects what is wanted, in order, and keeps only what differs from the disk. Writes nothing. */
export class Planner {
  readonly #changes: Change[] = [];
  readonly #contents = new Map<string, Buffer>();

  get isEmpty(): boolean {
    return this.#changes.length === 0;
  }

  /** A whole file. A link in its place is replaced, not followed. Without `mode`, an existing file keeps its own. */
  file(place: string, content: string | Buffer, mode?: number): void {
    const before = this.observe(place).entry;
    if (before?.kind === 'folder') throw changeFault('not-a-file', place);
    const after = this.#fileEntry(content, mode ?? (before?.kind === 'file' ? before.mode : 0o644));
    this.#add({ path: place, before, after });
  }

  /** Keys in someone else's file, written through any link. An undefined value deletes its key. */
  keys(named: string, format: string, values: [Key, unknown][], options: KeyOptions = {}): void {
    const place = followLinks(named);
    const before = this.observe(place).entry;
    if (before && before.kind !== 'file') throw changeFault('not-a-file', place);
    const found = before ? textOf(this.#contents.get(before.digest)!, named) : '';
    const syntax = formats[format]!;
    const differing = values.filter(([key, value]) => canonical(syntax.read(found, key, named)) !== canonical(value));
    if (differing.length === 0) return;
    const text = syntax.write(found, differing, named);
    const dropped = options.dropIfEmpty && syntax.isEmpty(text);
    const after = dropped ? null : this.#fileEntry(text, before?.mode ?? options.mode ?? 0o600);
    this.#add({ path: place, before, after, owned: { format, keys: differing.map(([key]) => key) } });
  }

  link(place: string, target: string): void {
    const before = this.observe(place).entry;
    if (before?.kind === 'folder') throw changeFault('not-a-file', place);
    this.#add({ path: place, before, after: { kind: 'link', target } });
  }

  folder(place: string): void {
    const real = followLinks(place);
    const planned = this.#changes.findLast((change) => change.path === place || change.path === real);
    if (planned?.after?.kind === 'folder') return;
    const status = planned ? undefined : statusOf(real);
    if (status && !status.isDirectory()) throw changeFault('not-a-folder', place);
    if (!status) this.#add({ path: planned?.path ?? real, before: null, after: { kind: 'folder' } });
  }

  /** A file, a link (not what it points to), or a folder with everything in it. */
  remove(place: string): void {
    const before = this.observe(place).entry;
    if (before?.kind === 'folder') {
      for (const name of fs.readdirSync(place).sort()) this.remove(path.join(place, name));
    }
    this.#add({ path: place, before, after: null });
  }

  /** A folder, if the changes planned so far leave it empty. */
  removeIfEmpty(place: string): void {
    if (this.observe(place).entry?.kind !== 'folder') return;
    const gone = new Set(this.#changes.filter(({ after }) => !after).map((change) => followLinks(change.path)));
    if (fs.readdirSync(place).every((name) => gone.has(followLinks(path.join(place, name))))) {
      this.#add({ path: place, before: { kind: 'folder' }, after: null });
    }
  }

  plan(purpose: Purpose): Plan {
    const changes = this.#changes;
    return { ...purpose, changes, digest: sha256(canonical({ ...purpose, changes })), contents: this.#contents };
  }

  /** What will be at the path once the changes planned so far are made. */
  observe(place: string): Observation {
    const entry = this.#changes.findLast((change) => change.path === place)?.after;
    if (entry !== undefined)
      return { entry, bytes: entry?.kind === 'file' ? this.#contents.get(entry.digest) : undefined };
    const found = observe(place);
    if (found.entry?.kind === 'file') this.#contents.set(found.entry.digest, found.bytes!);
    return found;
  }

  /** Says that a file planned whole is still someone else's, so that previews show only these keys. */
  markOwned(place: string, owned: Change['owned']): void {
    const change = this.#changes.findLast((planned) => planned.path === place);
    if (change) change.owned = owned;
  }

  #fileEntry(content: string | Buffer, mode: number): Entry {
    const digest = sha256(content);
    this.#contents.set(digest, Buffer.from(content));
    return { kind: 'file', digest, mode };
  }

  #add(change: Change): void {
    const { before, after } = change;
    const modeDiffers =
      before?.kind === 'file' && after?.kind === 'file' && before.mode !== after.mode && process.platform !== 'win32';
    if (sameContent(before, after) && !modeDiffers) return;
    if (!before) this.folder(path.dirname(change.path));
    this.#changes.push(change);
  }
}
