// A model's text stays text in the files that it writes. What the researcher put there is left alone.
import { QiongliError } from '../../src-core/errors.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import { createLineFinder } from '../text/plain.ts';
import { findDelimiter, isTableFile } from '../text/table-rows.ts';

/** Control characters but tabs and line ends, and those that reorder the text around them. */
const HIDDEN = /\r(?!\n)|[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069]/gu;
const FORMULA = /^\s*=|^\s*[+@-]./s;
/** What is a formula wherever its cell ends. */
const PLAIN_FORMULA = /^=|^[+@-][a-z]/i;
/** Such as -0.5, -1,5 %, -1e-3, -0.3** or -0.3 [-0.5, -0.1]. */
const SIGNED_NUMBER = /^\s*[+-][\d.,]+(e[+-]?\d+)? ?%?\**( [([][\d\s.,;%–−+-]+[)\]])?\s*$/i;

function requireNoHiddenCharacters({ before, after }: CandidateFile, field: string): void {
  const own = Object.groupBy(before?.match(HIDDEN) ?? [], (character) => character);
  const added = [...after.matchAll(HIDDEN)].filter(([character]) => !own[character]?.pop());
  if (added.length === 0) return;
  const [character] = added[0]!;
  // The researcher may have the same character, so the line named is one that they did not write.
  const ownLines = new Set(before?.split('\n'));
  const lines = after.split('\n');
  const findLine = createLineFinder(after);
  const holders = [...after.matchAll(HIDDEN)].filter(([one]) => one === character).map(({ index }) => findLine(index));
  const line = holders.find((number) => !ownLines.has(lines[number - 1]!)) ?? holders[0];
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  throw new QiongliError(
    'control-character',
    `${field} adds the invisible character U+${code}, on line ${line} of the file.`,
    'Remove it. In JSON, a LaTeX command such as \\begin, \\frac or \\ref needs its backslash doubled.',
  );
}

function isFormula(value: string): boolean {
  return FORMULA.test(value) && !SIGNED_NUMBER.test(value);
}

/** Puts an apostrophe before each cell that `isRun` and that was not in the table before. */
function escapeCells(before: string, after: string, separator: string, isRun: (value: string) => boolean): string {
  const cells = new RegExp(`(?<=^\ufeff?|[${separator}\r\n])(?:"((?:[^"]|"")*)"?|(?!\ufeff)[^${separator}\r\n]+)`, 'g');
  const readValue = (cell: string, quoted?: string): string => quoted?.replaceAll('""', '"') ?? cell;
  const own = new Set([...before.matchAll(cells)].map(([cell, quoted]) => readValue(cell, quoted)));
  return after.replace(cells, (cell, quoted?: string, at = 0) => {
    // A spreadsheet joins what follows an empty pair of quotes to the cell.
    const value = quoted === '' ? after.slice(at + 2, at + 3) : readValue(cell, quoted);
    return isRun(value) && !own.has(value) ? cell.replace(/^"?/, "$&'") : cell;
  });
}

function escapeFormulas({ before, after }: CandidateFile): string {
  const separator = findDelimiter(after);
  // A spreadsheet splits at the separator of its own locale, which may not be the file's.
  return [',', ';', '\t'].reduce(
    (text, one) =>
      escapeCells(before ?? '', text, one, one === separator ? isFormula : (value) => PLAIN_FORMULA.test(value)),
    after,
  );
}

export function makeInert(files: CandidateFile[]): CandidateFile[] {
  return files.map((file, at) => {
    requireNoHiddenCharacters(file, `files[${at}]`);
    return isTableFile(file.path) ? { ...file, after: escapeFormulas(file) } : file;
  });
}
