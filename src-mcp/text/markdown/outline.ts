// The shape of a Markdown file: where it can be cut, and which files it includes. Light enough for the sidecar itself.
import type { Span } from '../manuscript.ts';
import { matchAt } from '../patterns.ts';
import { DISPLAYED, HIDDEN, overwriteSpans, PIECE_LENGTH, type Outline } from '../pieces.ts';

export interface MarkdownOutline extends Outline {
  frontMatter?: Span;
  /** Linguists number their examples with (@label), which then is no citation. */
  examples: string[];
}

/** The paragraph that names a table, before or after it. */
export const TABLE_CAPTION =
  /(?:[Tt]able)?: +|[*_]{0,2}(?:Table|表) ?[A-Z]?\d+(?:[.-]\d+)*(?:[.:：]|[*_]{1,2}|\s(?=[\p{Lu}\p{sc=Han}]))/uy;

const FRONT_MATTER = /^\s*---[ \t]*\n(?=[^\n])(?=[^]*?^[\w-]+:)[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/my;
const LINE = /.*\n?/y;
const FENCE = /^([ \t>]*(?:[-*+] +|\d+[.)] +)?)(`{3,}(?=[^`]*$)|~{3,})/;
const OPENING = /(`+).*?\1|<!--|(?<!\\)\$\$|<(?:pre|script|style)\b|^\\begin\{[^{}]+\}/g;
const INCLUDE = /^\{\{< *include +"?([^">]+?)"? *>\}\}|^```+ *\{r.*\bchild *= *["']([^"']+)/;
/** Pandoc's lists that CommonMark lacks: (a), iv., #., (@label) and definitions. */
const FANCY_MARKER = /^ {0,3}(?:\((?:[a-z]|[ivx]+|\d+|@([\w-]*))\)|(?:[a-z#]|[ivx]+)\)|(?:[a-oq-z#]|[ivx]+)\.) /;

function findClosing(opening: string): string {
  if (opening.startsWith('\\')) return opening.replace('begin', 'end');
  return { '<!--': '-->', $$: '$$' }[opening] ?? `</${opening.slice(1)}>`;
}

/** Pandoc's syntax that CommonMark would misread is rewritten, at the same length, to syntax that it knows. */
export function outlineMarkdown(text: string): MarkdownOutline {
  const bodyStart = matchAt(FRONT_MATTER, text, 0)?.[0].length ?? 0;
  const outline: Omit<MarkdownOutline, 'masked'> = { pieces: [], includes: [], problems: [], examples: [] };
  if (bodyStart > 0) outline.frontMatter = { start: 0, end: bodyStart };
  const changes: { start: number; text: string }[] = [];
  /** Searches that have failed once, and so would fail again. */
  const absent = new Set<string>();
  let pieceStart = bodyStart;
  let wholeUntil = 0;

  /** Returns where the fenced code ends. As in Pandoc, a fence that is never closed hides nothing. */
  function maskFence(line: string, start: number, indent: string, fence: string): number {
    const pattern = new RegExp(`^[ \\t>]*${fence}${fence[0]}*[ \\t]*$`, 'gm');
    const closing = absent.has(fence) ? null : matchAt(pattern, text, start + line.length);
    if (!closing) absent.add(fence);
    if (!closing && fence.startsWith('`')) outline.problems.push({ cause: 'unpaired', start, name: fence });
    const end = closing ? closing.index + closing[0].length : start + line.trimEnd().length;
    // A rule ends the paragraph before it, as the fence did.
    changes.push({ start: start + indent.length, text: '***'.padEnd(end - start - indent.length) });
    return end;
  }

  /** Returns where the last comment, equation or script that opens in the line ends, if there is one. */
  function maskOpenings(line: string, lineStart: number): number {
    let end = lineStart;
    for (const { 0: opening, 1: ticks, index } of line.matchAll(OPENING)) {
      const start = lineStart + index;
      if (ticks || start < end) continue;
      const closing = findClosing(opening);
      const last = absent.has(closing) ? -1 : text.indexOf(closing, start + opening.length);
      const isMaths = opening === '$$';
      if (last < 0) absent.add(closing);
      if (last < 0 && opening === '<!--') {
        outline.problems.push({ cause: 'unpaired', start, name: opening });
        changes.push({ start, text: HIDDEN.repeat(opening.length) });
      }
      if (last < 0 || (isMaths && /\n[ \t]*\n/.test(text.slice(start, last)))) continue;
      end = last + closing.length;
      if (opening.startsWith('\\')) wholeUntil = Math.min(end, start + PIECE_LENGTH);
      else changes.push({ start, text: (isMaths ? DISPLAYED : HIDDEN).padEnd(end - start, HIDDEN) });
    }
    return end;
  }

  let isAfterBlank = true;
  let isAfterCaption = false;
  for (let at = bodyStart; at < text.length;) {
    const line = matchAt(LINE, text, at)![0] || text[at]!;
    const start = at;
    if (isAfterBlank && line.trim()) {
      const isCaption = !!matchAt(TABLE_CAPTION, line, 0);
      const mayCut = /^\S/.test(line) && !isCaption && !isAfterCaption;
      if (mayCut && start > pieceStart && start >= wholeUntil)
        outline.pieces.push({ start: pieceStart, end: (pieceStart = start), open: [] });
      isAfterCaption = isCaption;
    }
    if (start - pieceStart > PIECE_LENGTH)
      outline.pieces.push({ start: pieceStart, end: (pieceStart = start), open: [] });
    isAfterBlank = line.trim() === '';
    const name = INCLUDE.exec(line)?.findLast(Boolean);
    if (name) outline.includes.push({ name, start, open: [] });
    const [, indent = '', fence] = FENCE.exec(line) ?? [];
    const [marker, example] = fence ? [] : (FANCY_MARKER.exec(line) ?? []);
    if (example) outline.examples.push(example);
    if (marker) changes.push({ start, text: '- '.padEnd(marker.length, HIDDEN) });
    // The rule under a simple table's head would end the paragraph.
    if (/^ *-{2,}(?: +-{2,})+\s*$/.test(line)) changes.push({ start: start + line.indexOf('-'), text: '=' });
    if (/^ *:::/.test(line)) changes.push({ start, text: ' '.repeat(line.trimEnd().length) });
    const end = fence ? maskFence(line, start, indent, fence) : /^ *:::/.test(line) ? start : maskOpenings(line, start);
    at = Math.max(end, start + line.length);
    // What is left of the line in which a comment or a fence ends is no blank line.
    if (end >= start + line.length && text[at] === '\n') at++;
  }
  outline.pieces.push({ start: pieceStart, end: text.length, open: [] });
  return { ...outline, masked: overwriteSpans(text, changes) };
}
