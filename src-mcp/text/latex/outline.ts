// The shape of a LaTeX file: where it can be cut, and which files it loads. Light enough for the sidecar itself.
import type { ParseProblem } from '../manuscript.ts';
import { anyOf } from '../patterns.ts';
import { HIDDEN, overwriteSpans, PIECE_LENGTH, type Macro, type NamedFile, type Outline } from '../pieces.ts';
import { maskLatex } from './masking.ts';

export interface LatexOutline extends Outline {
  macros: [string, Macro][];
  bibliographies: NamedFile[];
  packages: string[];
  carried: Map<string, string>;
}

/** Stands among the open environments for the part before \begin{document}. */
export const PREAMBLE = 'preamble';
export const TABLE =
  /^(?:tabular[xy*]?|longtable\*?|x?tabu|longtabu|(?:long|tall)?tblr|supertabular|xltabular|NiceTabular)$/;
export const FLOAT = /^(?:sideways|wrap|SC)?(?:table|figure)\*?$/;
export const QUOTATION = /^(?:quote|quotation|quoting|displayc?quote)$/;

const SIGN = anyOf(
  'g',
  /\\(?<edge>begin|end)\s*\{(?<environment>[^{}\\]+)\}/,
  /\\(?<loader>input|include|subfile|SweaveInput|(?:sub)?import\*?\{(?<folder>[^{}]*)\}|(?:no)?bibliography|add(?:bibresource|globalbib|sectionbib)|usepackage)\s*(?:\[[^\]]*\]\s*)?\{(?<names>[^{}]+)\}/,
  /\\input +(?<bare>[\w./-]+)/,
  /\\[^\n]|[{}]|(?<blank>\n[ \t]*\n)|\n|\. |。/,
);

/** Each opening brace and \begin with the place of its partner, and those that have none. */
function pairSigns(signs: RegExpExecArray[]): { ends: Map<number, number>; problems: ParseProblem[] } {
  const ends = new Map<number, number>();
  const problems: ParseProblem[] = [];
  const braces: number[] = [];
  const environments: ParseProblem[] = [];
  for (const { 0: sign, index: start, groups } of signs) {
    const { edge, environment: name } = groups!;
    if (sign === '{') braces.push(start);
    else if (sign === '}' && braces.length > 0) ends.set(braces.pop()!, start);
    else if (sign === '}') problems.push({ cause: 'unpaired', start, name: sign });
    else if (!edge || name === 'document') continue;
    else if (edge === 'begin') environments.push({ cause: 'environment', start, name: `\\begin{${name}}` });
    else {
      const depth = environments.findLastIndex((one) => one.name === `\\begin{${name}}`);
      const [opening, ...unclosed] = depth < 0 ? [] : environments.splice(depth);
      if (opening) ends.set(opening.start, start);
      problems.push(...(opening ? unclosed : [{ cause: 'environment' as const, start, name: sign }]));
    }
  }
  const unpaired = braces.map((start): ParseProblem => ({ cause: 'unpaired', start, name: '{' }));
  return { ends, problems: [...problems, ...unpaired, ...environments].sort((one, other) => one.start - other.start) };
}

/** `outer` holds the environments in which another file includes this one. */
export function outlineLatex(text: string, outer: string[] = []): LatexOutline {
  const { masked, children, problems: unclosed, ...found } = maskLatex(text);
  const signs = [...masked.matchAll(SIGN)];
  const { ends, problems } = pairSigns(signs);
  const strayBraces = problems
    .filter(({ cause }) => cause === 'unpaired')
    .map(({ start }) => ({ start, text: HIDDEN }));
  const outline: LatexOutline = {
    ...found,
    masked: overwriteSpans(masked, strayBraces),
    pieces: [],
    includes: children.map((child) => ({ ...child, open: [] })),
    bibliographies: [],
    packages: [],
    problems: [...unclosed, ...problems],
  };
  const bodyStart = signs.find(({ groups }) => groups!.environment === 'document')?.index;
  let open = (bodyStart === undefined ? outer : [PREAMBLE]).map((name) => ({ name, end: bodyStart ?? Infinity }));
  const listOpen = (): string[] => open.map(({ name }) => name);
  let piece = { start: 0, open: listOpen() };
  let wholeUntil = 0;

  function noteFiles({ loader = 'input', folder = '', names, bare }: Record<string, string>, start: number): void {
    const list = (names ?? bare!).replaceAll(HIDDEN, '').replaceAll('"', '').trim();
    const each = list.split(',').map((name) => name.trim());
    if (loader === 'usepackage') outline.packages.push(...each);
    else if (loader.includes('bib'))
      outline.bibliographies.push(...each.filter(Boolean).map((name) => ({ name, start })));
    else outline.includes.push({ name: folder.replace(/[^/]$/, '$&/') + list, start, open: listOpen() });
  }

  for (const { 0: sign, index: start, groups } of signs) {
    const { environment, names, bare, blank } = groups!;
    const end = ends.get(start);
    if (open.at(-1) && open.at(-1)!.end <= start) open = open.filter((one) => one.end > start);
    if (end && environment) open.push({ name: environment, end });
    const isKeptWhole = !environment || [TABLE, FLOAT, QUOTATION].some((kind) => kind.test(environment));
    if (end && isKeptWhole && end - start < PIECE_LENGTH) wholeUntil = Math.max(wholeUntil, end);
    if (names ?? bare) noteFiles(groups!, start);
    const isLong = start - piece.start > PIECE_LENGTH * (sign === '\n' ? 1 : 2) && /^[\n.。]/.test(sign);
    if (start < wholeUntil || !(blank || isLong)) continue;
    outline.pieces.push({ ...piece, end: start + sign.length });
    piece = { start: start + sign.length, open: listOpen() };
  }
  outline.pieces.push({ ...piece, end: text.length });
  outline.includes.sort((one, other) => one.start - other.start);
  return outline;
}

/** The macros that a piece uses, directly or through others. */
export function selectMacros(text: string, macros: Map<string, Macro>): [string, Macro][] {
  const used = new Map<string, Macro>();
  const texts = macros.size > 0 ? [text] : [];
  for (const one of texts) {
    for (const [, name = ''] of one.matchAll(/\\([a-zA-Z]+)/g)) {
      const macro = macros.get(name);
      if (!macro || used.has(name)) continue;
      used.set(name, macro);
      texts.push(`${macro.body} ${macro.fallback}`);
    }
  }
  return [...used];
}
