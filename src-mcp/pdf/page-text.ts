// The text of one page, as a person would read it.
import { replaceLookAlikes } from '../text/look-alikes.ts';
import { decodeSymbol, isSymbolFont } from '../text/symbol-font.ts';
import { joinAccents } from './accents.ts';
import type { Correction, PageLayout } from './layout.ts';
import { dropLineNumbers } from './line-numbers.ts';

const ACCENTS: Record<string, string> = { '¨': '\u0308', '´': '\u0301' };

/** An accent that could not be placed by its position, as in turned text, still goes on a vowel right after it. */
function tidyText(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replaceAll('\ufffe', '-\n')
    .replace(/[^\P{Cc}\n\t]/gu, '\ufffd')
    .replace(/([¨´])([aeiouyı])/gi, (_, accent, letter) => (letter.replace('ı', 'i') + ACCENTS[accent]).normalize())
    .toWellFormed();
}

/** Word saves the Symbol font's characters in a PDF under their private codes. */
function decodeSymbols(page: PageLayout): Correction[] {
  return [...page.text.matchAll(/[\uf020-\uf0ff]/g)]
    .filter(({ index }) => isSymbolFont(page.findFont(index)))
    .map(({ 0: code, index }) => ({ start: index, end: index + 1, text: decodeSymbol(code.charCodeAt(0)) }));
}

const LIGATURES = ['ff', 'fi', 'fl', 'ffi', 'ffl'];

/** TeX's bitmap fonts name no characters, so their ligatures arrive as the codes 27 to 31. In maths those are Greek letters. */
export function decodeLigatures({ text }: Pick<PageLayout, 'text'>): Correction[] {
  return [...text.matchAll(/(?<=[A-Za-z][a-z])\p{Cc}|\p{Cc}(?=[a-z]{2})/gu)].flatMap(({ 0: code, index }) => {
    const letters = LIGATURES[code.charCodeAt(0) - 27];
    return letters ? [{ start: index, end: index + 1, text: letters }] : [];
  });
}

/** A character that a correction puts in stands where the first one that it replaces stood. */
function applyCorrections(page: PageLayout, corrections: Correction[]): PageLayout {
  if (corrections.length === 0) return page;
  let text = '';
  const origins: number[] = [];
  let at = 0;
  const last = { start: page.text.length, end: page.text.length, text: '' };
  for (const correction of [...corrections.toSorted((one, other) => one.start - other.start), last]) {
    text += page.text.slice(at, correction.start) + correction.text;
    while (at < correction.start) origins.push(at++);
    while (origins.length < text.length) origins.push(correction.start);
    at = Math.max(at, correction.end);
  }
  return {
    text,
    findInk: (offset) => page.findInk(origins[offset]!),
    findRoom: (offset) => page.findRoom(origins[offset]!),
    findFont: (offset) => page.findFont(origins[offset]!),
  };
}

/** The page without its line numbers, and with its accents and symbols mended. */
export function correctPage(given: PageLayout): PageLayout {
  let page = given;
  for (const correct of [dropLineNumbers, joinAccents, decodeSymbols, decodeLigatures])
    page = applyCorrections(page, correct(page));
  return page;
}

/** `earlierText` is the page as the first release read it, if that differs. Its quotes are still in ledgers. */
export function readPageText(given: PageLayout): { text: string; earlierText?: string } {
  const page = correctPage(given);
  const text = replaceLookAlikes(tidyText(page.text));
  return page === given ? { text } : { text, earlierText: tidyText(given.text) };
}
