// The citations and quotations in Markdown and LaTeX.
import { findFormat } from './formats.ts';

export interface Citation {
  key: string;
  offset: number;
}

function anyOf(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}

const NOT_LATEX_PROSE = anyOf(
  'gms',
  /\\begin\{(?<kind>verbatim\*?|Verbatim|lstlisting|minted|comment|Sinput|Soutput)\}.*?\\end\{\k<kind>\}/,
  /\\(?:verb\*?|lstinline)(?<mark>[^\w\s{[])[^\n]*?\k<mark>|^<<[^\n]*>>=.*?^@/,
  // A % in an address starts no comment.
  /\\(?:url|href|lstinline|mintinline\{\w+\})\{(?:[^{}\n]|\{[^{}\n]*\})*\}/,
  /\\iffalse\b(?<!\\let\\\w+\s*\\iffalse).*?\\(?:else|fi)\b|%(?<=(?<!\\)(?:\\\\)*%)[^\n]*/,
);
const NOT_MARKDOWN_PROSE = anyOf(
  'gms',
  /^[ \t>]*(?<fence>`{3,}|~{3,})[^`~\n]*\n.*?^[ \t>]*\k<fence>/,
  /(?<![`\\])(?<ticks>`+)(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)\k<ticks>(?!`)/,
  /<!--.*?-->|<(?<tag>pre|code|script|style)\b.*?<\/\k<tag>>/,
  /<[a-z][\w-]*(?:\s+[\w:-]+=(?:"[^"\n]*"|'[^'\n]*'))+\s*\/?>/,
  /(?<=\])\([^()\n]*\)|(?<!@\{?)\bhttps?:\/\/[^\s\]]+|\{[#.][^{}\n]*\}/,
);
const FRONT_MATTER = /^---\n.*?\n(?:---|\.\.\.)(?=\n|$)/s;

const LATEX_CITATION = /\\(?<!(?:command|\\let|def)\*?\\)([a-zA-Z]*[cC]ite[a-zA-Z]*|[a-z]+cquote|bibentry)\*?/g;
/** A list of keys, with the notes before it. A blank line ends a command. */
const KEY_LIST =
  /(?:[ \t]*(?:\n[ \t]*)?(?:\[(?:[^\]{}]|\{(?:[^{}]|\{[^{}]*\})*\}){0,500}\]|\([^)]{0,300}\)|<[^>]{0,300}>))*[ \t]*(?:\n[ \t]*)?\{([^{}]*)\}/y;
const NOT_A_CITATION =
  /style|font|color|todo|need|^cite(text|form|index|dash|left|right|mid|punct|reset|setup|option)|^(Declare|At|new)/;
const PANDOC_CITATION =
  /(?<![\p{L}\p{N}_\\/@.+]|[\p{L}\p{N}]-)@(?:\{([^{}\s]+)\}|([\p{L}\p{N}_]+(?:(?::\/\/|[:.#$%&+?<>~/-])[\p{L}\p{N}_]+)*))/gu;
/** Quarto and pandoc-crossref refer to figures and sections with the same sign. */
const CROSS_REFERENCE = /^(fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr)[:-]/i;

const QUOTATION = anyOf(
  'gu',
  // A quotation that goes on in the next paragraph is not closed in this one.
  /“((?:[^“”]|“[^“”]*”)+)(?:”|$)|„([^„“”]+)[“”]|「([^「」]+)」|『([^『』]+)』|«([^«»]+)»|<q>([^<]+)<\/q>/,
  /``((?:[^`'"]|`(?!`)|'(?!'(?!'))|(?<=\\)")+)(?:''|")|(?<![A-Za-z\d\\=])"(?=\S)([^"]+)"/,
  /(?<![A-Za-z\d\\'’)}$])['‘`](?=\p{L})((?:[^'‘’`]|(?<=[A-Za-z])['’](?=[a-z]))+)(?<!\s)['’](?![A-Za-z])/u,
  /\\(?:say|epigraph|(?:en|text|block)quote|(?:text|block)cquote\*?(?:\[[^\]]*\])*\{[^{}]*\})\*?(?:\[[^\]]*\])*\{((?:[^{}]|\{[^{}]*\})+)\}/,
);
const BLOCK_QUOTATION = anyOf(
  'gm',
  /^(?:[ \t]*>.*\n?)+/,
  /(?:\\begin\{(?:quote|quotation|quoting|displayquote)\}|<blockquote>)([^]*?)(?:\\end\{\w*quot\w+\}|<\/blockquote>)/,
);
/** Fewer words than this in quotation marks are a term or a label, not a quotation. */
const QUOTATION_WORDS = 5;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** An indented block is code, unless it continues a list item or a footnote. */
function withoutIndentedCode(text: string): string {
  let isInList = false;
  return text.replace(/(?:^[ \t]*\S.*\n?)+/gm, (block) => {
    if (/^( {4}|\t)/.test(block)) return isInList ? block : blank(block);
    isInList =
      /^\s*([-*+:]|\(?(\d+|[a-z#]|[ivx]+)[.)]|\[\^.+\]:)\s/m.test(block) || (isInList && block.startsWith(' '));
    return block;
  });
}

/** Code, comments and addresses become spaces, so offsets still hold. */
export function prose(path: string, text: string): string {
  if (findFormat(path) === 'latex') return text.replace(NOT_LATEX_PROSE, blank);
  return withoutIndentedCode(text.replace(NOT_MARKDOWN_PROSE, blank));
}

function latexCitations(text: string): Citation[] {
  return [...text.matchAll(LATEX_CITATION)].flatMap(({ 0: whole, 1: command = '', index }) => {
    if (NOT_A_CITATION.test(command)) return [];
    const lists: { keys: string; start: number }[] = [];
    KEY_LIST.lastIndex = index + whole.length;
    for (let list; (list = KEY_LIST.exec(text));)
      lists.push({ keys: list[1]!, start: KEY_LIST.lastIndex - 1 - list[1]!.length });
    // \cites takes several lists of keys. \volcite names a volume first, and \foreigntextcquote a language.
    const first = /volcite|^(foreign|hyphen)/i.test(command) ? 1 : 0;
    return lists
      .slice(first, /(?<!vol)cites$/i.test(command) ? undefined : first + 1)
      .filter(({ keys }) => !/[#\\]/.test(keys))
      .flatMap(({ keys, start }) =>
        [...keys.matchAll(/[^,\s*]+/g)].map(({ 0: key, index: at }) => ({ key, offset: start + at })),
      );
  });
}

function pandocCitations(text: string): Citation[] {
  // Linguists number their examples with (@label).
  const examples = new Set([...text.matchAll(/^\(@([\w-]+)\) /gm)].map(([, label]) => label));
  return [...text.matchAll(PANDOC_CITATION)].flatMap(({ 1: braced, 2: plain, index }) => {
    // Outside brackets, @name/… is a file in a source folder.
    const isPath = plain?.includes('/') && !/\[[^\]]*$/.test(text.slice(Math.max(0, index - 200), index));
    const isOther = isPath || CROSS_REFERENCE.test(plain ?? '') || examples.has(plain);
    return isOther ? [] : [{ key: (braced ?? plain)!, offset: index }];
  });
}

/** Markdown may hold both kinds, since Pandoc passes LaTeX through. */
export function citationsIn(path: string, text: string): Citation[] {
  const visible = prose(path, text);
  const pandoc = findFormat(path) === 'latex' ? [] : pandocCitations(visible);
  return [...latexCitations(visible), ...pandoc].sort((one, other) => one.offset - other.offset);
}

/** What the text presents as somebody's exact words, without the citations and emphasis inside it. */
export function quotationsIn(path: string, text: string): string[] {
  const blocks: string[] = [];
  const running = prose(path, text.replace(FRONT_MATTER, blank)).replace(BLOCK_QUOTATION, (block, inner?: string) => {
    const body = inner ?? block.replace(/^[ >]+/gm, '').replace(/\n(—|--).*\s*$/, '');
    // A block that has its own quotation marks is quoting only what is inside them, and a call-out nothing.
    if (/^\s*(["“]|``|\[!)/.test(body)) return body;
    blocks.push(body);
    return '';
  });
  const inline = running
    .split(/\n\s*\n/)
    .flatMap((paragraph) => [...paragraph.matchAll(QUOTATION)].map((match) => match.slice(1).join('')));
  return [...inline, ...blocks]
    .map((quotation) =>
      quotation
        .replace(/[ ~]?\\[a-z]*cite[a-z]*\*?(?:\[[^\]]*\])*\{[^{}]*\}/gi, '')
        .replace(/ ?\[[^[\]@]*@[^[\]]*\]|\*+(?=\S)|(?<=\S)\*+|\\(?:emph|text[a-z]{2})\b|\\(?=[%&$_#])|[{}]/g, '')
        .replace(/[\s~]+/g, ' ')
        .trim(),
    )
    .filter(
      (quotation) =>
        (quotation.match(/\p{sc=Han}{1,2}|[\p{L}\p{N}][^\s\p{sc=Han}]*/gu) ?? []).length >= QUOTATION_WORDS,
    );
}
