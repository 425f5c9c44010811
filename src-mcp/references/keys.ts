// Citation keys in the style that a bibliography already has.
import { lettersAndDigits } from '../text/plain.ts';
import type { Reference } from './reference.ts';

type Keyable = Pick<Reference, 'author' | 'year' | 'title'>;
type KeyStyle = (work: Keyable) => string;

const SMALL_WORDS = /^(a|an|the|on|of|in|for|to|and|with|from|at|by|is|are|do|does)$/;
const SAMPLED_ENTRIES = 50;

function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function toAscii(text = ''): string {
  return lettersAndDigits(text).replace(/[^a-z\d]/g, '');
}

/** The plainest first, which wins a tie. Orders name the author, the year, and one or three words of the title. */
function listStyles(): KeyStyle[] {
  return ['ay', 'ayw', 'awy', 'aty', 'as'].flatMap((order) =>
    ['', '_', ':', '-'].flatMap((separator) =>
      ['', 'a', 'w', 'aw'].map((capitals) => ({ author, year = '', title }: Keyable) => {
        const name = toAscii(author) || 'ref';
        const words = title
          .split(/\s+/)
          .map((word) => toAscii(word))
          .filter((word) => word && !SMALL_WORDS.test(word))
          .map((word) => (capitals.includes('w') ? capitalise(word) : word));
        const parts: Record<string, string | undefined> = {
          a: capitals.includes('a') ? capitalise(name) : name,
          y: year,
          s: year.slice(2),
          w: words[0],
          t: words.slice(0, 3).join(''),
        };
        return Array.from(order, (part) => parts[part])
          .filter(Boolean)
          .join(separator);
      }),
    ),
  );
}

/** The style that gives most of these entries their keys. */
export function inferKeyStyle(references: Reference[]): KeyStyle {
  const sample = references.slice(-SAMPLED_ENTRIES);
  return listStyles()
    .map((style) => ({ style, fits: sample.filter((one) => one.key === style(one)).length }))
    .reduce((best, next) => (next.fits > best.fits ? next : best)).style;
}
