// Every side effect of the write engine, and the observations it decides from.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { sha256 } from '../digest.ts';
import { errnoOf } from '../errors.ts';
import { fileFault } from '../file-faults.ts';
import { retryWhileInUse } from '../open-files.ts';
import { ignoreUnsupported, syncFolder } from '../sync-folder.ts';
import { changeFault } from './faults.ts';

/** What is at a path; null is nothing. */
export const Entry = z
  .discriminatedUnion('kind', [
    z.object({ kind: z.literal('file'), digest: z.string(), mode: z.int() }),
    z.object({ kind: z.literal('link'), target: z.string() }),
    z.object({ kind: z.literal('folder'), mode: z.int().optional() }),
  ])
  .nullable();
export type Entry = z.infer<typeof Entry>;

export interface Observation {
  entry: Entry;
  bytes?: Buffer;
}

const MAX_LINK_HOPS = 40;

export function statusOf(place: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(place, { throwIfNoEntry: false });
  } catch (error) {
    if (errnoOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Looks at the path itself, not at what a link there points to. */
export function observe(place: string): Observation {
  const status = statusOf(place);
  if (!status) return { entry: null };
  if (status.isSymbolicLink()) return { entry: { kind: 'link', target: fs.readlinkSync(place) } };
  if (status.isDirectory()) return { entry: { kind: 'folder', mode: status.mode & 0o7777 } };
  if (!status.isFile()) throw fileFault('not-a-file', place);
  const bytes = fs.readFileSync(place);
  return { entry: { kind: 'file', digest: sha256(bytes), mode: status.mode & 0o777 }, bytes };
}

/** Modes are left out: a sync tool or Windows may report them differently from how they were written. */
export function hasSameContent(one: Entry, other: Entry): boolean {
  if (one?.kind === 'file' && other?.kind === 'file') return one.digest === other.digest;
  if (one?.kind === 'link' && other?.kind === 'link') return one.target === other.target;
  return one?.kind === other?.kind;
}

export function linkTarget(place: string): string | undefined {
  return statusOf(place)?.isSymbolicLink() ? fs.readlinkSync(place) : undefined;
}

/** The real path, also of a file that does not exist yet or that a dangling link points to. */
export function followLinks(place: string, targetOf = linkTarget, hops = 0): string {
  const parent = path.dirname(place);
  if (parent === place) return place;
  const folder = followLinks(parent, targetOf, hops);
  const name = path.basename(place);
  // path.join would scan the whole path again at every level, which is the hottest loop of a status or a preview.
  const isPlain = name !== '.' && name !== '..' && path.dirname(folder) !== folder;
  const real = isPlain ? folder + path.sep + name : path.join(folder, name);
  const target = targetOf(real);
  if (target === undefined) return real;
  if (hops >= MAX_LINK_HOPS) throw fileFault('not-a-file', place);
  return followLinks(path.resolve(path.dirname(real), target), targetOf, hops + 1);
}

/** Keeps a BOM, so that writing the text back gives the same bytes. */
export function decodeUtf8(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw fileFault('not-utf8', name);
  }
}

/** Dot-prefixed, because hosts would load a staged sibling as a plugin or a version. */
export function locateStaged(place: string): string {
  return path.join(path.dirname(place), `.qiongli-${sha256(path.basename(place)).slice(0, 12)}.tmp`);
}

/** A second name for a file while it is being rewritten. */
function locateHeld(place: string): string {
  return locateStaged(place).replace(/tmp$/, 'held');
}

/** Unless a change is about the mode, the file keeps the one it has now, which the user may have set since. */
export function chooseMode(before: Entry, wanted: number, current: number | undefined): number {
  return before?.kind === 'file' && before.mode === wanted ? (current ?? wanted) : wanted;
}

function stageFile(place: string, bytes: Buffer, mode: number): void {
  const staged = locateStaged(place);
  fs.writeFileSync(staged, bytes, { mode: 0o600, flag: 'wx', flush: true });
  const previous = statusOf(place);
  ignoreUnsupported(() => fs.chmodSync(staged, mode));
  // Support staff may run as root, and co-authors may share a group: the file stays its owner's.
  if (previous && (previous.uid !== process.getuid?.() || previous.gid !== process.getgid?.())) {
    ignoreUnsupported(() => fs.chownSync(staged, previous.uid, previous.gid));
  }
}

export function isWritable(place: string): boolean {
  try {
    fs.accessSync(place, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Under an access list the group's bits are a ceiling, not a grant. Without the list the group gets what all others do. */
function narrowGroupBits(mode: number): number {
  return mode & (0o707 | (mode << 3));
}

function refuseIfChanged(place: string, before: Entry): void {
  if (!hasSameContent(observe(place).entry, before)) throw changeFault('plan-stale', place);
}

/** The program that has the file open may save it meanwhile. */
function retryUnlessChanged(place: string, before: Entry, step: () => void): void {
  retryWhileInUse(step, () => statusOf(place) && refuseIfChanged(place, before));
}

/** Gives the held file the content that is at `place`, and puts it back there. */
function restoreHeldFile(place: string, mode: number | undefined): void {
  const held = locateHeld(place);
  if (mode !== undefined) ignoreUnsupported(() => fs.chmodSync(held, mode));
  // Repeats if another program writes to `place` meanwhile.
  for (let bytes = fs.readFileSync(place), written: Buffer | undefined; !written?.equals(bytes);) {
    // Not the flag "w", with which Windows drops a file's alternate streams and refuses a hidden one.
    fs.truncateSync(held);
    fs.writeFileSync(held, bytes, { flag: 'r+', flush: true });
    written = bytes;
    bytes = fs.readFileSync(place);
  }
  fs.renameSync(held, place);
}

/**
 * Access lists, tags and other attributes, and hard links belong to the file itself, and Node cannot copy them. So the
 * same file is rewritten under a hidden name, while a private stand-in with the new content is at `place`.
 */
function rewriteFile(place: string, before: Entry, bytes: Buffer, newMode: number | undefined): void {
  stageFile(place, bytes, (statusOf(place)!.mode & 0o100) | 0o600);
  refuseIfChanged(place, before);
  try {
    fs.linkSync(place, locateHeld(place));
  } catch {
    // Memory sticks and many network drives have no hard links. There the name is vacant for an instant.
    retryUnlessChanged(place, before, () => fs.renameSync(place, locateHeld(place)));
  }
  retryUnlessChanged(place, before, () => fs.renameSync(locateStaged(place), place));
  syncFolder(path.dirname(place));
  retryWhileInUse(() => restoreHeldFile(place, newMode));
}

/** Clears away what a step left if it was cut short, so that `place` holds one side of it and is its own file again. */
export function settleStep(place: string, before: Entry, after: Entry): void {
  const staged = locateStaged(place);
  const held = locateHeld(place);
  const names = statusOf(held)?.nlink;
  if (names && statusOf(staged)) {
    // The stand-in never took its place, so the held file is untouched.
    if (statusOf(place)) fs.unlinkSync(held);
    else fs.renameSync(held, place);
  } else if (names) {
    const standIn = observe(place);
    const { entry, bytes } = observe(held);
    const isAsLeft = [before, after].some((side) => hasSameContent(side, entry));
    const isHalfWritten = standIn.bytes?.subarray(0, bytes!.length).equals(bytes!);
    const side = [before, after].find((one) => hasSameContent(one, standIn.entry));
    const changesMode = before?.kind === 'file' && after?.kind === 'file' && before.mode !== after.mode;
    // Someone may have edited the held file since, by another of its names.
    if (standIn.bytes && (names === 1 || isAsLeft || isHalfWritten)) {
      restoreHeldFile(place, changesMode && side?.kind === 'file' ? side.mode : undefined);
    } else fs.unlinkSync(held);
  }
  if (statusOf(staged)) fs.unlinkSync(staged);
}

function makeFolder(place: string, mode: number | undefined): void {
  fs.mkdirSync(place, { mode });
  if (mode !== undefined) ignoreUnsupported(() => fs.chmodSync(place, mode));
}

function writeFile(place: string, before: Entry, wantedMode: number, bytes: Buffer): void {
  const current = statusOf(place);
  const mode = chooseMode(before, wantedMode, current && current.mode & 0o777);
  const isSameMode = mode === (current && current.mode & 0o777);
  if (current?.isFile() && isWritable(place)) return rewriteFile(place, before, bytes, isSameMode ? undefined : mode);
  stageFile(place, bytes, current?.isFile() ? narrowGroupBits(mode) : mode);
  refuseIfChanged(place, before);
  retryUnlessChanged(place, before, () => fs.renameSync(locateStaged(place), place));
}

/**
 * One step from `before` to `after`, in which `place` always holds one or the other. A folder that is not empty stays.
 * The check for another program's write comes just before the rename, to narrow the window in which it would be lost.
 */
export function replace(place: string, before: Entry, after: Entry, bytes?: Buffer): void {
  settleStep(place, before, after);
  if (after?.kind === 'file') writeFile(place, before, after.mode, bytes!);
  else {
    if (after?.kind === 'link') fs.symlinkSync(after.target, locateStaged(place));
    refuseIfChanged(place, before);
    if (after?.kind === 'link') fs.renameSync(locateStaged(place), place);
    else if (after?.kind === 'folder') makeFolder(place, after.mode);
    else if (before?.kind !== 'folder') retryUnlessChanged(place, before, () => fs.unlinkSync(place));
    else if (fs.readdirSync(place).length === 0) fs.rmdirSync(place);
  }
  syncFolder(path.dirname(place));
}
