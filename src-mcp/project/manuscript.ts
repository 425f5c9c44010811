// The citations and quotations in Markdown and LaTeX.
import { formatOf } from './formats.ts';

export interface Citation {
  key: string;
  offset: number;
}

const NOT_LATEX_PROSE =
  /\\begin\{(verbatim\*?|Verbatim|lstlisting|minted|comment|Sinput|Soutput)\}.*?\\end\{\1\}|\\(?:verb\*?|lstinline)([^\w\s{[])[^\n]*?\2|^<<[^\n]*>>=.*?^@|(?<=(?<!\\)(?:\\\\)*)%[^\n]*/gms;
const NOT_MARKDOWN_PROSE = new RegExp(
  [
    /^[ \t>]*(?<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ \t>]*\k<fence>|(?!.))/,
    /(?<![`\\])(?<ticks>`+)(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)\k<ticks>(?!`)/,
    /<!--.*?-->|<(?<tag>pre|code|script|style)\b.*?<\/\k<tag>>|<\/?[a-z][^<>\n]*>/,
    /(?<=\])\([^()\n]*\)|\bhttps?:\/\/[^\s\]]+|\{[#.][^{}\n]*\}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gms',
);
const FRONT_MATTER = /^---\n.*?\n(?:---|\.\.\.)(?=\n|$)/s;

const LATEX_CITATION =
  /\\([a-zA-Z]*[cC]ite[a-zA-Z]*|[a-z]+cquote)\*?((?:\s*(?:\[[^\]]{0,300}\]|\([^)]{0,300}\)|<[^>]{0,300}>))*\s*\{[^{}]*\}(?:(?:\[[^\]]{0,300}\])*\{[^{}]*\})*)/g;
const NOT_A_CITATION = /style|^cite(text|form|index|name?font|dash|left|right|mid|punct|reset)|font|^(Declare|At|new)/;
const PANDOC_CITATION =
  /(?<![\p{L}\p{N}_\\/@.+]|[\p{L}\p{N}]-)@(?:\{([^{}\s]+)\}|([\p{L}\p{N}_]+(?:[:.#$%&+?<>~/-][\p{L}\p{N}_]+)*))/gu;
/** Quarto and pandoc-crossref refer to figures and sections with the same sign. */
const CROSS_REFERENCE = /^(fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr)[:-]/i;

const QUOTATION = new RegExp(
  [
    /“([^“”]+)”|「([^「」]+)」|«([^«»]+)»|``((?:[^`']|'(?!'))+)''/,
    /(?<![A-Za-z\d\\=])"(?=\S)([^"]+)"|(?<![A-Za-z\d])‘((?:[^‘’]|’(?=\p{L}))+)’/u,
    /\\(?:enquote|textquote|blockquote)\*?(?:\[[^\]]*\])*\{((?:[^{}]|\{[^{}]*\})+)\}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const BLOCK_QUOTATION = /^(?: {0,3}>.*\n?)+|\\begin\{(quote|quotation|displayquote)\}([^]*?)\\end\{\1\}/gm;
/** Fewer words than this in quotation marks are a term or a label, not a quotation. */
const QUOTATION_WORDS = 5;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** An indented block is code, unless it continues a list item or a footnote. */
function withoutIndentedCode(text: string): string {
  let isInList = false;
  return text.replace(/(?:^[ \t]*\S.*\n?)+/gm, (block) => {
    if (/^( {4}|\t)/.test(block)) return isInList ? block : blank(block);
    isInList = /^\s*([-*+:]|\d+[.)]|\[\^.+\]:)\s/m.test(block) || (isInList && block.startsWith(' '));
    return block;
  });
}

/** Code, comments and addresses become spaces, so offsets still hold. */
function prose(path: string, text: string): string {
  if (formatOf(path) === 'latex') return text.replace(NOT_LATEX_PROSE, blank);
  return withoutIndentedCode(text.replace(NOT_MARKDOWN_PROSE, blank));
}

function latexCitations(text: string): Citation[] {
  return [...text.matchAll(LATEX_CITATION)].flatMap(({ 0: whole, 1: command, 2: rest, index }) => {
    if (NOT_A_CITATION.test(command!)) return [];
    const groups = [...rest!.replace(/\[[^\]]*\]/g, blank).matchAll(/\{([^{}]*)\}/g)];
    // \cites takes several lists of keys, and \volcite names the volume first.
    const lists = /volcite/i.test(command!)
      ? groups.slice(1, 2)
      : command!.endsWith('cites')
        ? groups
        : groups.slice(0, 1);
    return lists.flatMap((list) =>
      [...list[1]!.matchAll(/[^,\s]+/g)]
        .filter(([key]) => key !== '*' && !/[#\\]/.test(key))
        .map((key) => ({ key: key[0], offset: index + whole.length - rest!.length + list.index + 1 + key.index })),
    );
  });
}

function pandocCitations(text: string): Citation[] {
  return [...text.matchAll(PANDOC_CITATION)].flatMap(({ 1: braced, 2: plain, index }) => {
    // Outside brackets, @name/… is a file in a source folder.
    const isPath = plain?.includes('/') && text[index - 1] !== '[';
    return isPath || CROSS_REFERENCE.test(plain ?? '') ? [] : [{ key: (braced ?? plain)!, offset: index }];
  });
}

/** Markdown may hold both kinds, since Pandoc passes LaTeX through. */
export function citationsIn(path: string, text: string): Citation[] {
  const visible = prose(path, text);
  const pandoc = formatOf(path) === 'latex' ? [] : pandocCitations(visible);
  return [...latexCitations(visible), ...pandoc].sort((one, other) => one.offset - other.offset);
}

/** What the text presents as somebody's exact words, without the citations and emphasis inside it. */
export function quotationsIn(path: string, text: string): string[] {
  const blocks: string[] = [];
  const running = prose(path, text.replace(FRONT_MATTER, blank)).replace(
    BLOCK_QUOTATION,
    (block, _, inner?: string) => {
      const body = inner ?? block.replace(/^[ >]+/gm, '').replace(/\n(—|--).*\s*$/, '');
      // A block that has its own quotation marks is quoting only what is inside them.
      if (/^\s*["“]/.test(body)) return body;
      blocks.push(body);
      return '';
    },
  );
  const inline = running
    .split(/\n\s*\n/)
    .flatMap((paragraph) => [...paragraph.matchAll(QUOTATION)].map((match) => match.slice(1).join('')));
  return [...inline, ...blocks]
    .map((quotation) =>
      quotation
        .replace(LATEX_CITATION, '')
        .replace(/ ?\[[^[\]@]*@[^[\]]*\]|\*+(?=\S)|(?<=\S)\*+|\\(?:emph|text[a-z]{2})\b|\\(?=[%&$_#])|[{}]/g, '')
        .replace(/[\s~]+/g, ' ')
        .trim(),
    )
    .filter(
      (quotation) =>
        (quotation.match(/\p{sc=Han}{1,2}|[\p{L}\p{N}][^\s\p{sc=Han}]*/gu) ?? []).length >= QUOTATION_WORDS,
    );
}
