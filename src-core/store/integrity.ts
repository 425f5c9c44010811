import { Database } from './database.ts';
import { migrations } from './migrations.ts';

/** SQLite's own check does not look inside a text, so a page lost from a long one shows only as broken JSON. */
export const jsonColumns: Record<string, string[]> = {
  settings: ['value'],
  receipts: ['document'],
  projects: ['source_folders', 'targets'],
  revisions: ['files'],
  runs: ['document'],
  handoffs: ['document'],
  evidence: ['document'],
};

export function hasGarbledText(db: Database): boolean {
  return Object.entries(jsonColumns).some(([table, columns]) =>
    columns.some((column) => db.get(`SELECT 1 FROM ${table} WHERE NOT json_valid(${column})`)),
  );
}

function listColumns(db: Database): Set<string> {
  const sql = `SELECT tables.name || '.' || columns.name AS name
    FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'`;
  return new Set(db.all<{ name: string }>(sql).map(({ name }) => name));
}

function hasEveryColumn(db: Database): boolean {
  const fresh = new Database(':memory:');
  fresh.exec(migrations.join(';'));
  const expected = listColumns(fresh);
  fresh.close();
  return expected.isSubsetOf(listColumns(db));
}

export function isIntact(db: Database): boolean {
  const verdict = db.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check;
  return verdict === 'ok' && hasEveryColumn(db) && !hasGarbledText(db);
}
