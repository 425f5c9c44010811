// Zotero holds its database locked, with recent changes in a log, so only a copy of both is ever opened.
import fs from 'node:fs';
import path from 'node:path';
import { errnoOf, explain, faults } from '../../../src-core/errors.ts';
import { Database, isDamage } from '../../../src-core/store/database.ts';

export const zoteroFault = faults({
  'zotero-missing': () => ({
    en: [
      'There is no zotero.sqlite in the folder that was given for Zotero.',
      'Link the folder that Zotero shows under Settings → Advanced → Data Directory Location.',
    ],
    zh: ['所选的 Zotero 文件夹中没有 zotero.sqlite。', '请关联 Zotero 在“设置 → 高级 → 数据存储位置”中显示的文件夹。'],
  }),
  'zotero-unreadable': () => ({
    en: [
      'Qiongli could not get a sound copy of Zotero’s database.',
      'Let Zotero finish syncing, and try again. If it goes on, use Check Database Integrity in Zotero’s settings.',
    ],
    zh: [
      '穷理无法得到 Zotero 数据库的完好副本。',
      '请等 Zotero 同步完成后重试。若仍然如此，请在 Zotero 设置中检查数据库完整性。',
    ],
  }),
  'zotero-schema-unknown': () => ({
    en: [
      'Zotero’s database has a schema that this Qiongli does not know.',
      'Update Zotero and Qiongli. Until then, export the library as BibTeX into the project.',
    ],
    zh: [
      '此版本的穷理不认识该 Zotero 数据库的结构。',
      '请更新 Zotero 和穷理。在此之前，可把文库导出为 BibTeX 放入项目。',
    ],
  }),
  'zotero-collection-unknown': (name: string) => ({
    en: [
      `Zotero has no single library or collection "${name}".`,
      'Link one that "qiongli zotero list" shows, by its id.',
    ],
    zh: [`Zotero 中没有唯一名为“${name}”的文库或分类。`, '请重新选择要关联的文库或分类。'],
  }),
});

/** The journal is that of Zotero 9 and earlier, whose unfinished change the copy must roll back. */
const SUFFIXES = ['', '-wal', '-journal'];
const ATTEMPTS = 3;

export function stampDatabase(file: string): string {
  return SUFFIXES.map((suffix) => fs.statSync(file + suffix, { throwIfNoEntry: false }))
    .map((stat) => (stat ? `${stat.size} ${stat.mtimeMs}` : ''))
    .join();
}

/** False if Zotero wrote meanwhile. */
function copyDatabase(file: string, copy: string): boolean {
  const stamp = stampDatabase(file);
  for (const suffix of SUFFIXES) {
    try {
      fs.copyFileSync(file + suffix, copy + suffix, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(copy + suffix, 0o600);
    } catch (error) {
      if (errnoOf(error) !== 'ENOENT') throw error;
    }
  }
  return stampDatabase(file) === stamp;
}

export function withCheckedCopy<Result>(file: string, scratchParent: string, read: (db: Database) => Result): Result {
  if (!fs.existsSync(file)) throw zoteroFault('zotero-missing');
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const scratch = fs.mkdtempSync(path.join(scratchParent, 'zotero-copy-'));
    const copy = path.join(scratch, 'copy.sqlite');
    let db: Database | undefined;
    try {
      if (!copyDatabase(file, copy)) continue;
      db = new Database(copy);
      if (db.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check === 'ok') return read(db);
    } catch (error) {
      if (explain(error).code !== 'store-corrupt') throw isDamage(error) ? zoteroFault('zotero-schema-unknown') : error;
    } finally {
      db?.close();
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  }
  throw zoteroFault('zotero-unreadable');
}
