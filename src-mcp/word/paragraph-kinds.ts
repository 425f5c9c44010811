// What a paragraph is, by its style. A style's id depends on Word's language, but its name does not.
import { findChild, readValue, visitElements, type XmlElement } from './xml.ts';

/** `apparatus` is code, a list of references or a table of contents. */
export type ParagraphKind = 'paragraph' | 'heading' | 'caption' | 'quotation' | 'apparatus';

export interface ParagraphStyles {
  findKind(paragraph: XmlElement): ParagraphKind;
  /** The id of the style for headings of this level, if the file has it. */
  findHeading(level: number): string | undefined;
}

const KINDS: [name: RegExp, kind: ParagraphKind][] = [
  [/bibliography|^toc \d|^table of figures|source code|preformatted/, 'apparatus'],
  [/^heading \d|^(sub)?title$/, 'heading'],
  [/caption$/, 'caption'],
  [/quot(e|ations?)$|^block text$/, 'quotation'],
];

/** Level 9 is body text. */
function isInOutline(element: XmlElement): boolean {
  return Number(readValue(element, 'w:pPr', 'w:outlineLvl')) < 9;
}

export function isListItem(paragraph: XmlElement): boolean {
  return findChild(paragraph, 'w:pPr', 'w:numPr') !== undefined;
}

export function readParagraphStyles(stylesXml = '<none/>'): ParagraphStyles {
  const kinds = new Map<string | undefined, ParagraphKind | undefined>();
  const ids = new Map<string, string>();
  visitElements(stylesXml, ['w:style'], (style) => {
    const id = style.attributes['w:styleId'] ?? '';
    const name = readValue(style, 'w:name')?.toLowerCase() ?? '';
    ids.set(name, id);
    kinds.set(id, KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? (isInOutline(style) ? 'heading' : undefined));
  });
  return {
    findKind: (paragraph) =>
      kinds.get(readValue(paragraph, 'w:pPr', 'w:pStyle')) ?? (isInOutline(paragraph) ? 'heading' : 'paragraph'),
    findHeading: (level) => ids.get(`heading ${level}`),
  };
}
