// Reads what can be read of a damaged database.
import fs from 'node:fs';
import { Database, isDamage } from './database.ts';
import { storeFault } from './faults.ts';
import { jsonColumns } from './integrity.ts';
import { migrations } from './migrations.ts';
import { readEachLeafAsRoot, withNewFirstPage } from './pages.ts';

export type Row = { rowid: number } & Record<string, string | number | null>;

/** A table as today's migrations make it. */
export interface TableShape {
  name: string;
  columns: string[];
  key: string[];
  indexes: { name: string; columns: string[]; isKey: boolean }[];
}

export interface SalvagedTable {
  rows: Row[];
  /** What is left of rows that cannot be read whole: the columns that are not garbled, or that an index repeats. */
  remnants: Row[];
  /** Every row that the table held is in one of the two lists. */
  isAccountedFor: boolean;
}

export const NOTHING_SALVAGED: SalvagedTable = { rows: [], remnants: [], isAccountedFor: false };

/** How far to look past the last readable row when the table's end is damaged too. */
const ROWS_PROBED = 300;

function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

/** Every table that holds data, parents first. */
export function listTableShapes(db: Database): TableShape[] {
  const names = (sql: string, ...values: string[]): string[] =>
    db.all<{ name: string }>(sql, ...values).map(({ name }) => name);
  return names("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'reader' ORDER BY rowid").map(
    (name) => ({
      name,
      columns: names('SELECT name FROM pragma_table_info(?)', name),
      key: names('SELECT name FROM pragma_table_info(?) WHERE pk', name),
      indexes: db
        .all<{ name: string; origin: string }>('SELECT name, origin FROM pragma_index_list(?) WHERE NOT partial', name)
        .map((index) => ({
          name: index.name,
          columns: names('SELECT name FROM pragma_index_info(?)', index.name),
          isKey: index.origin === 'pk',
        })),
    }),
  );
}

/** A scan ends at the first damaged page. Seeking each row from the top reaches the pages behind it. */
function seekReadableRows(db: Database, table: string): Row[] {
  const last = unlessDamaged(() => db.get<Row>(`SELECT max(rowid) AS rowid FROM ${table}`))?.rowid;
  const rows: Row[] = [];
  for (let next = 1; next <= (last ?? (rows.at(-1)?.rowid ?? 0) + ROWS_PROBED); next++) {
    const row = unlessDamaged(() => db.get<Row>(`SELECT rowid, * FROM ${table} WHERE rowid >= ? LIMIT 1`, next));
    if (row) rows.push(row);
    next = Math.max(next, row?.rowid ?? 0);
  }
  return rows;
}

function isJson(value: unknown): boolean {
  try {
    JSON.parse(value as string);
    return typeof value === 'string';
  } catch {
    return false;
  }
}

function listGarbledColumns(table: string, row: Row): string[] {
  return (jsonColumns[table] ?? []).filter((column) => !isJson(row[column]));
}

/** With a table's root page damaged, its rows are found elsewhere in the file by what its indexes say of them. */
function findUnreachableRows(file: string, table: string, remnants: Map<number, Row>): Row[] {
  const agreesWithIndexes = (row: Row): boolean =>
    remnants.has(row.rowid) &&
    Object.entries(remnants.get(row.rowid)!).every(([column, value]) => row[column] === value);
  const found = readEachLeafAsRoot(
    file,
    table,
    (db) => unlessDamaged(() => db.all<Row>(`SELECT rowid, * FROM ${table}`)) ?? [],
  );
  return found.filter((row) => agreesWithIndexes(row) && listGarbledColumns(table, row).length === 0);
}

function salvageTable(db: Database, file: string, { name, key, indexes }: TableShape): SalvagedTable {
  const scanned = unlessDamaged(() => db.all<Row>(`SELECT rowid, * FROM ${name}`));
  const rows = new Map<number, Row>();
  const remnants = new Map<number, Row>();
  for (const row of scanned ?? seekReadableRows(db, name)) {
    const garbled = listGarbledColumns(name, row);
    for (const column of garbled) delete row[column];
    (garbled.length > 0 ? remnants : rows).set(row.rowid, row);
  }
  let isAccountedFor = scanned !== undefined;
  for (const index of scanned ? [] : indexes) {
    const columns = index.columns.join(', ');
    const sql = `SELECT rowid, ${columns} FROM ${name} INDEXED BY ${index.name} ORDER BY ${columns}`;
    const entries = unlessDamaged(() => db.all<Row>(sql));
    if (entries && index.isKey) isAccountedFor = true;
    for (const entry of entries ?? []) {
      if (!rows.has(entry.rowid)) remnants.set(entry.rowid, { ...remnants.get(entry.rowid), ...entry });
    }
  }
  const isRootLost = !scanned && rows.size === 0 && remnants.size > 0;
  for (const row of isRootLost ? findUnreachableRows(file, name, remnants) : []) {
    rows.set(row.rowid, row);
    remnants.delete(row.rowid);
  }
  const named = [...remnants.values()].filter((remnant) => key.every((column) => column in remnant));
  return { rows: [...rows.values()], remnants: named, isAccountedFor };
}

export interface SalvagedFile {
  /** By name. Empty if the file is gone. */
  tables: Map<string, SalvagedTable>;
  /** False for a sound database that was started in place of the lost one. */
  isOriginal: boolean;
}

/** Undefined if not even the list of tables can be read. */
function readTables(
  file: string,
  shapes: TableShape[],
  isStranger: (db: Database) => boolean,
): SalvagedFile | undefined {
  const db = new Database(file);
  try {
    if (!unlessDamaged(() => db.get('SELECT 1 FROM sqlite_schema'))) return undefined;
    // A rebuild would drop the tables and columns that only the newer program knows.
    const { user_version } = db.get<{ user_version: number }>('PRAGMA user_version')!;
    if (user_version > migrations.length) throw storeFault('store-too-new', file);
    const tables = new Map(shapes.map((shape) => [shape.name, salvageTable(db, file, shape)]));
    return { tables, isOriginal: !isStranger(db) };
  } finally {
    db.close();
  }
}

export function salvageDatabase(
  file: string,
  shapes: TableShape[],
  isStranger: (db: Database) => boolean,
): SalvagedFile {
  const hasContent = !!fs.statSync(file, { throwIfNoEntry: false })?.size;
  const salvaged =
    hasContent &&
    (readTables(file, shapes, isStranger) ?? withNewFirstPage(file, (copy) => readTables(copy, shapes, () => false)));
  return salvaged || { tables: new Map(), isOriginal: true };
}

/** A snapshot's tables start at other pages than a database's, so its first page cannot be stood in for. */
export function salvageSnapshot(file: string, shapes: TableShape[]): Map<string, SalvagedTable> | undefined {
  return fs.existsSync(file) ? readTables(file, shapes, () => false)?.tables : undefined;
}
