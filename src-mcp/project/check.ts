// The audit behind `qiongli check`: no model, and nothing written in the project.
import { parse } from 'csv-parse/sync';
import { faults, QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { bibliographyOf, mayHoldReferences, type Bibliography } from './bibliography.ts';
import { documentText } from './extraction.ts';
import { sourceFault } from './faults.ts';
import { fileAt, projectFiles, type ProjectFile } from './files.ts';
import { formatOf, isBinary } from './formats.ts';
import { indexFiles, withLibrary, type Library } from './indexing.ts';
import { parseLocation, type Location } from './ledger-location.ts';
import { citationsIn } from './manuscript.ts';
import { explainAt } from './paths.ts';
import type { Project } from './projects.ts';
import { findQuote, nearestPassage } from './quotes.ts';
import { documentOf } from './reading.ts';
import { bare, isDistinctive, keysOf, type Reference } from './references.ts';
import { lineFinder, readText } from './text.ts';

const checkFault = faults({
  'citation-unknown': (key: string) => ({
    en: [
      `The citation key "${key}" is in no bibliography.`,
      'Correct the key, or add the work to your bibliography. If that is in another folder, add it as a source folder. In Markdown, write \\@ for an @ that is not a citation.',
    ],
    zh: [
      `引用键“${key}”不在任何参考文献库中。`,
      '请更正引用键，或把该文献加入文献库。若文献库在其他文件夹中，请把它添加为资料文件夹。在 Markdown 中，不是引用的 @ 请写成 \\@。',
    ],
  }),
  'key-duplicate': (key: string, first: string) => ({
    en: [`The key "${key}" is already used at ${first}.`, 'Remove one entry, or give it another key.'],
    zh: [`引用键“${key}”已在 ${first} 使用。`, '请删除其中一条，或为它改用其他引用键。'],
  }),
  'reference-duplicate': (key: string, firstKey: string, first: string) => ({
    en: [`"${key}" is the same work as "${firstKey}" at ${first}.`, 'Keep one entry, and cite its key everywhere.'],
    zh: [`“${key}”与 ${first} 的“${firstKey}”是同一篇文献。`, '请只保留一条，并统一使用它的引用键。'],
  }),
  'quote-changed': (claim: string, source: string, nearest: string) => ({
    en: [
      `The quote of ${claim} is no longer in ${source}. The nearest passage is: ${nearest}`,
      'Check that the source still supports the claim, then update the row.',
    ],
    zh: [
      `${claim} 的引文已不在 ${source} 中。最接近的段落是：${nearest}`,
      '请确认该资料是否仍支持这一论断，然后更新该行。',
    ],
  }),
  'quote-source-unreadable': (claim: string, cause: QiongliError) => ({
    en: [
      `The quote of ${claim} cannot be checked: ${cause.message}`,
      'Restore the source, or correct its path in the row.',
    ],
    zh: [`无法核对 ${claim} 的引文：${cause.in('zh').message}`, '请恢复该资料，或更正该行中的路径。'],
  }),
  'ledger-malformed': (line: number) => ({
    en: [
      `Line ${line} of the evidence ledger is not as Qiongli wrote it.`,
      'Restore the header and the source_location cells: a path, a colon, and the quote in quotation marks.',
    ],
    zh: [`证据台账第 ${line} 行的格式已被改动。`, '请恢复表头和 source_location 单元格：路径、冒号和带引号的引文。'],
  }),
});

export interface Finding {
  code: string;
  path: string;
  /** 1 for a finding about a whole file. */
  line: number;
  error: QiongliError;
}

export interface CheckReport {
  findings: Finding[];
  checked: { documents: number; citations: number; references: number; quotes: number };
  /** Word files, whose citations belong to Word's own reference manager. */
  notChecked: string[];
}

const LEDGER = 'evidence/claim-evidence-ledger.csv';
/** Instructions for hosts, in which @ names a file, and a repository's own pages, in which it names a person. */
const NOT_A_MANUSCRIPT = /(^|\/)(AGENTS|CLAUDE|QIONGLI-CLOUD|README|CHANGELOG|NEWS|CONTRIBUTING|LICENSE)(\.\w+)?\.md$/;

function isManuscript(path: string): boolean {
  return ['markdown', 'latex'].includes(formatOf(path) ?? '') && !NOT_A_MANUSCRIPT.test(path);
}

function finding(path: string, line: number, error: QiongliError): Finding {
  return { code: error.code, path, line, error };
}

/** Different DOIs, or else different authors, part two works of one title, such as two reviews of a book. */
function mayBeOneWork(one: Reference, other: Reference): boolean {
  if (one.doi && other.doi) return one.doi === other.doi;
  const [first, second] = [bare(one.author ?? ''), bare(other.author ?? '')];
  return first.includes(second) || second.includes(first);
}

/**
 * Within one file, every repeat is a finding. Across files only a work cited under two keys is, because
 * people keep several exports of one library.
 */
function duplicates(bibliography: Bibliography, cited: Set<string>): Finding[] {
  const seen = new Map<string, (Reference & { path: string })[]>();
  return bibliography.flatMap(({ path, references }) =>
    references.flatMap((reference) => {
      const { key, doi, year, line } = reference;
      if (!key) return [];
      const title = bare(reference.title);
      const marks = [
        `key:${key}`,
        ...(doi ? [`doi:${doi}`] : []),
        ...(isDistinctive(title) ? [`title:${title} ${year}`] : []),
      ];
      const first = marks
        .flatMap((mark) => seen.get(mark) ?? [])
        .filter((other) => other.key === key || mayBeOneWork(reference, other))
        .find((other) => other.path === path || (other.key !== key && cited.has(key) && cited.has(other.key!)));
      for (const mark of marks) seen.set(mark, [...(seen.get(mark) ?? []), { ...reference, path }]);
      if (!first) return [];
      const place = `${first.path}:${first.line}`;
      return [
        finding(
          path,
          line,
          first.key === key
            ? checkFault('key-duplicate', key, place)
            : checkFault('reference-duplicate', key, first.key!, place),
        ),
      ];
    }),
  );
}

/** Qiongli's own rows that rest on a file, each with the line on which it starts. */
function ledgerRows(text: string): { claim: string; location?: Location; line: number }[] {
  const lineAt = lineFinder(text);
  const start = text.search(/^.*\bclaim_id\b/im);
  if (start < 0) return /\bQL-/.test(text) ? [{ claim: '', line: 1 }] : [];
  // A spreadsheet saves with the separator of its own locale.
  const delimiter = /[,;\t]/.exec(text.slice(start))?.[0];
  const rows = parse<{ record: Record<string, string>; info: { lines: number } }>(text, {
    columns: (names: string[]) => names.map((name) => name.trim().toLowerCase()),
    from_line: lineAt(start),
    delimiter,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    trim: true,
  });
  return rows
    .filter(
      ({ record }) => record.claim_id?.startsWith('QL-') && !['brief', 'draft'].includes(record.evidence_type ?? ''),
    )
    .map(({ record, info }) => ({
      claim: record.claim_id!,
      location: parseLocation(record.source_location ?? ''),
      line: info.lines - (Object.values(record).join('').split('\n').length - 1),
    }));
}

async function sourceText(library: Library, { path, page }: Location): Promise<string> {
  const file = fileAt(library.project, path);
  if (!isBinary(formatOf(path))) return readText(file).text;
  return documentText(library.db, await documentOf(library, file), page);
}

async function checkLedger(library: Library, ledger: ProjectFile): Promise<{ findings: Finding[]; quotes: number }> {
  let rows: ReturnType<typeof ledgerRows>;
  try {
    rows = ledgerRows(readText(ledger).text);
  } catch (error) {
    const { lines = 1 } = error as { lines?: number };
    return {
      findings: [finding(LEDGER, lines, error instanceof QiongliError ? error : checkFault('ledger-malformed', lines))],
      quotes: 0,
    };
  }
  async function problemOf({ claim, location, line }: (typeof rows)[number]): Promise<QiongliError | undefined> {
    if (!location) return checkFault('ledger-malformed', line);
    const { path, page, quote } = location;
    try {
      const text = await sourceText(library, location);
      if (findQuote(text, quote)) return undefined;
      return checkFault('quote-changed', claim, page ? `${path}, p. ${page}` : path, nearestPassage(text, quote));
    } catch (error) {
      if (!(error instanceof QiongliError) || error.code === 'store-corrupt') throw error;
      return checkFault('quote-source-unreadable', claim, error);
    }
  }
  const findings: Finding[] = [];
  for (const row of rows) {
    const problem = await problemOf(row);
    if (problem) findings.push(finding(LEDGER, row.line, problem));
  }
  return { findings, quotes: rows.length };
}

export function checkProject(store: Store, project: Project): Promise<CheckReport> {
  return withLibrary(store, project, async (library) => {
    const findings: Finding[] = [];
    const own = projectFiles(project, { folder: '.' });
    const unread: Finding[] = [];
    const all = projectFiles(project, { onProblem: (problem, path) => unread.push(finding(path, 1, problem)) });
    const outcomes = await indexFiles(library, all.filter(mayHoldReferences));
    const bibliography = bibliographyOf(library, outcomes).sort((one, other) => (one.path < other.path ? -1 : 1));
    for (const [path, outcome] of outcomes) {
      // A LaTeX file is reported as a document.
      if (outcome instanceof QiongliError && formatOf(path) !== 'latex') unread.push(finding(path, 1, outcome));
    }
    for (const { path, brokenLines } of bibliography) {
      for (const line of brokenLines) findings.push(finding(path, line, sourceFault('reference-broken', path, line)));
    }

    const references = bibliography.flatMap((list) => list.references);
    const known = keysOf(references);
    const cited: string[] = [];
    const documents = own.filter(({ path }) => isManuscript(path));
    for (const file of documents) {
      try {
        const { text } = readText(file);
        const lineAt = lineFinder(text);
        for (const { key, offset } of citationsIn(file.path, text)) {
          cited.push(key);
          if (!known.has(key)) findings.push(finding(file.path, lineAt(offset), checkFault('citation-unknown', key)));
        }
      } catch (error) {
        findings.push(finding(file.path, 1, explainAt(file.path, error)));
      }
    }

    // A folder, a .txt or a .json probably holds data, but it may be where a missing key is.
    const isKeyMissing = cited.some((key) => !known.has(key));
    for (const one of unread) {
      const isNeeded = isManuscript(one.path) || /\.(bib|bibtex|biblatex|ris|nbib)$/i.test(one.path);
      const mayHoldKeys = mayHoldReferences(one) || !/\.\w+$/.test(one.path);
      if (isNeeded || (isKeyMissing && mayHoldKeys)) findings.push(one);
    }

    const ledger = own.find(({ path }) => path === LEDGER);
    const { findings: changedQuotes = [], quotes = 0 } = ledger ? await checkLedger(library, ledger) : {};
    return {
      findings: [...findings, ...duplicates(bibliography, new Set(cited)), ...changedQuotes].sort(
        (one, other) => one.path.localeCompare(other.path, 'en') || one.line - other.line,
      ),
      checked: { documents: documents.length, citations: cited.length, references: references.length, quotes },
      notChecked: own.map(({ path }) => path).filter((path) => formatOf(path) === 'docx'),
    };
  });
}
