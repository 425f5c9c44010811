/**
 * Old and new sidecars share one database, so a migration only adds. One that older programs cannot
 * live with also raises `reader.minimum`.
 */
export const migrations: string[] = [
  `
  CREATE TABLE reader (minimum INTEGER NOT NULL);
  INSERT INTO reader VALUES (1);

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

  -- A receipt that is not yet done is the journal of a change under way.
  CREATE TABLE receipts (
    id TEXT PRIMARY KEY, done INTEGER NOT NULL, subject TEXT NOT NULL, undone_by TEXT, document TEXT NOT NULL
  );
  CREATE INDEX receipts_by_subject ON receipts (subject);

  CREATE TABLE activations (
    host TEXT NOT NULL, install_id TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (host, install_id)
  );

  CREATE TABLE projects (
    id TEXT PRIMARY KEY, root TEXT NOT NULL UNIQUE, listed INTEGER NOT NULL,
    source_folders TEXT NOT NULL DEFAULT '[]', targets TEXT NOT NULL DEFAULT '{}'
  );
  `,
];
