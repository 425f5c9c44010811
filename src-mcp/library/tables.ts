// What a model needs of a large table before its rows.
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { CsvError, Parser, type Info } from 'csv-parse';
import { takeWithinBytes } from '../contract/result-size.ts';
import { findDelimiter } from '../text/table-rows.ts';

export interface TableOutline {
  /** The first of them, if there are very many. */
  columns: string[];
  columnCount: number;
  /** Without the header and empty lines. */
  rowCount: number;
}

const FIRST_ROWS = 5;
const COLUMN_BYTES = 2000;
const SLICE_BYTES = 2 ** 16;

/** Lets other calls in between slices. */
async function* cutIntoSlices(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += SLICE_BYTES)
    yield await setImmediate(bytes.subarray(start, start + SLICE_BYTES));
}

/** `leadEnd` is where the first few rows end in `text`. Undefined for text that is no valid table. */
export async function outlineTable(text: string): Promise<{ table: TableOutline; leadEnd: number } | undefined> {
  const bytes = Buffer.from(text);
  const delimiter = findDelimiter(text);
  const options = { delimiter, relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
  try {
    const lead: { record: string[]; info: Info }[] = await Readable.from(cutIntoSlices(bytes))
      .pipe(new Parser({ ...options, info: true, to: FIRST_ROWS + 1 }))
      .toArray();
    const rowCount = await Readable.from(cutIntoSlices(bytes))
      .pipe(new Parser({ ...options, from: 2 }))
      .reduce((count: number) => count + 1, 0);
    const columns = lead[0]?.record ?? [];
    return {
      table: { columns: takeWithinBytes(columns, COLUMN_BYTES), columnCount: columns.length, rowCount },
      leadEnd: bytes.toString('utf8', 0, lead.at(-1)?.info.bytes).length,
    };
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}
