// Characters whose meaning depends on their font.
import { decodeSymbol, isSymbolFont } from '../text/symbol-font.ts';
import type { RunFormat } from './styles.ts';

/** The ticks, boxes and arrows that tables and forms use. Word's AutoCorrect makes the arrows. */
const PICTURES: Record<string, Record<number, string>> = {
  wingdings: {
    0x20: ' ',
    0x4a: '☺',
    0x4c: '☹',
    0x6c: '●',
    0x6e: '■',
    0x6f: '□',
    0x71: '❑',
    0x9f: '•',
    0xa1: '○',
    0xa7: '▪',
    0xa8: '☐',
    0xab: '★',
    0xdf: '←',
    0xe0: '→',
    0xe1: '↑',
    0xe2: '↓',
    0xe7: '←',
    0xe8: '→',
    0xe9: '↑',
    0xea: '↓',
    0xfb: '✗',
    0xfc: '✓',
    0xfd: '☒',
    0xfe: '☑',
  },
  'wingdings 2': { 0x20: ' ', 0x4f: '✗', 0x50: '✓', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0xa3: '☐' },
};

/** What the character of this code shows in this font. An unknown picture is U+FFFD, and never the letter behind it. */
export function decodeInFont(code: number, font = ''): string {
  const isPrivate = code >> 8 === 0xf0;
  if (!(code >= 0x20 && code <= 0xffff)) return '\ufffd';
  if (code > 0xff && !isPrivate) return String.fromCharCode(code);
  if (/^(wingdings|webdings|mt extra)/i.test(font)) return PICTURES[font.toLowerCase()]?.[code & 0xff] ?? '\ufffd';
  return isPrivate || isSymbolFont(font) ? decodeSymbol(code) : String.fromCharCode(code);
}

/** One character for each of `text`. */
export function decodeRunText(text: string, { asciiFont, otherFont }: RunFormat): string {
  const hasSymbolFont = /symbol|dings|mt extra/i.test(`${asciiFont} ${otherFont}`);
  return text.replace(hasSymbolFont ? /[!-~\u00a1-\u00ff\uf020-\uf0ff]/g : /[\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0);
    return decodeInFont(code, code < 0x80 ? asciiFont : (otherFont ?? asciiFont));
  });
}
