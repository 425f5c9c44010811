// Whether a passage that a run has read bears out a reference or a quotation.
import { isDistinctive, type Reference } from '../references/reference.ts';
import type { Span } from '../text/manuscript.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { createQuoteFinder } from '../text/quotes.ts';

/** A passage, or one record of it. `letters` rules most passages out before any slower comparison. */
interface Shown {
  text: string;
  letters: string;
  finder?: ReturnType<typeof createQuoteFinder>;
}

const NEXT_RECORD = /^(?=@\w+\{|TY {1,2}- |PMID- )/m;
/** Where a quotation may depart from its source: an ellipsis, or the writer's words in brackets. */
const OMISSION = /\[[^[\]]*\]\p{Ll}*|(?:\. ?){3,}|…+|\\l?dots\b/u;

export function prepareShown(readTexts: string[]): Shown[] {
  return readTexts
    .flatMap((text) => text.split(NEXT_RECORD))
    .map((text) => ({ text, letters: lettersAndDigits(text) }));
}

/** Those in which `wanted` stands, however it is broken or accented, with no `edge` character beside it. */
function filterByWholeWord(shown: Shown[], wanted: string, edge: string): Shown[] {
  const spelled = Array.from(wanted).join(String.raw`[^\p{L}\p{N}]*`);
  const whole = new RegExp(`(?<!${edge})${spelled}(?!${edge})`, 'u');
  return shown.filter(
    ({ text, letters }) =>
      letters.includes(wanted) && whole.test(text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()),
  );
}

/** "Li" is also in "application". */
export function filterByName(shown: Shown[], name: string): Shown[] {
  return filterByWholeWord(shown, lettersAndDigits(name), '[a-z]');
}

/** One DOI can be the start of another. */
export function filterByDoi(shown: Shown[], doi: string): Shown[] {
  return filterByWholeWord(shown, lettersAndDigits(doi), '\\d');
}

/** A real title under an invented author or DOI is the commonest false reference, so one text must show all three. */
export function wasRead(shown: Shown[], { title, author, doi }: Reference): boolean {
  const letters = lettersAndDigits(title);
  if (!letters || !(author || doi || isDistinctive(letters))) return false;
  const titled = shown.filter((one) => one.letters.includes(letters));
  const named = author ? filterByName(titled, author) : titled;
  return (doi ? filterByDoi(named, doi) : named).length > 0;
}

/** The stretches of a quotation that must stand in its source. A writer may change the closing punctuation. */
export function splitQuotation(quotation: string): string[] {
  return quotation
    .split(OMISSION)
    .map((piece) => piece.replace(/^[\s.,;:，。]+|[\s.,;:!?，。；：！？]+$/g, ''))
    .filter(Boolean);
}

/** Where the pieces stand, in order. A writer may change the case of each one's first letter. */
export function findPieces(find: ReturnType<typeof createQuoteFinder>, pieces: string[]): Span | undefined {
  let found: Span | undefined;
  for (const piece of pieces) {
    const [next] = [piece[0]!.toLowerCase(), piece[0]!.toUpperCase()]
      .flatMap((first) => find(first + piece.slice(1), found?.end) ?? [])
      .sort((one, other) => one.end - other.end);
    if (!next) return undefined;
    found = { start: found?.start ?? next.start, end: next.end };
  }
  return found;
}

/** The pieces must be in one passage. */
export function wasQuoted(shown: Shown[], quotation: string): boolean {
  const pieces = splitQuotation(quotation);
  const letters = pieces.map(lettersAndDigits);
  return shown.some(
    (one) =>
      letters.every((piece) => one.letters.includes(piece)) &&
      findPieces((one.finder ??= createQuoteFinder(one.text)), pieces),
  );
}
