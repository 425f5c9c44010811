// The diff of a file that is not only Qiongli's: every character that changes, and no other text, which may be secret.
import { diffArrays, diffWordsWithSpace } from 'diff';

interface Hunk {
  /** The first line's number before the change, and after it. */
  starts: [number, number];
  removed: string[];
  added: string[];
}

const WORDS = /[\p{L}\p{N}_]+|[^]/gu;

function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/^\uFEFF|\r?\n$/g, '').split(/\r?\n/);
}

/** Where as many lines go as come, each pair is a hunk of its own. */
function findHunks(before: string, after: string): Hunk[] {
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let oldLine = 1;
  let newLine = 1;
  for (const { value, added, removed } of diffArrays(splitLines(before), splitLines(after))) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) hunks.push((open = { starts: [oldLine, newLine], removed: [], added: [] }));
      open[added ? 'added' : 'removed'] = value;
    }
    if (!added) oldLine += value.length;
    if (!removed) newLine += value.length;
  }
  return hunks.flatMap(({ starts, removed, added }): Hunk[] =>
    removed.length === added.length
      ? removed.map((line, at) => ({ starts: [starts[0] + at, starts[1] + at], removed: [line], added: [added[at]!] }))
      : [{ starts, removed, added }],
  );
}

function elide(unchanged: string): string {
  return /[\p{L}\p{N}]/u.test(unchanged) ? unchanged.replace(/[^\n]+/g, '…') : unchanged;
}

function countEqual(one: string[], other: string[]): number {
  const differing = one.findIndex((word, at) => word !== other[at]);
  return differing < 0 ? one.length : differing;
}

/** Replaces the text that both sides keep with an ellipsis. */
function elideUnchanged({ starts, removed, added }: Hunk): Hunk {
  const old = removed.join('\n').match(WORDS) ?? [];
  const fresh = added.join('\n').match(WORDS) ?? [];
  // The ends are cut first, so that a single insertion stays in one piece.
  const head = countEqual(old, fresh);
  const tail = countEqual(old.slice(head).reverse(), fresh.slice(head).reverse());
  const middle = (words: string[]): string => words.slice(head, words.length - tail).join('');
  const parts = diffWordsWithSpace(middle(old), middle(fresh));
  const renderSide = (without: 'added' | 'removed'): string[] =>
    [
      elide(old.slice(0, head).join('')),
      ...parts.map((part) => (part[without] ? '' : part.added || part.removed ? part.value : elide(part.value))),
      elide(old.slice(old.length - tail).join('')),
    ]
      .join('')
      .split('\n');
  return { starts, removed: renderSide('added'), added: renderSide('removed') };
}

/** Unified diff lines with no context. `ours` is Qiongli's keys written out alone: those lines may be shown whole. */
export function diffSharedFile(before: string, after: string, ours: string): string[] {
  const normalise = (line: string): string => line.trim().replace(/,$/, '');
  const ourLines = new Set(splitLines(ours).map(normalise));
  return findHunks(before, after).flatMap((hunk) => {
    const mayHoldOthers = hunk.added.length > 0 && hunk.removed.some((line) => !ourLines.has(normalise(line)));
    const { starts, removed, added } = mayHoldOthers ? elideUnchanged(hunk) : hunk;
    return [
      `@@ -${starts[0]},${removed.length} +${starts[1]},${added.length} @@`,
      ...removed.map((line) => `-${line}`),
      ...added.map((line) => `+${line}`),
    ];
  });
}
