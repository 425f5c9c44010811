// Where a passage stands on its page.
import { replaceLookAlikes } from '../text/look-alikes.ts';
import { lettersAndDigits } from '../text/plain.ts';
import type { Box, PageLayout } from './layout.ts';

/** A source's sentence, cut at its quote. `start` is near its offset in the page's text. */
export interface SoughtPassage {
  before: string;
  quote: string;
  after: string;
  start: number;
}

/** One box for each line. */
function listLineBoxes(page: PageLayout, offsets: number[]): Box[] {
  const lines: Box[] = [];
  for (const box of offsets.flatMap((at) => page.findRoom(at) ?? [])) {
    const line = lines.at(-1);
    const middle = (box.top + box.bottom) / 2;
    if (!line || middle > line.top || middle < line.bottom) lines.push({ ...box });
    else {
      line.left = Math.min(line.left, box.left);
      line.right = Math.max(line.right, box.right);
    }
  }
  return lines;
}

/** Compares letters and digits only, since the passage has lost its line breaks and hyphens. Empty if it is not there. */
export function findHighlights(page: PageLayout, passage: SoughtPassage): Record<'sentence' | 'quote', Box[]> {
  let letters = '';
  const offsets: number[] = [];
  for (const { 0: character, index } of page.text.matchAll(/\S/gu)) {
    letters += lettersAndDigits(replaceLookAlikes(character));
    while (offsets.length < letters.length) offsets.push(index);
  }
  const spell = (text: string): string => Array.from(text, lettersAndDigits).join('');
  const before = spell(passage.before);
  const quote = spell(passage.quote);
  const sentence = before + quote + spell(passage.after);
  const places: number[] = [];
  for (let at = sentence ? letters.indexOf(sentence) : -1; at >= 0; at = letters.indexOf(sentence, at + 1))
    places.push(at);
  const distance = (at: number): number => Math.abs(offsets[at]! - passage.start);
  const [found] = places.sort((one, other) => distance(one) - distance(other));
  const listBoxes = (from: number, length: number): Box[] =>
    found === undefined ? [] : listLineBoxes(page, offsets.slice(found + from, found + from + length));
  return { sentence: listBoxes(0, sentence.length), quote: listBoxes(before.length, quote.length) };
}
