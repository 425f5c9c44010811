// Rows in someone else's spreadsheet. A key is a column's name and the value in it; a value is the row's cells by column.
import { CsvError, parse, type Info } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { fileFault } from '../../file-faults.ts';
import type { Key, KeyedFormat } from './format.ts';
import { parseCauses } from './parse-causes.ts';

type Cells = Record<string, string>;

/** Spreadsheets save with semicolons wherever the decimal mark is a comma. */
const SEPARATOR = /[,;\t]/;

interface TableRow {
  cells: Cells;
  /** Every cell as it is saved, also those under no column name. */
  record: string[];
  /** Where the row ends, in bytes and with its line end. */
  end: number;
  /** The line on which it starts. */
  line: number;
}

interface CsvTable {
  header: string[];
  /** Where the header ends, in bytes and with its line end. */
  headerEnd: number;
  rows: TableRow[];
  delimiter: string;
}

/** "Claim ID" is the column claim_id. */
function normalizeColumnName(cell: string): string {
  return cell
    .replaceAll('"', '')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

function findHeaderStart(text: string, column: string): number {
  for (const { 0: line, index } of text.matchAll(/^.+/gm)) {
    if (line.split(SEPARATOR).map(normalizeColumnName).includes(column)) return index;
  }
  return 0;
}

/** Empty cells at the end are left out, so that a column added to the sheet changes no row that does not use it. */
function nameCells(header: string[], record: string[]): Cells {
  const values = header.map((_name, at) => record[at]?.trim() ?? '');
  return Object.fromEntries(values.slice(0, values.findLastIndex(Boolean) + 1).map((cell, at) => [header[at], cell]));
}

/** The header is the first line that names `column`, since a sheet may have a title or notes above it. */
export function parseCsv(text: string, file: string, column?: string): CsvTable {
  const start = column ? findHeaderStart(text, column) : 0;
  const above = text.slice(0, start);
  const table = text.slice(start);
  const delimiter = SEPARATOR.exec(table)?.[0] ?? ',';
  try {
    const options = {
      bom: true,
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      info: true,
      relax_column_count: true,
      relax_quotes: true,
    };
    const [first, ...rest] = parse(table, options) as unknown as { record: string[]; info: Info }[];
    const header = first?.record.map(normalizeColumnName) ?? [];
    const skipped = Buffer.byteLength(above);
    const linesAbove = above.split('\n').length - 1;
    const rows = rest.map(({ record, info }, at) => ({
      cells: nameCells(header, record),
      record,
      end: skipped + info.bytes,
      line: linesAbove + (rest[at - 1] ?? first!).info.lines + 1,
    }));
    return { header, headerEnd: skipped + (first?.info.bytes ?? 0), rows, delimiter };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === 'CSV_QUOTE_NOT_CLOSED' ? parseCauses.openQuote : parseCauses.stray;
    throw fileFault('file-unparsable', file, above.split('\n').length - 1 + Number(error.lines), 1, cause);
  }
}

function isRow(cells: Cells, [column, value]: Key): boolean {
  return cells[column!] === value;
}

/** Changes only the cells that differ, so that the researcher's own notes and formulas in the row stay as they are. */
function updateRecord(header: string[], { cells, record }: TableRow, wanted: Cells): string[] {
  return Array.from({ length: Math.max(header.length, record.length) }, (_, at) => {
    const name = header[at];
    const isSame = !name || (wanted[name] ?? '') === (cells[name] ?? '');
    return isSame ? (record[at] ?? '') : (wanted[name] ?? '').replace(/^(?=[=+@-])/, "'");
  });
}

function write(text: string, values: [Key, unknown][], file: string): string {
  const { header, headerEnd, rows, delimiter } = parseCsv(text, file, values[0]?.[0][0]);
  const matches = rows.map(({ cells }) => values.find(([key]) => isRow(cells, key)));
  const added = values.flatMap((value) => (value[1] && !matches.includes(value) ? [value[1] as Cells] : []));
  const lineEnd = /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
  const style = { delimiter, record_delimiter: lineEnd, quoted_match: /[\r\n]/ };
  const render = (columns: string[], withHeader: boolean): string =>
    stringify(added, { ...style, columns, header: withHeader, escape_formulas: true });
  if (text.trim() === '') {
    const fresh = render(Object.keys(added[0] ?? {}), true);
    // Without a BOM, Excel garbles anything but ASCII.
    return /\P{ASCII}/u.test(fresh) ? `\ufeff${fresh}` : fresh;
  }
  const missing = added.flatMap(Object.keys).find((column) => !header.includes(column));
  const bytes = Buffer.from(text);
  if (missing) {
    const line = bytes.toString('utf8', 0, headerEnd).trimEnd().split('\n').length;
    throw fileFault('file-unparsable', file, line, 1, {
      en: `the header has no column ${missing}`,
      zh: `表头缺少 ${missing} 列`,
    });
  }

  const kept = rows.map((row, at) => {
    if (!matches[at]) return bytes.toString('utf8', rows[at - 1]?.end ?? headerEnd, row.end);
    const wanted = matches[at][1] as Cells | undefined;
    return wanted ? stringify([updateRecord(header, row, wanted)], style) : '';
  });
  const ended = (lines: string): string => (/[\r\n]$/.test(lines) ? lines : lines + lineEnd);
  const result = ended(bytes.toString('utf8', 0, headerEnd) + kept.join('')) + render(header, false);
  return /[\r\n]$/.test(text) ? result : result.slice(0, -lineEnd.length);
}

/** The header and the rows that `keys` name, as they are saved. */
export function excerptRows(text: string, keys: Key[], file: string): string {
  const { headerEnd, rows } = parseCsv(text, file, keys[0]?.[0]);
  const bytes = Buffer.from(text);
  const named = rows.map(({ cells, end }, at) =>
    keys.some((key) => isRow(cells, key)) ? bytes.toString('utf8', rows[at - 1]?.end ?? headerEnd, end) : '',
  );
  return bytes.toString('utf8', 0, headerEnd) + named.join('');
}

let lastRead: { text: string; column?: string; table: CsvTable } | undefined;

export const csv: KeyedFormat = {
  read(text, key, file) {
    // A plan asks for hundreds of keys of the same text.
    const [column] = key;
    if (lastRead?.text !== text || lastRead.column !== column)
      lastRead = { text, column, table: parseCsv(text, file, column) };
    return lastRead.table.rows.find(({ cells }) => isRow(cells, key))?.cells;
  },
  write,
  isEmpty: (text) => parseCsv(text, '').rows.length === 0,
};
