// unified-latex's syntax tree as a stream from which commands take their arguments, as they do in TeX.
import type * as Ast from '@unified-latex/unified-latex-types';
import { LatexPegParser } from '@unified-latex/unified-latex-util-pegjs';
import type { Span } from '../manuscript.ts';
import { DISPLAYED, HIDDEN } from '../pieces.ts';

export interface Token extends Span {
  /** `begin` and `end` have their environment's name as their text, and a `command` its own. */
  type: 'text' | 'space' | 'paragraph' | 'command' | 'group' | 'maths' | 'display' | 'begin' | 'end';
  text: string;
  children?: Token[];
}

const BETWEEN_FILLERS = new RegExp(`${DISPLAYED}|[^${HIDDEN}${DISPLAYED}]+`, 'g');

function toTokens(node: Ast.Node, source: string): Token[] {
  const start = node.position?.start.offset ?? 0;
  const end = node.position?.end.offset ?? start;
  const convert = (nodes: Ast.Node[]): Token[] => nodes.flatMap((child) => toTokens(child, source));
  switch (node.type) {
    case 'string':
      return [...node.content.matchAll(BETWEEN_FILLERS)].map(({ 0: text, index }) => ({
        type: text === DISPLAYED ? 'display' : 'text',
        text,
        start: start + index,
        end: start + index + text.length,
      }));
    case 'whitespace':
      return [{ type: 'space', text: source.slice(start, end), start, end }];
    case 'parbreak':
      return [{ type: 'paragraph', text: ' ', start, end }];
    case 'macro':
      return [{ type: node.escapeToken === '' ? 'text' : 'command', text: node.content, start, end }];
    case 'group':
      // The grammar gives the argument of \lstinline as one node, whatever its types say.
      return [{ type: 'group', text: '', start, end, children: convert([node.content].flat()) }];
    case 'inlinemath':
      return [{ type: 'maths', text: '', start, end, children: convert(node.content) }];
    case 'displaymath':
    case 'mathenv':
      return [{ type: 'display', text: '', start, end, children: convert(node.content) }];
    case 'environment': {
      const text = /\{([^{}]*)\}/.exec(source.slice(start, end))?.[1] ?? '';
      return [
        { type: 'begin', text, start, end: start },
        ...convert(node.content),
        { type: 'end', text, start: end, end },
      ];
    }
    case 'root':
      return convert(node.content);
    default:
      return [];
  }
}

export function parseTokens(source: string): Token[] {
  return toTokens(LatexPegParser.parse(source), source);
}

/** The tokens as they were typed. */
export function printTokens(tokens: Token[]): string {
  return tokens
    .map(({ type, text, children = [] }) => {
      if (type === 'group') return `{${printTokens(children)}}`;
      if (type === 'begin' || type === 'end') return `\\${type}{${text}}`;
      return type === 'command' ? `\\${text}` : text + printTokens(children);
    })
    .join('');
}

export class TokenStream {
  /** In reverse, so that taking and putting back are cheap. */
  private readonly rest: Token[];
  /** Where the last token that was taken ends. */
  end = 0;

  constructor(tokens: Token[]) {
    this.rest = tokens.toReversed();
  }

  peek(): Token | undefined {
    return this.rest.at(-1);
  }

  take(): Token | undefined {
    this.end = this.peek()?.end ?? this.end;
    return this.rest.pop();
  }

  putBack(tokens: Token[]): void {
    for (const token of tokens.toReversed()) this.rest.push(token);
  }

  /** The index of the next token that is not a space. */
  private findNext(): number {
    return this.rest.findLastIndex(({ type }) => type !== 'space');
  }

  private takeFrom(index: number): Token[] {
    this.end = this.rest[index]!.end;
    return this.rest.splice(index).reverse();
  }

  takeSign(sign: string): boolean {
    return this.peek()?.type === 'text' && this.peek()!.text === sign && !!this.take();
  }

  /** What stands between the two signs, if they come next. */
  takeOptional(opening = '[', closing = ']'): Token[] | undefined {
    const first = this.findNext();
    if (this.rest[first]?.type !== 'text' || this.rest[first].text !== opening) return undefined;
    const last = this.rest.findLastIndex(
      ({ type, text }) => type === 'paragraph' || (type === 'text' && text === closing),
    );
    if (this.rest[last]?.type !== 'text') return undefined;
    return this.takeFrom(last).slice(-(first - last), -1);
  }

  takeOptionals(): Token[][] {
    const optionals: Token[][] = [];
    for (let optional; (optional = this.takeOptional());) optionals.push(optional);
    return optionals;
  }

  takeGroup(): Token[] | undefined {
    const next = this.findNext();
    return this.rest[next]?.type === 'group' ? this.takeFrom(next).at(-1)!.children : undefined;
  }

  /** A group, or else one command or character. */
  takeArgument(): Token[] {
    const next = this.rest[this.findNext()];
    if (next?.type !== 'text' && next?.type !== 'command') return this.takeGroup() ?? [];
    this.takeFrom(this.findNext());
    if (next.type === 'command' || next.text.length === 1) return [next];
    this.putBack([{ ...next, text: next.text.slice(1), start: next.start + 1 }]);
    this.end = next.start + 1;
    return [{ ...next, text: next.text[0]!, end: this.end }];
  }

  /** Takes tokens for as long as they spell the start of what `pattern` matches. */
  skipMatching(pattern: RegExp): void {
    let length = pattern.exec(printTokens(this.rest.slice(-12).reverse()))?.[0].length ?? 0;
    while (length > 0) length -= printTokens([this.take()!]).length;
  }
}
