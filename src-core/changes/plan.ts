import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { canonical, sha256 } from '../digest.ts';
import { Entry, followLinks, linkTarget, observe, hasSameContent, decodeUtf8, type Observation } from './disk.ts';
import { fileFault } from '../file-faults.ts';
import type { Key } from './formats/format.ts';
import { formats } from './formats/index.ts';
import type { Purpose } from './purpose.ts';

export const Change = z.object({
  path: z.string(),
  before: Entry,
  after: Entry,
  /** Present when the file is someone else's and only these keys are ours. */
  owned: z.object({ format: z.string(), keys: z.array(z.array(z.string())) }).optional(),
});
export type Change = z.infer<typeof Change>;

export type Plan = Purpose & {
  changes: Change[];
  digest: string;
  /** The bytes behind every file digest in `changes`. */
  contents: Map<string, Buffer>;
};

interface KeyOptions {
  /** The mode of a file that does not exist yet. */
  mode?: number;
  /** Delete the file when nothing is left in it. Only for a file that Qiongli created. */
  dropIfEmpty?: boolean;
}

/** Collects what is wanted, in order, and keeps only what differs from the disk. Writes nothing. */
export class Planner {
  readonly #changes: Change[] = [];
  /** The last change at each place. */
  readonly #planned = new Map<string, Change>();
  /** Saves following the same links for every file, until the plan changes a link. */
  readonly #realFolders = new Map<string, string>();
  readonly #contents = new Map<string, Buffer>();

  get isEmpty(): boolean {
    return this.#changes.length === 0;
  }

  /** A whole file. A link in its place is replaced, not followed. Without `mode`, an existing file keeps its own. */
  file(place: string, content: string | Buffer, mode?: number): void {
    const before = this.observe(place).entry;
    if (before?.kind === 'folder') throw fileFault('not-a-file', place);
    const after = this.#fileEntry(content, mode ?? (before?.kind === 'file' ? before.mode : 0o644));
    this.#add({ path: place, before, after });
  }

  /** Keys in someone else's file, written through any link. An undefined value deletes its key. */
  keys(named: string, format: string, values: [Key, unknown][], options: KeyOptions = {}): void {
    const place = this.#follow(named);
    const before = this.observe(place).entry;
    if (before && before.kind !== 'file') throw fileFault('not-a-file', place);
    const found = before ? decodeUtf8(this.#contents.get(before.digest)!, named) : '';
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
    if (before?.kind === 'folder') throw fileFault('not-a-file', place);
    this.#add({ path: place, before, after: { kind: 'link', target } });
  }

  /** A folder, or a link to one, with any folders missing above it. */
  folder(place: string, mode?: number): void {
    const real = this.observe(place).entry?.kind === 'link' ? this.#follow(place) : place;
    const { entry } = this.observe(real);
    if (entry && entry.kind !== 'folder') throw fileFault('not-a-folder', place);
    if (!entry) this.#add({ path: real, before: null, after: { kind: 'folder', ...(mode !== undefined && { mode }) } });
  }

  /** A file, a link (not what it points to), or a folder with everything in it. */
  remove(place: string): void {
    const before = this.observe(place).entry;
    if (before?.kind === 'folder') for (const inside of this.#inside(place)) this.remove(inside);
    this.#add({ path: place, before, after: null });
  }

  /** A folder, if the changes planned so far leave it empty. */
  removeIfEmpty(place: string): void {
    const before = this.observe(place).entry;
    if (before?.kind !== 'folder') return;
    if (this.#inside(place).every((inside) => !this.observe(inside).entry)) {
      this.#add({ path: place, before, after: null });
    }
  }

  plan(purpose: Purpose): Plan {
    const changes = this.#changes;
    return { ...purpose, changes, digest: sha256(canonical({ ...purpose, changes })), contents: this.#contents };
  }

  /** What will be at the path once the changes planned so far are made. */
  observe(place: string): Observation {
    const located = this.#locate(place);
    if (!this.#isPlanned(located)) {
      const found = observe(located);
      if (found.entry?.kind === 'file') this.#contents.set(found.entry.digest, found.bytes!);
      return found;
    }
    const entry = this.#planned.get(located)?.after ?? null;
    return { entry, bytes: entry?.kind === 'file' ? this.#contents.get(entry.digest) : undefined };
  }

  /** Says that a file planned whole is still someone else's, so that previews show only these keys. */
  markOwned(place: string, owned: Change['owned']): void {
    const change = this.#planned.get(this.#locate(place));
    if (change) change.owned = owned;
  }

  /** The path with symlinks in its parent folders resolved. */
  #locate(place: string): string {
    const parent = path.dirname(place);
    if (parent === place) return place;
    if (!this.#realFolders.has(parent)) this.#realFolders.set(parent, this.#follow(parent));
    return path.join(this.#realFolders.get(parent)!, path.basename(place));
  }

  /** Resolves symlinks as they will be once the planned changes are made. */
  #follow(place: string): string {
    return followLinks(place, (located) => {
      if (!this.#isPlanned(located)) return linkTarget(located);
      const entry = this.#planned.get(located)?.after;
      return entry?.kind === 'link' ? entry.target : undefined;
    });
  }

  /** True when the path or a parent of it has a planned change, so the disk no longer shows what will be there. */
  #isPlanned(located: string): boolean {
    const parent = path.dirname(located);
    return this.#planned.has(located) || (parent !== located && this.#isPlanned(parent));
  }

  #inside(folder: string): string[] {
    const real = this.#locate(folder);
    const planned = [...this.#planned.keys()].filter((place) => path.dirname(place) === real);
    const names = [
      ...(this.#isPlanned(real) ? [] : fs.readdirSync(real)),
      ...planned.map((place) => path.basename(place)),
    ];
    return [...new Set(names)].sort().map((name) => path.join(folder, name));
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
    if (hasSameContent(before, after) && !modeDiffers) return;
    if (!before) this.folder(path.dirname(change.path));
    this.#planned.set(this.#locate(change.path), change);
    this.#changes.push(change);
    if (before?.kind === 'link' || after?.kind === 'link') this.#realFolders.clear();
  }
}
