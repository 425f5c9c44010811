// One source's text, and the questions that the sentence checks put to it.
import type { SourceSentence } from '../contract/audit.ts';
import { isModelText, removeModelText, type ModelText } from '../evidence/authorship.ts';
import type { WorkText } from '../library/works.ts';
import { findFormat } from '../text/formats.ts';
import type { Span } from '../text/manuscript.ts';
import { findBreakBefore } from '../text/passage.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { readQuantities, type Quantities } from '../text/quantities.ts';
import { createQuoteFinder, findQuote } from '../text/quotes.ts';
import { cutSourceSentence, cutTableRow, joinSentence } from '../text/source-sentence.ts';
import {
  findDelimiter,
  findQuotedRows,
  findRowAgain,
  isQiongliTable,
  isTableFile,
  readHeader,
  spellCells,
  splitCells,
} from '../text/table-rows.ts';
import { listStems, measureOverlap } from '../text/word-overlap.ts';
import { findPieces, splitQuotation } from './shown.ts';

export type NumberTest = (source: Quantities) => boolean;

/** A source's sentence or row, with the numbers that it holds. */
export interface Support {
  sentence: SourceSentence;
  quantities: Quantities;
  isModelText: boolean;
}

/** A PDF's page, or about a page of another file. */
interface Stretch {
  page: number;
  start: number;
  text: string;
  lowered?: string;
  quantities?: Quantities;
}

const BLOCK_CHARACTERS = 4000;
const MODEL_TEXT_SAMPLE = 20_000;
const MOST_OCCURRENCES = 5;
const MOST_TABLE_ROWS = 50_000;
const MOST_TURNED_ROWS = 12;
const NEAREST_PASSAGES = 2;
const ROUGH_SENTENCE = /[^\s.!?。！？](?:[^.!?。！？]|\.(?!\s)){20,}/g;

function pickBest<Item>(items: Item[], score: (item: Item) => number, count: number): Item[] {
  return items
    .map((item) => ({ item, points: score(item) }))
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points)
    .slice(0, count)
    .map(({ item }) => item);
}

/** Works out each thing once, and only when it is asked for. Pages are counted from 0 here. */
export class Source {
  readonly work: WorkText;
  readonly isTable: boolean;
  readonly #isQiongliTable: boolean;
  readonly #modelText: ModelText;
  readonly #finders: ReturnType<typeof createQuoteFinder>[] = [];
  readonly #rows = new Map<number, (Span & { quantities: Quantities })[]>();
  #blocks: Stretch[] | undefined;

  constructor(work: WorkText, modelText: ModelText) {
    this.work = work;
    this.isTable = isTableFile(work.path);
    this.#isQiongliTable = isQiongliTable(work.pages[0] ?? '');
    this.#modelText = modelText;
  }

  /** Such a file is not the text of a cited work, whatever it is named. */
  isMostlyModelText(): boolean {
    const head = (this.work.pages[0] ?? '').slice(0, MODEL_TEXT_SAMPLE);
    return removeModelText(head, this.#modelText).trim().length < head.trim().length / 2;
  }

  /** Each place where a claim's quote stands. `page` is the PDF's, counted from 1. */
  findQuote(quote: string, page = 1): Support[] {
    const text = this.work.pages[page - 1];
    if (text === undefined) return [];
    const spans: Span[] = this.isTable ? findQuotedRows(text, quote) : [];
    if (spans.length === 0) {
      const find = this.#finderOf(page - 1);
      for (let span = find(quote); span && spans.length < MOST_OCCURRENCES; span = find(quote, span.end))
        spans.push(span);
    }
    return spans.map((span) => this.#support(page - 1, span, quote));
  }

  /** What a quoted row of a results table has become. */
  findRowAgain(oldRow: string): Support | undefined {
    const row = this.isTable ? findRowAgain(this.work.pages[0]!, oldRow) : undefined;
    return row && this.#support(0, row);
  }

  /** Where the work has a manuscript's quotation: on each page that holds it, or on two if it runs over. */
  findQuotation(quotation: string): Support[] {
    const pieces = splitQuotation(quotation);
    const whole = this.work.pages.flatMap((_, page) => this.#findPieces(page, pieces) ?? []);
    if (whole.length > 0 || pieces.length !== 1) return whole;
    const words = pieces[0]!.split(/(?<=\s|\p{sc=Han})/u);
    const findWords = (page: number, from: number, to?: number): Support | undefined =>
      this.#findPieces(page, [words.slice(from, to).join('').trim()]);
    for (let page = 0; page < this.work.pages.length - 1; page++) {
      let cut = 0;
      while (cut < words.length - 1 && findWords(page, 0, cut + 1)) cut++;
      const halves = cut > 0 ? [findWords(page, 0, cut), findWords(page + 1, cut)] : [];
      if (halves[1] && this.#meetAtPageBreak(halves[0]!, halves[1])) return halves as Support[];
    }
    return [];
  }

  /** The row that has most of a table row's numbers. In a PDF, it is looked for on the quote's page and the next. */
  findRow(tests: NumberTest[], rowText: string, page = 1): Support | undefined {
    const stems = listStems(rowText);
    const label = lettersAndDigits(rowText.split(' | ')[0]!);
    const all = [page - 1, page].flatMap((index) => this.#rowsOf(index).map((row) => ({ ...row, index })));
    const lineOf = ({ index, start, end }: (typeof all)[number]): string => this.work.pages[index]!.slice(start, end);
    // Where the source has a row with this very label, another row's numbers are the wrong ones.
    const isLabelled =
      this.isTable &&
      /\p{L}/u.test(label) &&
      all.some((row) =>
        lineOf(row)
          .split(/[,;\t]/)
          .map(lettersAndDigits)
          .includes(label),
      );
    const rows = isLabelled ? all.filter((row) => lettersAndDigits(lineOf(row)).includes(label)) : all;
    const countFound = ({ quantities }: Pick<Support, 'quantities'>): number =>
      tests.filter((test) => test(quantities)).length;
    const [best] = pickBest(
      rows,
      (row) =>
        countFound(row) || isLabelled ? countFound(row) + (1 + measureOverlap(stems, listStems(lineOf(row)))) / 4 : 0,
      1,
    );
    const column = (!best || countFound(best) < tests.length) && this.#findColumn(label);
    if (column && countFound(column) === tests.length) return column;
    if (!best) return undefined;
    const support = this.#support(best.index, best);
    return this.isTable ? support : { ...support, quantities: best.quantities };
  }

  /** A paper's table often turns its file on its side: a row there is the column of that name here. */
  #findColumn(label: string): Support | undefined {
    const text = this.work.pages[0] ?? '';
    const header = this.isTable ? readHeader(text) : [];
    const names = header.map(lettersAndDigits);
    const columns = names.flatMap((name, at) =>
      name && (label === name || (name.length > 2 && label.includes(name))) ? [at] : [],
    );
    const rows = this.#rowsOf(0);
    if (columns.length === 0 || rows.length === 0 || rows.length > MOST_TURNED_ROWS) return undefined;
    const whole = this.#support(0, { start: rows[0]!.start, end: rows.at(-1)!.end });
    const delimiter = findDelimiter(text);
    const cells = rows.flatMap(({ start, end }) =>
      splitCells(text.slice(start, end), delimiter).filter((_, at) => columns.includes(at)),
    );
    return { ...whole, quantities: readQuantities(spellCells(cells, []), true) };
  }

  hasNumber(test: NumberTest): boolean {
    return this.#listBlocks().some((block) => test((block.quantities ??= readQuantities(block.text, true))));
  }

  /** The sentences that share most words with a manuscript's. */
  findNearest(sentence: string): SourceSentence[] {
    const stems = listStems(sentence);
    const wanted = [...stems];
    const countStems = (block: Stretch): number =>
      wanted.filter((stem) => (block.lowered ??= block.text.toLowerCase()).includes(stem)).length;
    const candidates = pickBest(this.#listBlocks(), countStems, NEAREST_PASSAGES).flatMap(({ page, start, text }) =>
      Array.from(text.matchAll(ROUGH_SENTENCE), ({ 0: words, index }) => ({ page, start: start + index, words })),
    );
    const score = ({ words }: { words: string }): number => {
      const lowered = words.toLowerCase();
      return wanted.filter((stem) => lowered.includes(stem)).length / Math.sqrt(Math.max(words.length, 100));
    };
    return pickBest(candidates, score, NEAREST_PASSAGES).map(({ page, start, words }) => {
      const { before, quote, after, ...rest } = this.#cut(page, { start, end: start + words.length });
      return { ...rest, before: before + quote + after, quote: '', after: '' };
    });
  }

  /** Between the halves there may be only a footnote and the running heads. */
  #meetAtPageBreak(first: Support, second: Support): boolean {
    const lastPage = this.work.pages[first.sentence.page! - 1]!;
    const nextPage = this.work.pages[second.sentence.page! - 1]!;
    const end = lastPage.slice(lastPage.length >> 1);
    return !!findQuote(end, first.sentence.quote) && !!findQuote(nextPage.slice(0, 1500), second.sentence.quote);
  }

  #findPieces(page: number, pieces: string[]): Support | undefined {
    const span = pieces.every(Boolean) ? findPieces(this.#finderOf(page), pieces) : undefined;
    return span && this.#support(page, span, pieces.join(' '));
  }

  #finderOf(page: number): ReturnType<typeof createQuoteFinder> {
    return (this.#finders[page] ??= createQuoteFinder(this.work.pages[page]!));
  }

  #placeOf(page: number): Pick<SourceSentence, 'path' | 'page' | 'printedPage'> {
    const { path, printedPages } = this.work;
    return findFormat(path) === 'pdf' ? { path, page: page + 1, printedPage: printedPages?.[page] } : { path };
  }

  #cut(page: number, span: Span, typed?: string): SourceSentence {
    return { ...this.#placeOf(page), ...cutSourceSentence(this.work.pages[page]!, span, typed) };
  }

  #support(page: number, span: Span, typed?: string): Support {
    const text = this.work.pages[page]!;
    const isModel = this.#isQiongliTable || isModelText(text, span, this.#modelText);
    if (!this.isTable) {
      const sentence = this.#cut(page, span, typed);
      return { sentence, quantities: readQuantities(joinSentence(sentence), sentence.isRow), isModelText: isModel };
    }
    const { cells, ...parts } = cutTableRow(text, span);
    // A column's name may hold a number too, as in "week 12".
    const header = readHeader(text);
    const numbers = [spellCells(cells, header), ...header].join(' | ');
    const sentence = { ...this.#placeOf(page), ...parts };
    return { sentence, quantities: readQuantities(numbers, true), isModelText: isModel };
  }

  #rowsOf(page: number): (Span & { quantities: Quantities })[] {
    if (!this.#rows.has(page)) {
      const text = this.work.pages[page] ?? '';
      const delimiter = findDelimiter(text);
      const header = readHeader(text);
      const rows = text
        .matchAll(/^.*\d.*/gm)
        .take(MOST_TABLE_ROWS)
        .map(({ 0: line, index }) => ({
          start: index,
          end: index + line.length,
          quantities: readQuantities(this.isTable ? spellCells(splitCells(line, delimiter), header) : line, true),
        }));
      this.#rows.set(page, [...rows]);
    }
    return this.#rows.get(page)!;
  }

  #listBlocks(): Stretch[] {
    return (this.#blocks ??= this.work.pages.flatMap((text, page) => {
      const blocks: Stretch[] = [];
      for (let start = 0, end; start < text.length; start = end) {
        const lineEnd = text.slice(start + BLOCK_CHARACTERS, start + 2 * BLOCK_CHARACTERS).indexOf('\n');
        end =
          lineEnd < 0 ? findBreakBefore(text, start + 2 * BLOCK_CHARACTERS) : start + BLOCK_CHARACTERS + lineEnd + 1;
        blocks.push({ page, start, text: text.slice(start, end) });
      }
      return blocks;
    }));
  }
}
