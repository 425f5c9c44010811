// Ways into a database whose damage keeps SQLite from pages that are whole. Each works on a temporary copy.
// The layout is at https://www.sqlite.org/fileformat.html.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Database } from './database.ts';
import { migrations } from './migrations.ts';

const PAGE_BYTES = 4096;
const PAGE_COUNT_OFFSET = 28;
const FREE_LIST_OFFSET = 32;
const TABLE_LEAF = 0x0d;

function withTemporaryFile<Result>(work: (file: string) => Result): Result {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'qiongli-salvage-'));
  try {
    return work(path.join(folder, 'copy.db'));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function copyLog(file: string, copy: string): void {
  if (fs.existsSync(`${file}-wal`)) fs.copyFileSync(`${file}-wal`, `${copy}-wal`);
}

/**
 * The first page says where each table starts. The first migration puts its tables at the same pages in every database,
 * so the copy gets the first page of a new one.
 */
export function withNewFirstPage<Result>(file: string, read: (copy: string) => Result): Result {
  return withTemporaryFile((copy) => {
    const template = new Database(copy);
    template.exec(`BEGIN; ${migrations[0]}; COMMIT`);
    template.close();
    const firstPage = fs.readFileSync(copy).subarray(0, PAGE_BYTES);
    // Zero has SQLite count the pages itself, which also opens a file that was cut short.
    firstPage.writeUInt32BE(0, PAGE_COUNT_OFFSET);
    fs.writeFileSync(copy, Buffer.concat([firstPage, fs.readFileSync(file).subarray(PAGE_BYTES)]));
    copyLog(file, copy);
    return read(copy);
  });
}

function slicePage(bytes: Buffer, page: number): Buffer {
  return bytes.subarray((page - 1) * PAGE_BYTES, page * PAGE_BYTES);
}

/** A page that is no longer in use may still hold an earlier state of a row. */
function listFreePages(bytes: Buffer): Set<number> {
  const free = new Set<number>();
  for (let trunk = bytes.readUInt32BE(FREE_LIST_OFFSET); trunk > 0 && !free.has(trunk);) {
    const page = slicePage(bytes, trunk);
    if (page.length < PAGE_BYTES) break;
    free.add(trunk);
    const end = Math.min(8 + 4 * page.readUInt32BE(4), PAGE_BYTES);
    for (let at = 8; at < end; at += 4) free.add(page.readUInt32BE(at));
    trunk = page.readUInt32BE(0);
  }
  return free;
}

/**
 * A table's root page lists the pages that hold its rows. In place of a damaged root, this puts each page of rows in
 * turn, whichever table it belongs to, and calls `read`.
 */
export function readEachLeafAsRoot<Item>(file: string, table: string, read: (db: Database) => Item[]): Item[] {
  return withTemporaryFile((copy) => {
    fs.copyFileSync(file, copy);
    copyLog(file, copy);
    const whole = new Database(copy);
    const { rootpage } = whole.get<{ rootpage: number }>('SELECT rootpage FROM sqlite_schema WHERE name = ?', table)!;
    // Closing moves the log's pages into the file.
    whole.close();
    const bytes = fs.readFileSync(copy);
    const free = listFreePages(bytes);
    const pages = Array.from({ length: bytes.length / PAGE_BYTES }, (_, at) => at + 1);
    const leaves = pages.filter((page) => slicePage(bytes, page)[0] === TABLE_LEAF && !free.has(page));
    return leaves.flatMap((leaf) => {
      const handle = fs.openSync(copy, 'r+');
      fs.writeSync(handle, slicePage(bytes, leaf), 0, PAGE_BYTES, (rootpage - 1) * PAGE_BYTES);
      fs.closeSync(handle);
      const db = new Database(copy);
      try {
        return read(db);
      } finally {
        db.close();
      }
    });
  });
}
