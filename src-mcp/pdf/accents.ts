// TeX's older fonts draw an accent and its letter apart, and the accent can land anywhere in the line's text.
import type { Box, Correction, PageLayout } from './layout.ts';

const COMBINING: Record<string, string> = {
  '`': '\u0300',
  '´': '\u0301',
  ˆ: '\u0302',
  '^': '\u0302',
  '˜': '\u0303',
  '~': '\u0303',
  '¯': '\u0304',
  ˉ: '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
  '¸': '\u0327',
  '˛': '\u0328',
};
const ACCENT = new RegExp(`[${Object.keys(COMBINING).join('')}]`);
/** Accents, with the spaces and line breaks that PDFium put around them. */
const ACCENTS_IN_GAP = new RegExp(String.raw`(?<!\s)(?:\s*${ACCENT.source})+\s*`, 'g');
const DOTTED: Record<string, string> = { ı: 'i', ȷ: 'j' };
/** How far from its accent a letter is looked for, in characters. */
const REACH = 200;
/** As a share of the height of a line. */
const NARROWEST_SPACE = 0.12;

function isOn(accent: Box, letter: Box): boolean {
  const across = (accent.left + accent.right) / 2;
  const up = (accent.bottom + accent.top) / 2;
  const height = letter.top - letter.bottom;
  return (
    across > letter.left && across < letter.right && up > letter.bottom - height * 0.2 && up < letter.top + height * 0.4
  );
}

function findLetter(page: PageLayout, at: number): number | undefined {
  const accent = page.findInk(at);
  const own = page.findRoom(at);
  if (!accent || !own) return undefined;
  // These are also ordinary signs, as in code, and are then looked for only next to where they stand.
  const reach = /[`^~]/.test(page.text[at]!) && /\S\S\S/.test(page.text.slice(Math.max(0, at - 1), at + 2)) ? 1 : REACH;
  for (let distance = 1; distance <= reach; distance++) {
    for (const near of [at + distance, at - distance]) {
      const letter = /[\p{Lu}\p{Ll}]/u.test(page.text[near] ?? '') && page.findRoom(near);
      const isOnItsLine = letter && Math.abs(letter.bottom - own.bottom) < (letter.top - letter.bottom) * 0.45;
      if (isOnItsLine && isOn(accent, letter)) return near;
    }
  }
  return undefined;
}

/** What parts the characters on each side of a gap, once the accents in it are gone. */
function closeGap(page: PageLayout, start: number, end: number): string {
  const gap = page.text.slice(start, end);
  if (!/\s/.test(gap) || start === 0 || end === page.text.length) return '';
  const before = page.findRoom(start - 1);
  const after = page.findRoom(end);
  if (!before || !after) return gap.includes('\n') ? '\r\n' : ' ';
  const height = before.top - before.bottom;
  if (Math.abs(after.bottom - before.bottom) > height / 2 || after.left < before.left) return '\r\n';
  return after.left - before.right > height * NARROWEST_SPACE ? ' ' : '';
}

/** Puts each accent on the letter that it is drawn on. One that is on no letter stays. */
export function joinAccents(page: PageLayout): Correction[] {
  const { text } = page;
  if (!ACCENT.test(text)) return [];
  const corrections: Correction[] = [];
  const letters = new Map<number, string>();
  for (const { 0: gap, index: start } of text.matchAll(ACCENTS_IN_GAP)) {
    const rest = gap.replace(/\S/g, (accent, offset: number) => {
      const at = findLetter(page, start + offset);
      if (at === undefined) return accent;
      letters.set(at, (letters.get(at) ?? DOTTED[text[at]!] ?? text[at]!) + COMBINING[accent]!);
      return '';
    });
    const end = start + gap.length;
    if (rest !== gap) corrections.push({ start, end, text: rest.trim() ? rest : closeGap(page, start, end) });
  }
  for (const [start, letter] of letters) corrections.push({ start, end: start + 1, text: letter.normalize() });
  return corrections;
}
