// What TeX reads by other rules than its usual ones, and so no LaTeX grammar can: definitions, code and comments.
import type { ParseProblem } from '../manuscript.ts';
import { matchAt } from '../patterns.ts';
import { DISPLAYED, HIDDEN, overwriteSpans, type Macro } from '../pieces.ts';

export interface MaskedLatex {
  masked: string;
  macros: [string, Macro][];
  /** Files that the document carries in `filecontents`, by name. */
  carried: Map<string, string>;
  /** The documents that knitr chunks include. */
  children: { name: string; start: number }[];
  problems: ParseProblem[];
}

const TOKEN = /\\(?:[a-zA-Z]+|[^])|%|^[ \t]*<<.*>>=|^@[ \t]*$/gm;
/** A comment takes its line end with it, unless a blank line or a chunk follows. */
const COMMENT = /%.*(?:\n(?![ \t]*(?:\n|<<))[ \t]*)?/y;
const CHUNK_END = /^[ \t]*@(?:[ \t%].*)?$|\n(?=[ \t]*<<.*>>=)/gm;
const CODE_ENVIRONMENT =
  /\s*\{((?:[BL]?[vV]erbatim|lstlisting|minted|alltt|comment|filecontents|S(?:input|output|code|chunk)|Code(?:Input|Output|Chunk)?|thebibliography)\*?)\}(?:\[[^\]\n]*\])?(?:\{([^{}\n]*)\})?/y;
const DELIMITED_CODE = /(\*?(?:\[[^\]\n]*\])?)([^\w\s{[])(.*?)\2/y;
const CODE_ARGUMENT = /((?:\[[^\]\n]*\])?(?:(?<=mintinline)\{\w+\})?\{)((?:[^{}\n]|\{[^{}\n]*\})*)\}/y;
const NEW_COMMAND = /\*?\s*\{?\s*\\([a-zA-Z@]+|.)\s*\}?(?:\s*\[(\d)\])?(?:\s*\[([^\]]*)\])?(?:\s|%.*\n)*/y;
const DEF = /\s*\\([a-zA-Z@]+|.)\s*([^{}\n]{0,80})/y;
const LET = /\s*\\([a-zA-Z@]+)\s*=?\s*(\\[a-zA-Z@]+|\\?.)/y;
const NEXT_ARGUMENT = /(?:\s|%.*\n|\*|\[[^\]]{0,200}\])*(?=\{)/y;
const CONDITIONAL = /%.*|\\(?:(if(?!thenelse|f\b|toggle|bool|def[a-z]|str)[a-zA-Z@]*)|(else|fi)(?![a-zA-Z])|[^])/g;
const LONGEST_DEFINITION = 20_000;
/** Characters with a meaning in TeX are moved here while they stand in code. */
const SHELTER = 0xe100;

function shelter(code: string, signs: RegExp): string {
  return code.replace(signs, (sign) => String.fromCharCode(SHELTER + sign.charCodeAt(0)));
}

export function unshelter(code: string): string {
  return code.replace(/[\ue100-\ue17f]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - SHELTER));
}

/** Just past the group or the single command at `start`. */
function findArgumentEnd(text: string, start: number): number | undefined {
  const command = matchAt(/\\[a-zA-Z]+/y, text, start)?.[0];
  if (text[start] !== '{') return command ? start + command.length : undefined;
  let depth = 0;
  for (const { 0: sign, index } of text.slice(start, start + LONGEST_DEFINITION).matchAll(/\\[^]|%.*|[{}]/g)) {
    if (sign === '{') depth++;
    if (sign === '}' && --depth === 0) return start + index + 1;
  }
  return undefined;
}

function findConditionalEnd(text: string, start: number): number | undefined {
  let depth = 0;
  for (let at = start, match; (match = matchAt(CONDITIONAL, text, at));) {
    at = match.index + match[0].length;
    if (match[1]) depth++;
    else if (match[2] && depth === 0) return at;
    else if (match[2] === 'fi') depth--;
  }
  return undefined;
}

/** One that is built of TeX's internals would expand to nonsense, and is left alone unless it cites. */
function createMacro(name: string, macro: Macro & { body: string }, isPlain = true): [string, Macro][] {
  const body = macro.body.replace(/^\{([^]*)\}$/, '$1');
  if (isPlain && !/\\[a-z]*@[a-z]|\\(?:if|csname|expandafter|[egx]?def\b|catcode)/i.test(body))
    return [[name, { ...macro, body }]];
  return /cite/i.test(body) ? [[name, { parameters: 0, body: null }]] : [];
}

type MacroDefinition = { end: number; macros: [string, Macro][] } | undefined;

function readCommandDefinition(command: string, text: string, at: number): MacroDefinition {
  const isDef = command.endsWith('def');
  const head = matchAt(isDef ? DEF : NEW_COMMAND, text, at);
  let start = at + (head?.[0].length ?? 0);
  let end = head && findArgumentEnd(text, start);
  if (!head || !end) return undefined;
  const [, name = '', parameters = '', fallback] = head;
  if (command.endsWith('DocumentCommand')) {
    const kinds = text.slice(start + 1, end - 1).replaceAll(' ', '');
    start = end + (matchAt(NEXT_ARGUMENT, text, end)?.[0].length ?? 0);
    end = findArgumentEnd(text, start) ?? end;
    const [whole, optional, required = ''] = /^(?:O\{([^{}]*)\})?(m*)$/.exec(kinds) ?? [];
    const count = required.length + (optional === undefined ? 0 : 1);
    const macro = { parameters: count, fallback: optional, body: text.slice(start, end) };
    return { end, macros: createMacro(name, macro, whole !== undefined) };
  }
  const count = isDef ? parameters.split('#').length - 1 : Number(parameters);
  const macro = { parameters: count, fallback, body: text.slice(start, end) };
  return { end, macros: createMacro(name, macro, !isDef || /^(?:#\d)*\s*$/.test(parameters)) };
}

function readDefinition(command: string, text: string, at: number): MacroDefinition {
  if (
    /^(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|[egx]?def|(?:New|Renew|Declare)DocumentCommand)$/.test(
      command,
    )
  )
    return readCommandDefinition(command, text, at);
  if (command === 'let') {
    const [whole, name = '', body = ''] = matchAt(LET, text, at) ?? [];
    return whole ? { end: at + whole.length, macros: createMacro(name, { parameters: 0, body }) } : undefined;
  }
  if (!/^(?:re)?newenvironment$/.test(command)) return undefined;
  let end: number | undefined = at;
  for (let count = 0; count < 3 && end; count++)
    end = findArgumentEnd(text, end + (matchAt(NEXT_ARGUMENT, text, end)?.[0].length ?? 0));
  return end ? { end, macros: [] } : undefined;
}

export function maskLatex(text: string): MaskedLatex {
  const found: Omit<MaskedLatex, 'masked'> = { macros: [], carried: new Map(), children: [], problems: [] };
  const changes: { start: number; text: string }[] = [];
  function replace(start: number, replacement: string): number {
    changes.push({ start, text: replacement });
    return start + replacement.length;
  }
  function fill(start: number, end: number, first = HIDDEN): number {
    return replace(start, first.padEnd(end - start, HIDDEN));
  }

  function maskChunk(header: string, start: number): number {
    const name = /\bchild\s*=\s*["']([^"']+)/.exec(header)?.[1];
    if (name) found.children.push({ name, start });
    const last = matchAt(CHUNK_END, text, start + header.length);
    if (!last) found.problems.push({ cause: 'unpaired', start, name: header.trim() });
    return fill(start, last ? last.index + last[0].length : start + header.length, DISPLAYED);
  }

  function maskEnvironment(start: number, at: number): number {
    const [head, name, file] = matchAt(CODE_ENVIRONMENT, text, at) ?? [];
    const closing = `\\end{${name}}`;
    const end = head ? text.indexOf(closing, at) : -1;
    if (end < 0) return at;
    if (file && name!.startsWith('filecontents')) found.carried.set(file, text.slice(at + head!.length, end));
    return fill(start, end + closing.length, /^(?:comment|file|thebib)/.test(name!) ? HIDDEN : DISPLAYED);
  }

  /** Returns where to go on from. */
  function maskCommand(command: string, start: number, at: number): number {
    if (command === 'begin') return maskEnvironment(start, at);
    if (command === 'endinput' || (command === 'end' && text.startsWith('{document}', at)))
      return fill(start, text.length);
    if (command === 'iffalse') return fill(start, findConditionalEnd(text, at) ?? at);
    const delimited = /^(?:[vV]erb|lstinline)$/.test(command) && matchAt(DELIMITED_CODE, text, at);
    if (delimited)
      return replace(at, `${HIDDEN.repeat(delimited[1]!.length)}{${shelter(delimited[3]!, /[\\%${}&#~`'-]/g)}}`);
    const isAddress = /^(?:url|href|path|doi|lstinline|mintinline|Sexpr)$/.test(command);
    const code = (isAddress || command === 'code') && matchAt(CODE_ARGUMENT, text, at);
    if (code) return replace(at + code[1]!.length, shelter(code[2]!, isAddress ? /[\\%${}&#~]/g : /(?<!\\)[$~&]/g));
    const definition = readDefinition(command, text, at);
    found.macros.push(...(definition?.macros ?? []));
    return definition ? fill(start, definition.end) : at;
  }

  for (let at = 0, match; (match = matchAt(TOKEN, text, at));) {
    const { 0: token, index: start } = match;
    if (token === '%') at = fill(start, start + matchAt(COMMENT, text, start)![0].length);
    else if (token.startsWith('\\')) at = maskCommand(token.slice(1), start, start + token.length);
    // In Sweave, an @ alone also starts text that follows no chunk.
    else if (token.startsWith('@')) at = fill(start, start + 1);
    else at = maskChunk(token, start);
  }
  return { ...found, masked: overwriteSpans(text, changes) };
}
