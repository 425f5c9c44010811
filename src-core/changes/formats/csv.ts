// Rows in someone else's spreadsheet. A key is a column's name and the value in it; a value is the row's cells by column.
import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { changeFault } from '../faults.ts';
import type { Key, KeyedFormat } from './format.ts';

type Cells = Record<string, string>;

interface Table {
  header: string[];
  /** Where the header ends, and each row after it, in bytes and with its line end. */
  headerEnd: number;
  rows: { cells: Cells; end: number }[];
  delimiter: string;
}

export function parseCsv(text: string, file: string): Table {
  // Spreadsheets save with semicolons wherever the decimal mark is a comma.
  const delimiter = /[,;\t]/.exec(text)?.[0] ?? ',';
  try {
    const options = {
      bom: true,
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      info: true,
      relax_column_count: true,
      relax_quotes: true,
    };
    const [first, ...rest] = parse(text, options) as unknown as { record: string[]; info: { bytes: number } }[];
    const header = first?.record.map((name) => name.trim()) ?? [];
    const rows = rest.map(({ record, info }) => ({
      cells: Object.fromEntries(header.map((name, at) => [name, record[at] ?? ''])),
      end: info.bytes,
    }));
    return { header, headerEnd: first?.info.bytes ?? 0, rows, delimiter };
  } catch (error) {
    if (error instanceof CsvError) throw changeFault('file-unparsable', file, Number(error.lines), 1, error.message);
    throw error;
  }
}

function isRow(cells: Cells, [column, value]: Key): boolean {
  return cells[column!] === value;
}

function write(text: string, values: [Key, unknown][], file: string): string {
  const { header, headerEnd, rows, delimiter } = parseCsv(text, file);
  const added = values.flatMap(([, cells]) => (cells ? [cells as Cells] : []));
  const lineEnd = /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
  const render = (columns: string[], withHeader: boolean): string =>
    stringify(added, {
      columns,
      header: withHeader,
      delimiter,
      record_delimiter: lineEnd,
      quoted_match: /[\r\n]/,
      escape_formulas: true,
    });
  if (text.trim() === '') {
    const fresh = render(Object.keys(added[0] ?? {}), true);
    // Without a BOM, Excel garbles anything but ASCII.
    return /\P{ASCII}/u.test(fresh) ? `\ufeff${fresh}` : fresh;
  }
  const missing = added.flatMap(Object.keys).find((column) => !header.includes(column));
  if (missing) throw changeFault('file-unparsable', file, 1, 1, `the header has no column ${missing}`);

  const bytes = Buffer.from(text);
  const kept = rows.map(({ cells, end }, at) =>
    values.some(([key]) => isRow(cells, key)) ? '' : bytes.toString('utf8', rows[at - 1]?.end ?? headerEnd, end),
  );
  const ended = (lines: string): string => (/[\r\n]$/.test(lines) ? lines : lines + lineEnd);
  const result = ended(bytes.toString('utf8', 0, headerEnd) + kept.join('')) + render(header, false);
  return /[\r\n]$/.test(text) ? result : result.slice(0, -lineEnd.length);
}

let lastRead: { text: string; table: Table } | undefined;

export const csv: KeyedFormat = {
  read(text, key, file) {
    // A plan asks for hundreds of keys of the same text.
    if (lastRead?.text !== text) lastRead = { text, table: parseCsv(text, file) };
    return lastRead.table.rows.find(({ cells }) => isRow(cells, key))?.cells;
  },
  write,
  isEmpty: (text) => parseCsv(text, '').rows.length === 0,
};
