// Pandoc's additions within a paragraph: citations, maths, notes and LaTeX commands.
import { decodeString } from 'micromark-util-decode-string';
import { DISPLAY, type TextRun } from '../blocks.ts';
import { maskLatex } from '../latex/masking.ts';
import { readLatex, type Reading } from '../latex/reader.ts';
import { createCitation, describeCitation } from '../locators.ts';
import type { Citation, Span } from '../manuscript.ts';
import { anyOf, matchAt } from '../patterns.ts';
import { DISPLAYED, HIDDEN } from '../pieces.ts';

/** Fills inline code in the visible text. */
export const CODE = '\u0003';

/** A piece of Markdown while it is read. */
export interface MarkdownSource extends Reading {
  source: string;
  /** The source with CommonMark's markup hidden. */
  visible: string;
  examples: string[];
}

const KEY = String.raw`(?<![\p{sc=Latin}\p{N}_\\/@.+]|[\p{L}\p{N}]-)@(?:\{(?<braced>[^{}\s]+)\}|(?<plain>[\p{L}\p{N}_]+(?:(?:://|[:.#$%&+?<>~/-])[\p{L}\p{N}_]+)*))`;
const KEYS = new RegExp(KEY, 'gu');
const BRACKETED = String.raw`\[(?:[^[\]]|\[[^[\]]*\]){0,2000}\]`;
const BRACED = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
const SYNTAX = anyOf(
  'gu',
  `(?<hidden>${HIDDEN}+|(?<=\\n)[ \\t>]+|\\{\\{<.*?>\\}\\}|\\{(?:[#.=]|\\w+=)[^{}\\n]*\\}|(?<=\\])\\[[\\w -]*\\])`,
  `(?<display>${DISPLAYED})|(?<code>${CODE}+)`,
  // By Pandoc's rule, "$5 and $10" is no maths.
  /(?<maths>\$(?!\s)(?:[^$\\]|\\[^]){1,1000}(?<!\s)\$(?!\d)|\\\(.{1,1000}?\\\))/,
  String.raw`(?<literal>\bhttps?://[^\s\]<>${HIDDEN}\p{sc=Han}，。]*[\w/=]|\\@ref\([^()]*\)|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<=\p{sc=Han})@[\w-]+(?:\.[a-z]+)+)`,
  String.raw`(?<latex>(?<![\w:])\\[a-zA-Z]{2,}\*?(?:\[[^\]]*\]|${BRACED})*|\\[a-zA-Z]+\*?(?:\[[^\]]*\])*(?:${BRACED})+)`,
  /(?<escape>\\[!-/:-@[-`{-~]|&#?\w{1,30};)/,
  /(?<tag><\/?[a-zA-Z][\w-]*(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'|[\w%]+))*\s*\/?>)/,
  String.raw`\[\^(?<call>[^\]\s]+)\]|\^(?<note>${BRACKETED})`,
  String.raw`(?<list>\[(?=[^[\]]*@)[^[\]]*\])`,
  KEY,
  // The tildes of 18~25岁，30~40岁 are ranges.
  /(?<raised>\^[^\s^[]+\^|(?<![~\d%])~[^\s~，、；。]+~(?!~))|(?<dash>(?<!-)-{2,3}(?!-))/,
);
const LOCATOR = / ?\[(?!\^)([^[\]@]*)\](?!\()/y;
/** Quarto and pandoc-crossref refer to figures, sections, theorems and call-outs with the same sign. */
const CROSS_REFERENCE = /^(?:fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau)[:-]/i;
const TAGS: Record<string, string> = {
  '<q>': '“',
  '</q>': '”',
  '<sup>': '^',
  '<sub>': '_',
  '</td>': ' | ',
  '</th>': ' | ',
};

function isCitationKey(page: MarkdownSource, key: string): boolean {
  // @storage/AB12/paper.pdf is a file in a source folder.
  const isFile = /^[^:]*\/.*\.[a-z]\w{0,4}$/i.test(key);
  return !isFile && !CROSS_REFERENCE.test(key) && !page.examples.includes(key);
}

function cleanNote(text: string): string {
  return decodeString(
    text
      .replaceAll(HIDDEN, '')
      .replaceAll(CODE, '')
      .replaceAll('\\ ', ' ')
      .replace(/[{}]|\n[ \t>]*/g, ' '),
  );
}

function addCitations(page: MarkdownSource, span: Span, cited: [Citation, string][], isNarrative: boolean): TextRun {
  const citations = cited.map(([citation]) => citation);
  page.citations.push(...citations);
  const text = `[${cited.map(([citation, prefix]) => describeCitation(citation, prefix)).join('; ')}]`;
  return { role: 'citation', text, ...span, citations, isNarrative };
}

/** "[see @a, p. 3; -@b]". Undefined if the brackets cite nothing. */
function readCitationList(page: MarkdownSource, span: Span): TextRun | undefined {
  const inner = page.visible.slice(span.start + 1, span.end - 1);
  const keys = [...inner.matchAll(KEYS)].filter(({ groups }) => isCitationKey(page, groups!.braced ?? groups!.plain!));
  let prefix = inner.slice(0, keys[0]?.index);
  const cited = keys.map(({ 0: whole, index, groups }, position): [Citation, string] => {
    const [suffix, ...rest] = inner.slice(index + whole.length, keys[position + 1]?.index).split(/[;；]/);
    const start = span.start + 1 + index;
    const note = position === keys.length - 1 ? [suffix, ...rest].join(';') : suffix!;
    const own = cleanNote(prefix).replace(/-$/, '');
    prefix = rest.join(';');
    return [
      createCitation(groups!.braced ?? groups!.plain!, { start, end: start + whole.length }, cleanNote(note)),
      own,
    ];
  });
  return cited.length > 0 ? addCitations(page, span, cited, false) : undefined;
}

/** Reads LaTeX that stands in Markdown, with its offsets moved to the page's. */
export function readRawLatex(page: MarkdownSource, { start, end }: Span): Reading['blocks'] {
  const { blocks, citations } = readLatex(maskLatex(page.source.slice(start, end)).masked);
  const runs = blocks.flatMap((block) => block.runs);
  for (const span of [...citations, ...runs]) {
    span.start += start;
    span.end += start;
  }
  page.citations.push(...citations);
  return blocks;
}

/** The runs of one match of `SYNTAX`. They may reach past it, or cover only its start. */
function readSyntax(page: MarkdownSource, groups: Record<string, string | undefined>, span: Span): TextRun[] {
  const source = page.source.slice(span.start, span.end);
  const one = (role: TextRun['role'], text: string): TextRun[] => [{ role, text, ...span }];
  const key = groups.braced ?? groups.plain;
  if (groups.display) return one('display', DISPLAY);
  if (groups.code) return one('literal', source.replace(/^`+|`+$/g, ''));
  if (groups.maths)
    return one(source.includes('`') ? 'literal' : 'maths', source.replace(/^(?:\$|\\\()|(?:\$|\\\))$/g, ''));
  if (groups.literal) return one('literal', source.replace('\\@ref', ''));
  if (groups.latex) return [...readRawLatex(page, span).flatMap(({ runs }) => runs), ...one('words', '')];
  if (groups.escape) return one('words', decodeString(source));
  if (groups.tag) return one('words', TAGS[source] ?? (/^<\/?(?:br|p|li|div)\b/.test(source) ? ' ' : ''));
  if (groups.raised) return one('words', (source.startsWith('^') ? '^' : '_') + source.slice(1, -1));
  if (groups.dash) return one('words', source.length === 2 ? '–' : '—');
  if (groups.call) return [{ role: 'note', text: '', ...span, label: groups.call }];
  if (groups.note) {
    const runs = readInline(page, { start: span.start + 2, end: span.end - 1 });
    page.blocks.push({ kind: 'paragraph', runs, group: -1 - span.start, note: span.start });
    return [{ role: 'note', text: '', ...span, label: span.start }];
  }
  if (groups.list)
    return [readCitationList(page, span) ?? { role: 'words', text: '[', start: span.start, end: span.start + 1 }];
  if (!key) return one('words', '');
  if (!isCitationKey(page, key)) return one('literal', source);
  const [after = '', locator = ''] = matchAt(LOCATOR, page.visible, span.end) ?? [];
  const cited = createCitation(key, span, cleanNote(locator));
  return [addCitations(page, { ...span, end: span.end + after.length }, [[cited, '']], true)];
}

export function readInline(page: MarkdownSource, { start, end }: Span): TextRun[] {
  const text = page.visible.slice(start, end);
  const runs: TextRun[] = [];
  for (let at = 0; at < text.length;) {
    const match = matchAt(SYNTAX, text, at);
    const wordsEnd = match?.index ?? text.length;
    if (wordsEnd > at)
      runs.push({ role: 'words', text: text.slice(at, wordsEnd), start: start + at, end: start + wordsEnd });
    if (!match) break;
    runs.push(...readSyntax(page, match.groups!, { start: start + wordsEnd, end: start + wordsEnd + match[0].length }));
    at = runs.at(-1)!.end - start;
  }
  return runs;
}
