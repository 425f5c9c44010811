// Puts every question of an audit to the sources. Each source is read once, and let go before the next.
import { sha256 } from '../../src-core/digest.ts';
import { QiongliError } from '../../src-core/errors.ts';
import type { SourceSentence } from '../contract/audit.ts';
import { isPublished, type ModelText } from '../evidence/authorship.ts';
import type { Library, WaitOptions } from '../library/indexing.ts';
import { findWorkFiles, loadWorkText } from '../library/works.ts';
import { findFile } from '../projects/files.ts';
import { findAbstractKey } from '../text/abstracts.ts';
import type { DataNumber } from '../text/manuscript.ts';
import { createNumberTest } from '../text/quantities.ts';
import { findNearestPassage } from '../text/quotes.ts';
import type { CitedWork, PlacedSentence } from './sentences.ts';
import { Source, type NumberTest, type Support } from './source.ts';

export const BRIEF = 'qiongli:brief';

/** Words that a claim or a ledger row says a source has. */
export interface Quote {
  path: string;
  page?: number;
  words: string;
  /** The work that the file was taken for when it was read. */
  citationKey?: string;
  /** The sentence that it is bound to, and the table rows that it covers. */
  sentence?: PlacedSentence;
  rows?: PlacedSentence[];
  /** It is shown, but is no evidence: it is from the manuscript or from a model. */
  isVoid?: boolean;
}

/** What became of a quote. With `nearest` it is no longer there, though a results table may still have its row. */
export interface QuoteResult {
  support?: Support;
  nearest?: string;
  error?: QiongliError;
  fileDigest?: string;
}

export interface WorkFile {
  path: string;
  digest: string;
  pages: number;
  printedPages?: (string | undefined)[];
  /** Much of it is pictures, so what is not found in its text may be there all the same. */
  isPartlyScanned: boolean;
}

/** All that the sources had to say about one sentence. */
export interface Comparison {
  sentence: PlacedSentence;
  tests: Map<DataNumber, NumberTest>;
  /** Its bound quotes, the row that its table's claim gives it, and its quotations where a cited work has them. */
  supports: (Support & { citationKey?: string; isQuotation?: true })[];
  /** The files in which a bound quote is a model's text. */
  modelWritten: string[];
  /** The sources that a claim on its table's caption names. */
  tables: string[];
  files: Map<CitedWork, WorkFile[]>;
  foundQuotations: Set<string>;
  /** For a sentence with no claim: its numbers that a cited work has anywhere, and that work's nearest passages. */
  foundNumbers: Set<DataNumber>;
  nearest: SourceSentence[];
}

export interface Comparisons {
  sentences: Map<PlacedSentence, Comparison>;
  quotes: Map<Quote, QuoteResult>;
  /** False if some files were still being indexed, and so could not be tied to their keys. */
  isComplete: boolean;
}

export interface ComparisonOptions extends WaitOptions {
  modelText: ModelText;
  /** Compare a sentence that has no claim with the whole text of what it cites. */
  withWholeText?: boolean;
  /** Texts that are not files, such as the brief, by path. */
  given?: Map<string, string>;
}

function openComparison(sentence: PlacedSentence): Comparison {
  return {
    sentence,
    tests: new Map(sentence.numbers.map((number) => [number, createNumberTest(number, sentence.text)])),
    supports: [],
    modelWritten: [],
    tables: [],
    files: new Map(sentence.works.map((work) => [work, []])),
    foundQuotations: new Set(),
    foundNumbers: new Set(),
    nearest: [],
  };
}

/** A cell may be in several rows, and words in several places. The one with most of the sentence's numbers is meant. */
function chooseOccurrence(occurrences: Support[], comparison: Comparison | undefined): Support | undefined {
  const tests = [...(comparison?.tests.values() ?? [])];
  const countNumbers = ({ quantities }: Support): number => tests.filter((test) => test(quantities)).length;
  return occurrences.toSorted((one, other) => countNumbers(other) - countNumbers(one))[0];
}

function compareQuote(source: Source, quote: Quote, sentences: Comparisons['sentences']): QuoteResult {
  const { words, page, citationKey, sentence, rows = [] } = quote;
  const own = sentence && sentences.get(sentence);
  const standing = chooseOccurrence(source.findQuote(words, page), own);
  const support = standing ?? source.findRowAgain(words);
  const nearest = standing
    ? undefined
    : (support?.sentence.quote ?? findNearestPassage(source.work.pages[(page ?? 1) - 1] ?? '', words));
  const result = { support, nearest, fileDigest: source.work.digest };
  if (support?.isModelText) own?.modelWritten.push(quote.path);
  if (quote.isVoid || support?.isModelText || !(support || source.isTable)) return result;
  if (support) own?.supports.push({ ...support, citationKey });
  else own?.tables.push(quote.path);
  for (const row of sentence && rows.length > 0 ? [sentence, ...rows] : []) {
    const comparison = sentences.get(row);
    if (!comparison || comparison.tables.includes(quote.path)) continue;
    if (row !== sentence) comparison.tables.push(quote.path);
    const found = source.findRow([...comparison.tests.values()], row.text, page);
    if (found && !found.isModelText) comparison.supports.push({ ...found, citationKey });
  }
  return result;
}

function compareWork(source: Source, comparison: Comparison, work: CitedWork, withWholeText: boolean): void {
  const { path, digest, pages, printedPages, picturePages = [] } = source.work;
  const { sentence, tests } = comparison;
  comparison.files
    .get(work)!
    .push({ path, digest, pages: pages.length, printedPages, isPartlyScanned: picturePages.length > pages.length / 4 });
  for (const quotation of sentence.quotations) {
    for (const support of source.findQuotation(quotation).filter(({ isModelText }) => !isModelText)) {
      comparison.foundQuotations.add(quotation);
      comparison.supports.push({ ...support, isQuotation: true });
    }
  }
  if (!withWholeText || comparison.supports.some(({ isQuotation }) => !isQuotation)) return;
  for (const [number, test] of tests) if (source.hasNumber(test)) comparison.foundNumbers.add(number);
  comparison.nearest.push(...source.findNearest(sentence.text));
}

async function openSource(
  library: Library,
  path: string,
  isCitedWork: boolean,
  { given, modelText }: ComparisonOptions,
): Promise<Source | QiongliError> {
  const text = given?.get(path);
  if (text !== undefined) return new Source({ path, digest: sha256(text), pages: [text] }, new Set());
  try {
    const work = await loadWorkText(library, findFile(library.project, path));
    return new Source(work, isPublished(path, isCitedWork) ? new Set() : modelText);
  } catch (error) {
    if (!(error instanceof QiongliError) || error.code === 'store-corrupt') throw error;
    return error;
  }
}

export async function compareWithSources(
  library: Library,
  subjects: PlacedSentence[],
  quotes: Quote[],
  options: ComparisonOptions,
): Promise<Comparisons> {
  const sentences = new Map(subjects.map((sentence) => [sentence, openComparison(sentence)]));
  const works = subjects.flatMap((sentence) => sentence.works);
  const keys = new Set(works.flatMap((work) => work.keys));
  const entries = new Set(works.flatMap((work) => work.entries));
  const { files, isComplete } = await findWorkFiles(library, [...keys], options, [...entries]);
  const citings = [...sentences.values()].flatMap((comparison) =>
    comparison.sentence.works.flatMap((work) =>
      work.keys.flatMap((key) => files.get(key) ?? []).map(({ path }) => ({ path, comparison, work })),
    ),
  );
  // An abstract stands for its work only in a sentence that quotes it, since much of the work is not in it.
  for (const { path, sentence } of quotes) {
    const comparison = sentence && sentences.get(sentence);
    const work = sentence?.works.find((one) => one.keys.some((key) => key === findAbstractKey(path)));
    if (comparison && work) citings.push({ path, comparison, work });
  }
  const citingsByPath = Map.groupBy(citings, ({ path }) => path);
  const quotesByPath = Map.groupBy(quotes, ({ path }) => path);
  const results: Comparisons['quotes'] = new Map();
  for (const path of new Set([...quotesByPath.keys(), ...citingsByPath.keys()])) {
    const quoted = quotesByPath.get(path) ?? [];
    const isCitedWork = citingsByPath.has(path) || quoted.some(({ citationKey }) => citationKey);
    const source = await openSource(library, path, isCitedWork, options);
    for (const quote of quoted)
      results.set(quote, source instanceof Source ? compareQuote(source, quote, sentences) : { error: source });
    if (!(source instanceof Source) || !citingsByPath.has(path) || source.isMostlyModelText()) continue;
    for (const { comparison, work } of citingsByPath.get(path) ?? [])
      compareWork(source, comparison, work, !!options.withWholeText);
  }
  return { sentences, quotes: results, isComplete };
}
