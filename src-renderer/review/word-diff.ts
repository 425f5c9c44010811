import { diffArrays, diffLines, type ChangeObject } from 'diff';

export interface Piece {
  /** `far` is unchanged text away from any change. */
  kind: 'same' | 'far' | 'added' | 'removed';
  text: string;
}

const CONTEXT_LINES = 2;
/** Past this, a rewrite is shown whole: marking its few surviving words would freeze the window and help nobody. */
const EFFORT = { words: { maxEditLength: 1500 }, lines: { maxEditLength: 6000 } };
/** A passage that keeps less than this was written anew, and is easier to read whole than in shreds. */
const LEAST_KEPT = 0.4;
// Chinese has no spaces between words.
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

function kindOf({ added, removed }: ChangeObject<unknown>): Piece['kind'] {
  return added ? 'added' : removed ? 'removed' : 'same';
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function replaced(before: string, after: string): Piece[] {
  return [
    { kind: 'removed', text: before },
    { kind: 'added', text: after },
  ];
}

/** A run of changed words reads as one old phrase and one new, though the spaces between them match. */
function phrases(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  let before = '';
  let after = '';
  for (const piece of pieces) {
    if (piece.kind === 'same' && !(piece.text === ' ' && before && after)) {
      joined.push(...replaced(before, after), piece);
      [before, after] = ['', ''];
      continue;
    }
    if (piece.kind !== 'added') before += piece.text;
    if (piece.kind !== 'removed') after += piece.text;
  }
  return [...joined, ...replaced(before, after)];
}

function changedWords(before: string, after: string): Piece[] {
  const words = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment);
  const changes = diffArrays(words(before), words(after), EFFORT.words);
  if (!changes) {
    // A proofreader touches every line and adds none.
    const old = linesOf(before);
    const fresh = linesOf(after);
    const pairsUp = old.length > 1 && old.length === fresh.length;
    return pairsUp ? old.flatMap((line, at) => changedWords(line, fresh[at]!)) : replaced(before, after);
  }
  const pieces = phrases(changes.map((change) => ({ kind: kindOf(change), text: change.value.join('') })));
  const kept = pieces.reduce((sum, { kind, text }) => sum + (kind === 'same' ? text.length : 0), 0);
  return kept < LEAST_KEPT * Math.min(before.length, after.length) ? replaced(before, after) : pieces;
}

function unchanged(text: string, isFirst: boolean, isLast: boolean): Piece[] {
  const lines = linesOf(text);
  const from = isFirst ? 0 : CONTEXT_LINES;
  const to = lines.length - (isLast ? 0 : CONTEXT_LINES);
  if (to - from <= CONTEXT_LINES) return [{ kind: 'same', text }];
  return [
    { kind: 'same', text: lines.slice(0, from).join('') },
    { kind: 'far', text: lines.slice(from, to).join('') },
    { kind: 'same', text: lines.slice(to).join('') },
  ];
}

/** Compares lines first, so that a small edit to a long manuscript is quick. */
export function wordDiff(before: string, after: string): Piece[] {
  const blocks = diffLines(before, after, EFFORT.lines);
  const pieces = blocks?.flatMap((block, at): Piece[] => {
    const previous = blocks[at - 1];
    const next = blocks[at + 1];
    if (block.removed && next?.added) return changedWords(block.value, next.value);
    if (block.added && previous?.removed) return [];
    if (kindOf(block) === 'same') return unchanged(block.value, !previous, !next);
    return [{ kind: kindOf(block), text: block.value }];
  });
  return (pieces ?? replaced(before, after)).filter(({ text }) => text);
}
