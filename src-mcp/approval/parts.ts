// A file's changes, sentence by sentence, and the text that results when only some of them are taken.
import { diffArrays } from 'diff';
import type { Part, Wording } from '../contract/revision.ts';
import type { Span } from '../text/manuscript.ts';
import { listStems, measureOverlap } from '../text/word-overlap.ts';

/** The search for the shortest diff takes time by the square of its length. */
const MAX_EDITS = 3000;
/** How many old sentences ahead a new one looks for the one that it replaces, and how alike they must be. */
const LOOK_AHEAD = 8;
const LEAST_OVERLAP = 0.3;

/** One sentence in the place of one other replaces it, however little they share. */
function listUnlike(removed: Wording[], added: Wording[]): Part[] {
  if (removed.length === 1 && added.length === 1 && removed[0]!.kind === added[0]!.kind)
    return [{ before: removed[0], after: added[0], isChange: true }];
  return [
    ...removed.map((before) => ({ before, isChange: true })),
    ...added.map((after) => ({ after, isChange: true })),
  ];
}

function pairWordings(removed: Wording[], added: Wording[]): Part[] {
  const oldStems = removed.map(({ prose }) => listStems(prose));
  const parts: Part[] = [];
  let oldFrom = 0;
  let newFrom = 0;
  for (const [at, after] of added.entries()) {
    if (oldFrom === removed.length) break;
    const stems = listStems(after.prose);
    const overlaps = oldStems.slice(oldFrom, oldFrom + LOOK_AHEAD).map((old) => measureOverlap(old, stems));
    const best = Math.max(...overlaps);
    if (best < LEAST_OVERLAP) continue;
    const match = oldFrom + overlaps.indexOf(best);
    parts.push(...listUnlike(removed.slice(oldFrom, match), added.slice(newFrom, at)));
    parts.push({ before: removed[match], after, isChange: after.source !== removed[match]!.source });
    oldFrom = match + 1;
    newFrom = at + 1;
  }
  return [...parts, ...listUnlike(removed.slice(oldFrom), added.slice(newFrom))];
}

/** Both lists begin with their file's leading white space. */
export function listParts([oldLeading, ...old]: Wording[], [newLeading, ...fresh]: Wording[]): Part[] {
  const listSources = (wordings: Wording[]): string[] => wordings.map(({ source }) => source);
  const runs = old.length > 0 && diffArrays(listSources(old), listSources(fresh), { maxEditLength: MAX_EDITS });
  const stretches: Part[][] = [[{ before: oldLeading, after: newLeading, isChange: false }]];
  let removed: Wording[] = [];
  let added: Wording[] = [];
  for (const run of runs || []) {
    if (run.removed) removed = removed.concat(old.splice(0, run.count));
    else if (run.added) added = added.concat(fresh.splice(0, run.count));
    else {
      const same = fresh.splice(0, run.count);
      stretches.push(pairWordings(removed, added));
      stretches.push(old.splice(0, run.count).map((before, at) => ({ before, after: same[at], isChange: false })));
      removed = [];
      added = [];
    }
  }
  const parts = [...stretches.flat(), ...pairWordings(removed.concat(old), added.concat(fresh))];
  // Other white space between two unchanged sentences, such as a new paragraph, is a change of its own.
  return parts.map((part, at) =>
    part.isChange || parts[at + 1]?.isChange ? part : { ...part, isChange: part.before!.space !== part.after!.space },
  );
}

/** What the file would have in this place. */
export function findWritten({ before, after, isLeftOut, edited }: Part): Wording | undefined {
  return isLeftOut ? before : (edited ?? after);
}

function countLineBreaks(space: string): number {
  return space.split('\n').length - 1;
}

/** The white space after `parts[from]`, when the next part that is written is `parts[to]`. */
function chooseSpace(parts: Part[], from: number, to: number, lineEnd: string): string {
  const { before, after } = parts[from]!;
  const changes = parts.slice(from, to + 1).filter(({ isChange }) => isChange);
  if (after && changes.every((one) => !one.isLeftOut && (one.after || !one.edited))) return after.space;
  if (before && changes.every(({ isLeftOut }) => isLeftOut)) return before.space;
  const skipped = parts.slice(from + 1, to).flatMap((one) => one.after?.space ?? []);
  const spaces = [(after ?? before)!.space, ...skipped];
  if (from === 0) return spaces[0]!;
  if (to === parts.length) return spaces.at(-1)!;
  // A paragraph that loses its last sentence still ends.
  const widest = spaces.reduce((one, other) => (countLineBreaks(other) > countLineBreaks(one) ? other : one));
  return widest || (/[。！？]\P{L}*$/u.test(findWritten(parts[from]!)!.source) ? '' : lineEnd);
}

export function findLineEnd(parts: Part[]): string {
  return parts.some(({ before, after }) => (before ?? after)!.space.includes('\r\n')) ? '\r\n' : '\n';
}

/** With every change taken this is the draft, and with none the original. `starts` is by the index of a part. */
export function joinParts(parts: Part[]): { text: string; starts: Map<number, number> } {
  const written = [...parts.keys()].filter((at) => findWritten(parts[at]!));
  const lineEnd = findLineEnd(parts);
  const starts = new Map<number, number>();
  let text = '';
  for (const [place, at] of written.entries()) {
    starts.set(at, text.length);
    text += findWritten(parts[at]!)!.source + chooseSpace(parts, at, written[place + 1] ?? parts.length, lineEnd);
  }
  return { text, starts };
}

/** Where the researcher's own wordings stand in the joined text. */
export function listEditedSpans(parts: Part[]): Span[] {
  return [...joinParts(parts).starts].flatMap(([at, start]) => {
    const { edited, isLeftOut } = parts[at]!;
    return edited && !isLeftOut ? { start, end: start + edited.source.length } : [];
  });
}
