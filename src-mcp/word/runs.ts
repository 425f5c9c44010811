// What one run of a paragraph shows.
import type { WordPiece } from './pieces.ts';
import type { RunFormat } from './styles.ts';
import { decodeInFont, decodeRunText } from './symbols.ts';
import type { XmlElement } from './xml.ts';

const MARKS = new Map([
  ['w:tab', '\t'],
  ['w:ptab', '\t'],
  ['w:br', '\n'],
  ['w:cr', '\n'],
]);
/** In half-points. Converters from PDF move ordinary text by less. */
const SMALLEST_SCRIPT_MOVE = 4;

/** A note's mark, as in Markdown, for a `w:footnote`, a `w:endnote` or a reference to one. */
export function writeNoteMark({ name, attributes }: XmlElement): string | undefined {
  const kind = /^w:(foot|end)note(?:Reference)?$/.exec(name)?.[1];
  return kind && `[^${kind === 'end' ? 'e' : ''}${attributes['w:id']}]`;
}

export function findLevel({ alignment, position = 0 }: RunFormat): Pick<WordPiece, 'level' | 'isOnlyMoved'> {
  if (alignment === 'superscript') return { level: 'raised' };
  if (alignment === 'subscript') return { level: 'lowered' };
  if (!(Math.abs(position) >= SMALLEST_SCRIPT_MOVE)) return {};
  return { level: position > 0 ? 'raised' : 'lowered', isOnlyMoved: true };
}

/** The piece that a child of a run shows, if it is text, a symbol or a mark. */
export function readRunChild(child: XmlElement, run: XmlElement, format: RunFormat): WordPiece | undefined {
  const { name, attributes } = child;
  if (name === 'w:t' || name === 'm:t') {
    const text = decodeRunText(child.text, format);
    const earlier = /[\uf020-\uf0ff]/.test(child.text) && !/[!-\u00ff]/.test(child.text) ? child.text : undefined;
    return { text, source: run, earlier, ...findLevel(format) };
  }
  if (name === 'w:sym') {
    const text = decodeInFont(Number.parseInt(attributes['w:char'] ?? '', 16), attributes['w:font']);
    return { text, source: run, earlier: '−±≤≥×μ'.includes(text) ? text : '\ufffd', ...findLevel(format) };
  }
  if (name === 'w:noBreakHyphen') return { text: '-', source: run, ...findLevel(format) };
  const text = MARKS.get(name) ?? writeNoteMark(child);
  return text ? { text, source: run } : undefined;
}

/** Two kinds of field keep no result, because Word draws them from the instruction: a symbol, and a phonetic guide. */
export function readFieldInstruction(instruction: string): string {
  const [, code, font] = /^\s*SYMBOL\s+(\w+)(?:.*\\f\s*"([^"]+)")?/i.exec(instruction) ?? [];
  if (code) return decodeInFont(Number(code), font);
  return /^\s*EQ\b.*\\o.*\\s\\up.*\)[,;]([^()]*)\)\s*$/i.exec(instruction)?.[1] ?? '';
}
