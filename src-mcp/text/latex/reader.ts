// Reads a piece of LaTeX as its reader would see it.
import { DISPLAY, type Block, type NoteLabel, type TextRun } from '../blocks.ts';
import { createCitation, describeCitation } from '../locators.ts';
import type { Citation, ParseProblem, Span } from '../manuscript.ts';
import type { Macro } from '../pieces.ts';
import { maskLatex, unshelter } from './masking.ts';
import { FLOAT, PREAMBLE, QUOTATION, TABLE } from './outline.ts';
import { parseTokens, printTokens, TokenStream, type Token } from './tokens.ts';
import * as known from './vocabulary.ts';

export interface Reading {
  blocks: Block[];
  citations: Citation[];
  problems: ParseProblem[];
}

interface OpenTable {
  rows: Block[];
  /** How many rows stand above the first rule that has any above it. */
  ruledAt?: number;
  /** A line break in a deeper group is inside a cell. */
  depth: number;
}

/** Where runs go, and what they will become. */
interface Target {
  kind: Block['kind'] | 'nothing';
  runs: TextRun[];
  note?: NoteLabel;
  /** A paragraph break does not end it. */
  isWhole?: boolean;
  table?: OpenTable;
}

const LIGATURES: [string, string][] = [
  ['---', '—'],
  ['--', '–'],
  ['``', '“'],
  ['`', '‘'],
  ["'''", "'”"],
  ["''", '”'],
  ['~', ' '],
];
const LENGTH = /^\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in|bp|\\[a-z]+)?/;
const MAX_HEADER_ROWS = 3;
/** Far more than a paragraph needs, and soon reached by a macro that calls itself. */
const MAX_EXPANDED_TOKENS = 100_000;

function countTokens(tokens: Token[]): number {
  return tokens.reduce((sum, { children = [] }) => sum + 1 + countTokens(children), 0);
}

/** A macro's body with its arguments put in. The body's own tokens take the place of the call. */
function substitute(body: Token[], values: Token[][], call: Span): Token[] {
  const stream = new TokenStream(body);
  const result: Token[] = [];
  for (let token; (token = stream.take());) {
    if (token.type === 'text' && token.text === '#')
      result.push(...(values[Number(printTokens(stream.takeArgument())) - 1] ?? []));
    else result.push({ ...token, ...call, children: token.children && substitute(token.children, values, call) });
  }
  return result;
}

/** The keys in a list such as "a, b", each with its own place. */
function splitKeys(tokens: Token[]): (Span & { key: string })[] {
  const keys: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === ',') keys.push([]);
    else if (token.type !== 'space') keys.at(-1)!.push(token);
  }
  return keys
    .filter((parts) => parts.length > 0)
    .map((parts) => ({
      key: printTokens(parts).replace(/^\*|\\(?=[_&])/g, ''),
      start: parts[0]!.start,
      end: parts.at(-1)!.end,
    }))
    .filter(({ key }) => /^[^#\\]+$/.test(key));
}

/** With no rule under the head, the first row is the head unless it has values. */
function markHeader({ rows, ruledAt = Infinity }: OpenTable): void {
  const first = rows[0]?.runs.map(({ text }) => text).join('') ?? '';
  const guess = /\|\s*[-−–]?[\d.,]+%?\s*(?:\||$)/.test(first) ? 0 : 1;
  const count = ruledAt < rows.length && ruledAt <= MAX_HEADER_ROWS ? ruledAt : guess;
  for (const row of rows.slice(0, count)) row.kind = 'header';
}

class LatexReader {
  readonly reading: Reading = { blocks: [], citations: [], problems: [] };
  private readonly macros: Map<string, Macro>;
  private target: Target = { kind: 'paragraph', runs: [] };
  /** Each open environment, with what to do when it ends. */
  private readonly open: { name: string; close: () => void }[] = [];
  /** Footnotes wait for the end of their paragraph. */
  private notes: Block[] = [];
  private groups = 0;
  private floatGroup: number | undefined;
  private depth = 0;
  private expanded = 0;

  constructor(macros: [string, Macro][]) {
    this.macros = new Map(macros);
  }

  readPiece(text: string, open: string[]): Reading {
    for (const name of open) this.begin(name);
    // The head of a table that began earlier is not in this piece.
    if (this.target.table) this.target.table.rows.push({ kind: 'row', runs: [], group: 0 });
    if (this.target.table) this.target.table.ruledAt = 1;
    this.read(parseTokens(text));
    while (this.open.length > 0) this.open.pop()!.close();
    this.endBlock();
    return this.reading;
  }

  readRuns(tokens: Token[]): TextRun[] {
    const outer = this.target;
    const runs: TextRun[] = [];
    this.target = { kind: 'nothing', runs, isWhole: true };
    this.read(tokens);
    this.target = outer;
    return runs;
  }

  private readText(tokens: Token[] = []): string {
    return this.readRuns(tokens)
      .map(({ text }) => text)
      .join('')
      .replaceAll('\u202f', ' ');
  }

  private add(role: TextRun['role'], text: string, { start, end }: Span, more?: Partial<TextRun>): void {
    const last = this.target.runs.at(-1);
    const isExact = (run: Span & { text: string }): boolean => run.text.length === run.end - run.start;
    if (
      role === 'words' &&
      last?.role === role &&
      last.end === start &&
      isExact(last) &&
      isExact({ text, start, end })
    ) {
      last.text += text;
      last.end = end;
    } else this.target.runs.push({ role, text, start, end, ...more });
  }

  private endBlock(): void {
    const { kind, note, table } = this.target;
    const runs = kind === 'nothing' ? [] : this.target.runs.splice(0);
    if (kind !== 'nothing' && runs.some(({ text }) => text.trim())) {
      const isOfFloat = kind === 'row' || kind === 'caption';
      const block = { kind, runs, note, group: (isOfFloat ? this.floatGroup : undefined) ?? this.groups++ };
      table?.rows.push(block);
      (note === undefined ? this.reading.blocks : this.notes).push(block);
    }
    if (note === undefined && kind !== 'nothing') this.reading.blocks.push(...this.notes.splice(0));
  }

  private breakParagraph(at: Span): void {
    if (this.target.isWhole) this.add('words', ' ', at);
    else this.endBlock();
  }

  /** Sends what is read to a new target. Returns the function that goes back. */
  private divert(target: Omit<Target, 'runs'>): () => void {
    const outer = this.target;
    this.target = { note: outer.note, ...target, runs: [] };
    return () => {
      this.endBlock();
      this.target = outer;
    };
  }

  private readInto(target: Omit<Target, 'runs'>, tokens: Token[]): void {
    const goBack = this.divert(target);
    this.read(tokens);
    goBack();
  }

  private beginFloat(): () => void {
    const outer = this.floatGroup;
    this.floatGroup ??= this.groups++;
    return () => void (this.floatGroup = outer);
  }

  private begin(name: string, at?: Span): void {
    const steps: (() => void)[] = [];
    const isSilent = this.target.kind === 'nothing' && name !== 'abstract';
    const isInCell = !!this.target.table;
    if (name === PREAMBLE || known.NOT_PROSE.test(name)) {
      if (at) this.add('display', DISPLAY, at);
      steps.push(this.divert({ kind: 'nothing' }));
    } else if (isInCell || isSilent || known.INLINE.test(name)) {
      this.depth++;
      steps.push(() => this.depth--);
    } else if (FLOAT.test(name)) {
      // A float may stand in the middle of a sentence, which goes on after it.
      steps.push(this.divert({ kind: 'paragraph' }), this.beginFloat());
    } else {
      if (!this.target.isWhole) this.endBlock();
      if (TABLE.test(name)) {
        const table: OpenTable = { rows: [], depth: this.depth };
        steps.push(this.divert({ kind: 'row', isWhole: true, table }), this.beginFloat(), () => markHeader(table));
      } else if (QUOTATION.test(name)) steps.push(this.divert({ kind: 'quotation', isWhole: true }));
      else if (!this.target.isWhole) steps.push(this.divert({ kind: 'paragraph' }));
    }
    this.open.push({ name, close: () => steps.forEach((step) => step()) });
  }

  private end(name: string): void {
    const depth = this.open.findLastIndex((one) => one.name === name);
    while (depth >= 0 && this.open.length > depth) this.open.pop()!.close();
  }

  private readEnvironmentEdge(edge: string, name: string, at: Span, stream: TokenStream): void {
    if (edge === 'end') return this.end(name);
    if (name === 'document') return this.end(PREAMBLE);
    this.begin(name, at);
    if (known.NOT_PROSE.test(name)) return;
    if (name === 'displaycquote') return this.readCitation('cite', at, stream);
    const options = stream.takeOptionals();
    for (let count = known.ENVIRONMENT_ARGUMENTS.get(name) ?? 0; count > 0; count--) {
      stream.takeGroup();
      stream.takeOptionals();
    }
    // The option of a theorem or a quotation may cite its source.
    for (const run of options.flatMap((option) => this.readRuns(option))) {
      if (run.role === 'citation') this.target.runs.push(run, { ...run, role: 'words', text: ' ', citations: [] });
    }
  }

  private readCitation(name: string, { start }: Span, stream: TokenStream): void {
    const isList = /cites$|citetexts$/i.test(name);
    const citations: Citation[] = [];
    const shown: string[] = [];
    while (isList && stream.takeOptional('(', ')'));
    do {
      const before = stream.takeOptional('<', '>');
      // \volcite names a volume first, and \foreigntextcquote a language.
      if (/volcite|^(?:foreign|hyphen)/i.test(name)) {
        stream.takeOptionals();
        if (!stream.takeGroup()) break;
      }
      const notes = stream.takeOptionals();
      const list = stream.takeGroup();
      if (!list) break;
      const keys = splitKeys(list);
      const inNotes = this.reading.citations.length;
      const prefix = this.readText(before ?? (notes.length > 1 ? notes[0] : []));
      const suffix = this.readText(notes.at(-1));
      citations.push(...this.reading.citations.slice(inNotes));
      for (const [index, one] of keys.entries()) {
        const citation = createCitation(one.key, one, index === keys.length - 1 ? suffix : '');
        citations.push(citation);
        this.reading.citations.push(citation);
        shown.push(describeCitation(citation, index === 0 ? prefix : ''));
      }
    } while (isList);
    const span = { start, end: stream.end };
    const quoted = name.endsWith('cquote') && stream.takeOptionals() && stream.takeGroup();
    if (quoted) this.readQuoted(quoted, { start, end: stream.end });
    if (name === 'nocite' || shown.length === 0) return;
    const place = quoted ? { start: stream.end, end: stream.end } : span;
    this.add('citation', `[${shown.join('; ')}]`, place, { citations, isNarrative: known.NARRATIVE.test(name) });
  }

  private readQuoted(tokens: Token[], { start, end }: Span): void {
    this.add('words', '“', { start, end: start });
    this.read(tokens);
    this.add('words', '”', { start: end, end });
  }

  private expand(call: Token, { parameters, fallback, body }: Macro, stream: TokenStream): void {
    if (body === null || this.expanded > MAX_EXPANDED_TOKENS) {
      if (!this.reading.problems.some(({ name }) => name === call.text))
        this.reading.problems.push({ cause: 'macro', start: call.start, name: call.text });
      return;
    }
    const values = Array.from({ length: parameters }, (_, index) => {
      if (index > 0 || fallback === undefined) return stream.takeArgument();
      return stream.takeOptional() ?? substitute(parseTokens(fallback), [], { start: call.start, end: call.end });
    });
    const tokens = substitute(parseTokens(maskLatex(body).masked), values, { start: call.start, end: stream.end });
    // Each expansion is charged a minimum, which also limits how deep they nest.
    this.expanded += countTokens(tokens) + 100;
    stream.putBack(tokens);
  }

  /** Returns whether the command is one that gives a document its structure. */
  private readStructure(token: Token, stream: TokenStream): boolean {
    const { text: name } = token;
    const { table, kind } = this.target;
    const takeContent = (): Token[] => {
      stream.takeSign('*');
      if (name === 'captionof') stream.takeGroup();
      stream.takeOptionals();
      return stream.takeGroup() ?? [];
    };
    if (name === 'begin' || name === 'end') {
      this.readEnvironmentEdge(name, printTokens(stream.takeGroup() ?? []), token, stream);
    } else if (known.HEADINGS.has(name) || known.ABSTRACTS.has(name)) {
      this.endBlock();
      this.readInto(
        known.HEADINGS.has(name) ? { kind: 'heading', isWhole: true } : { kind: 'paragraph' },
        takeContent(),
      );
    } else if (known.CAPTIONS.has(name)) {
      this.readInto({ kind: 'caption', isWhole: true }, takeContent());
    } else if (known.NOTES.has(name)) {
      this.add('note', '', token, { label: token.start });
      this.readInto({ kind: kind === 'nothing' ? kind : 'paragraph', note: token.start }, takeContent());
    } else if (name === 'item' || name === 'par') {
      this.breakParagraph(token);
      const label = name === 'item' && stream.takeOptional();
      if (label) this.read([...label, { type: 'space', text: ' ', start: stream.end, end: stream.end }]);
    } else if (name === '\\' || name === 'tabularnewline') {
      stream.takeSign('*');
      if (stream.peek()?.type === 'text') stream.takeOptional();
      if (table?.depth === this.depth) this.endBlock();
      else this.add('words', ' ', token);
    } else if (known.RULES.has(name)) {
      if (name === 'Xhline') stream.takeGroup();
      if (stream.peek()?.type === 'text') stream.takeOptional();
      if (table?.rows.length) table.ruledAt ??= table.rows.length;
    } else if (known.PARTIAL_RULES.has(name)) {
      stream.takeOptional();
      stream.takeOptional('(', ')');
      if (name !== 'addlinespace') stream.takeGroup();
    } else return false;
    return true;
  }

  /** Returns whether the command is one that makes words. */
  private readWords({ text: name, start }: Token, stream: TokenStream): boolean {
    const span = (): Span => ({ start, end: stream.end });
    const takeContent = (): Token[] => {
      stream.takeSign('*');
      stream.takeOptionals();
      return stream.takeGroup() ?? [];
    };
    if (known.CODE.has(name)) {
      if (name === 'mintinline') takeContent();
      this.add('literal', unshelter(this.readText(takeContent())), span());
    } else if (known.CROSS_REFERENCE.test(name)) {
      this.add('literal', `(${printTokens(takeContent())})`, span());
    } else if (known.QUOTING.has(name)) {
      stream.takeSign('*');
      const [source] = stream.takeOptionals();
      this.readQuoted(stream.takeGroup() ?? [], span());
      if (source) this.read(source);
    } else if (known.QUANTITIES.has(name)) {
      const values = [takeContent(), ...(name.endsWith('range') ? [takeContent()] : [])].map(printTokens).join('–');
      const unit = /^(?:SI|qty)/.test(name) ? printTokens(takeContent()).replace('\\percent', '%') : '';
      this.add('words', `${values} ${unit.replaceAll('\\', '')}`.replace(/ (?=%|$)/, ''), span());
    } else if (name === 'ensuremath') {
      this.add('maths', printTokens(takeContent()), span());
    } else if (name === 'textsuperscript' || name === 'textsubscript') {
      this.add('words', name === 'textsubscript' ? '_' : '^', span());
    } else if (name === 'texorpdfstring') {
      this.read(takeContent());
      stream.takeGroup();
    } else return false;
    return true;
  }

  private readCommand(token: Token, stream: TokenStream): void {
    const { text: name, start } = token;
    const macro = this.macros.get(name);
    const isCiting = known.CITING.test(name);
    // A standard citing command keeps its meaning when redefined, since that is done by way of its old self.
    if ((isCiting && (!macro?.body || /cite/i.test(macro.body))) || (!macro && known.NAMED_AS_CITING.test(name))) {
      stream.takeSign('*');
      return this.readCitation(name, token, stream);
    }
    if (this.readStructure(token, stream) || this.readWords(token, stream)) return;
    if (macro) return this.expand(token, macro, stream);
    const accent = known.ACCENTS.get(name);
    const symbol = accent ? (this.readText(stream.takeArgument()) + accent).normalize() : known.SYMBOLS.get(name);
    if (symbol) {
      this.add('words', symbol === accent ? name : symbol, { start, end: stream.end });
      // The space that ends a letter's command, as in "Stra\ss e", is not printed.
      if (/^\p{L}$/u.test(symbol) && !accent && stream.peek()?.type === 'space') stream.take();
      return;
    }
    const skipped = known.SKIPPED_ARGUMENTS.get(name);
    stream.takeSign('*');
    if (known.TAKES_LENGTH.test(name) && name !== 'noindent') stream.skipMatching(LENGTH);
    if (skipped !== undefined || stream.peek()?.type === 'text') stream.takeOptionals();
    for (let count = skipped ?? 0; count > 0; count--) {
      stream.takeArgument();
      if (count > 1 || name.endsWith('box')) stream.takeOptionals();
    }
  }

  private readCharacters(token: Token, stream: TokenStream): void {
    const { text, start } = token;
    if (text === '{' || text === '}') return;
    if (text === '$' && this.target.kind !== 'nothing')
      this.reading.problems.push({ cause: 'unpaired', start, name: text });
    if (text === '&') return this.add('words', this.target.table ? ' | ' : ' ', token);
    let signs = text;
    while (/^[-`']/.test(text) && signs.length < (text === '`' ? 2 : 3) && stream.takeSign(text)) signs += text;
    this.add('words', LIGATURES.find(([typed]) => typed === signs)?.[1] ?? signs, { start, end: stream.end });
  }

  /** Maths as typed, but for macros that stand for a number. */
  private printMaths(tokens: Token[]): string {
    const typed = printTokens(tokens);
    return typed.replace(/\\([a-zA-Z]+)(?:\{\})?/g, (call, name: string) => {
      const body = this.macros.get(name)?.body ?? '';
      return /^[-\d.,]+$/.test(body) ? body : call;
    });
  }

  private read(tokens: Token[]): void {
    const stream = new TokenStream(tokens);
    for (let token; (token = stream.take());) {
      const { type, children = [] } = token;
      if (type === 'text') this.readCharacters(token, stream);
      else if (type === 'space') this.add('words', token.text, token);
      else if (type === 'paragraph') this.breakParagraph(token);
      else if (type === 'command') this.readCommand(token, stream);
      else if (type === 'begin' || type === 'end') this.readEnvironmentEdge(type, token.text, token, stream);
      else if (type === 'group' && children.some(({ text }) => text === 'tt')) {
        this.add('literal', this.readText(children), token);
      } else if (type === 'group') {
        this.depth++;
        this.read(children);
        this.depth--;
      } else {
        const maths = this.printMaths(children);
        // Maths that holds a computed value or a cross-reference has no number of its own to report.
        const role = type === 'maths' && maths.includes('\\Sexpr') ? 'literal' : type;
        this.add(role, type === 'maths' ? unshelter(maths) : DISPLAY, token);
        if (/cite/i.test(maths)) this.target.runs.push(...this.readRuns(children).filter((run) => run.citations));
      }
    }
  }
}

/** `text` has been through `maskLatex`. `open` names the environments that it starts in. */
export function readLatex(text: string, open: string[] = [], macros: [string, Macro][] = []): Reading {
  return new LatexReader(macros).readPiece(text, open);
}
