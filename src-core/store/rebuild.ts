// Makes a sound database from what is left of a damaged or deleted one and from its snapshot, and says what is missing.
import fs from 'node:fs';
import path from 'node:path';
import type { QiongliError } from '../errors.ts';
import { retryWhileInUse } from '../open-files.ts';
import { log } from '../log.ts';
import { dataFolder, type Machine } from '../machine.ts';
import { Database, isRejectedRow } from './database.ts';
import { lossFault } from './faults.ts';
import {
  listTableShapes,
  NOTHING_SALVAGED,
  salvageDatabase,
  salvageSnapshot,
  type Row,
  type SalvagedTable,
  type TableShape,
} from './salvage.ts';
import { isStranger, locateSnapshot, takeSnapshot, withSnapshotLock } from './snapshot.ts';
import { databaseFile, listKeptIds, migrate, setDatabaseAside } from './store.ts';

export interface Rebuild {
  /** How many of each the rebuilt database holds. */
  kept: { projects: number; runs: number; receipts: number };
  losses: QiongliError[];
}

/** One table's rows for the rebuilt database, and how far they can be trusted. */
interface MergedTable {
  rows: Row[];
  /** The table held exactly these rows. */
  isWhole: boolean;
  /** Rows that could not be read and were taken from the snapshot. */
  restored: { remnant: Row; row: Row }[];
  /** Rows that could not be read and are not in the snapshot. */
  lost: Row[];
  /** If the table may have held rows that left no trace: whether the snapshot stands in for them. */
  untraced?: 'from-snapshot' | 'lost';
}

function mergeTable({ key }: TableShape, found: SalvagedTable, snapshot: SalvagedTable): MergedTable {
  const keyOf = (row: Row): string => JSON.stringify(key.map((column) => row[column]));
  const copies = new Map(snapshot.rows.map((row) => [keyOf(row), row]));
  const restored = found.remnants.flatMap((remnant) => {
    const row = copies.get(keyOf(remnant));
    return row ? { remnant, row: { ...row, rowid: remnant.rowid } } : [];
  });
  const lost = found.remnants.filter((remnant) => !copies.has(keyOf(remnant)));
  const traced = new Set([...found.rows, ...found.remnants].map(keyOf));
  // When every row is accounted for, one that only the snapshot has was deleted on purpose.
  const others = found.isAccountedFor ? [] : snapshot.rows.filter((row) => !traced.has(keyOf(row)));
  const isSnapshotWhole = snapshot.isAccountedFor && snapshot.remnants.length === 0;
  return {
    rows: [...found.rows, ...restored.map(({ row }) => row), ...others].sort((one, other) => one.rowid - other.rowid),
    isWhole: found.isAccountedFor && found.remnants.length === 0,
    restored,
    lost,
    untraced: found.isAccountedFor ? undefined : isSnapshotWhole ? 'from-snapshot' : 'lost',
  };
}

/** A row that repeats a key, or lacks its run or a value, is left out. */
function insertRows(db: Database, { name, columns }: TableShape, rows: Row[]): void {
  for (const row of rows) {
    const present = columns.filter((column) => column in row);
    const sql = `INSERT INTO ${name} (${present.join(', ')}) VALUES (${present.map(() => '?').join(', ')})`;
    try {
      if (present.length > 0) db.run(sql, ...present.map((column) => row[column]!));
    } catch (error) {
      if (!isRejectedRow(error)) throw error;
    }
  }
}

/** Works out again the tables that repeat parts of others, so that they agree with what was salvaged. */
function deriveTables(db: Database, isWhole: (...tables: string[]) => boolean): void {
  if (!isWhole('runs', 'applied_tasks')) {
    db.exec(`DELETE FROM applied_tasks;
      INSERT OR IGNORE INTO applied_tasks (project_id, task_id, run_id)
      SELECT project_id, task.value ->> 'taskId', runs.id FROM runs, json_each(document, '$.tasks') AS task
      WHERE task.value ->> 'state' = 'applied'`);
  }
  if (!isWhole('receipts')) {
    db.exec(`UPDATE receipts SET undone_by = undo.id FROM receipts AS undo
      WHERE undo.done AND undo.undone_by IS NULL AND undo.document ->> '$.facts.undoes' = receipts.id`);
  }
  if (!isWhole('written_files')) {
    db.exec(`INSERT OR IGNORE INTO written_files (project_id, path, receipt_id)
      SELECT document ->> '$.subject.id', change.value ->> 'path', receipts.id
      FROM receipts, json_each(document, '$.changes') AS change
      WHERE done AND document ->> 'action' = 'apply' AND change.value ->> '$.after.kind' = 'file'
      ORDER BY receipts.rowid`);
  }
  // A handoff is bound to its run's state and its project's revision. The next tool issues it again.
  if (!isWhole('runs', 'revisions', 'handoffs')) db.exec('DELETE FROM handoffs');
}

/** Runs and receipts need their project's row. One that is gone is listed as a project whose folder is missing. */
function addStandInProjects(db: Database, machine: Machine): string[] {
  const added = db.all<{ id: string }>(
    `INSERT INTO projects (id, root, listed)
     SELECT id, ? || id, 1 FROM (
       SELECT project_id AS id FROM runs
       UNION SELECT document ->> '$.subject.id' FROM receipts WHERE document ->> '$.subject.kind' = 'project'
     ) WHERE id NOT IN (SELECT id FROM projects) RETURNING id`,
    path.join(dataFolder(machine), 'unknown-folder') + path.sep,
  );
  return added.map(({ id }) => id);
}

/** True if it had to be switched on. A snapshot that has it off may be older than the user's choice. */
function tightenApproval(db: Database, settings: MergedTable, found: SalvagedTable): boolean {
  const isIt = (row: Row): boolean => row.name === 'approveOnlyInApp';
  const isKnown = found.rows.some(isIt) || (found.isAccountedFor && !found.remnants.some(isIt));
  if (isKnown || settings.rows.find(isIt)?.value === 'true') return false;
  db.exec("INSERT OR REPLACE INTO settings (name, value) VALUES ('approveOnlyInApp', 'true')");
  return true;
}

/** The ids of runs or receipts that left a remnant or a folder, and are not in the rebuilt database. */
function listMissingIds(db: Database, table: 'runs' | 'receipts', merged: MergedTable, folders: string[]): string[] {
  const known = new Set([...merged.lost.map(({ id }) => String(id)), ...(merged.untraced ? folders : [])]);
  return [...known].filter((id) => !db.get(`SELECT 1 FROM ${table} WHERE id = ?`, id));
}

function listLosses(db: Database, machine: Machine, merged: Map<string, MergedTable>): QiongliError[] {
  const time = fs.statSync(locateSnapshot(machine), { throwIfNoEntry: false })?.mtime.toLocaleString('sv') ?? '';
  const drafts = path.join(dataFolder(machine), 'drafts');
  const backups = path.join(dataFolder(machine), 'backups');
  const projects = merged.get('projects')!;
  const runs = merged.get('runs')!;
  const settings = merged.get('settings')!;
  const isOtherSetting = ({ name }: Row): boolean => name !== 'approveOnlyInApp';

  const bareProjects = projects.lost.flatMap(({ root }) => (root ? String(root) : []));
  const lostRuns = listMissingIds(db, 'runs', runs, listKeptIds(machine, 'drafts'));
  const lostReceipts = listMissingIds(db, 'receipts', merged.get('receipts')!, listKeptIds(machine, 'backups'));
  const setBackRuns = runs.restored
    .filter(({ remnant, row }) => remnant.updated_at !== row.updated_at)
    .map(({ row }) => String(row.id));
  const hasOldSettings =
    settings.untraced === 'from-snapshot' || settings.restored.some(({ row }) => isOtherSetting(row));
  const hasOldProjects = projects.untraced === 'from-snapshot' || projects.restored.length > 0;
  const hasOldRuns = runs.untraced === 'from-snapshot';
  const isAllOld = hasOldProjects && hasOldRuns && hasOldSettings;
  return [
    isAllOld && lossFault('all-from-snapshot', time),
    (projects.untraced === 'lost' || projects.lost.length > bareProjects.length) && lossFault('projects-lost'),
    bareProjects.length > 0 && lossFault('project-choices-lost', bareProjects),
    !isAllOld && hasOldProjects && lossFault('projects-from-snapshot', time),
    lostRuns.length > 0 && lossFault('runs-lost', lostRuns, drafts),
    setBackRuns.length > 0 && lossFault('runs-set-back', setBackRuns, time, drafts),
    !isAllOld && hasOldRuns && lossFault('runs-from-snapshot', time),
    lostReceipts.length > 0 && lossFault('receipts-lost', lostReceipts, backups),
    (settings.untraced === 'lost' || settings.lost.some(isOtherSetting)) && lossFault('settings-lost'),
    !isAllOld && hasOldSettings && lossFault('settings-from-snapshot', time),
  ].filter((loss) => typeof loss !== 'boolean');
}

/** Fills `db`, which is migrated and empty, and writes nothing else. */
export function salvageInto(db: Database, machine: Machine): Rebuild {
  const shapes = listTableShapes(db);
  const { tables, isOriginal } = salvageDatabase(databaseFile(machine), shapes, (found) => isStranger(machine, found));
  const snapshot = salvageSnapshot(locateSnapshot(machine), shapes);
  const readOriginal = (name: string): SalvagedTable => (isOriginal && tables.get(name)) || NOTHING_SALVAGED;
  const merged = new Map(
    shapes.map((shape) => [
      shape.name,
      mergeTable(shape, readOriginal(shape.name), snapshot?.get(shape.name) ?? NOTHING_SALVAGED),
    ]),
  );
  return db.transaction(() => {
    for (const shape of shapes) {
      const { rows, lost } = merged.get(shape.name)!;
      insertRows(db, shape, rows);
      // The indexes of projects hold each one's id and folder, which is enough to list it.
      if (shape.name === 'projects')
        insertRows(
          db,
          shape,
          lost.map((remnant) => ({ listed: 1, ...remnant })),
        );
      // What was done in a database started in place of the lost one is kept too.
      if (!isOriginal) insertRows(db, shape, tables.get(shape.name)!.rows);
    }
    deriveTables(db, (...names) => names.every((name) => merged.get(name)!.isWhole));
    const losses = listLosses(db, machine, merged);
    const standIns = addStandInProjects(db, machine);
    if (standIns.length > 0) losses.unshift(lossFault('project-folders-lost', standIns));
    if (tightenApproval(db, merged.get('settings')!, readOriginal('settings'))) {
      losses.push(lossFault('approval-setting-lost'));
    }
    const kept = db.get<Rebuild['kept']>(`SELECT (SELECT count(*) FROM projects WHERE listed) AS projects,
      (SELECT count(*) FROM runs) AS runs, (SELECT count(*) FROM receipts WHERE done) AS receipts`)!;
    return { kept: { ...kept }, losses };
  });
}

/**
 * Sets the database aside and puts a rebuilt one in its place. The rebuilt one becomes the snapshot first, so after a
 * crash at any step the next rebuild has all that this one had.
 */
export function rebuildDatabase(machine: Machine, isStillNeeded: () => boolean): void {
  withSnapshotLock(machine, () => {
    if (!isStillNeeded()) return;
    const staged = `${databaseFile(machine)}.new`;
    fs.rmSync(`${staged}-journal`, { force: true });
    fs.writeFileSync(staged, '', { mode: 0o600 });
    const db = new Database(staged);
    try {
      migrate(db, staged);
      const { losses } = salvageInto(db, machine);
      takeSnapshot(machine, db);
      for (const loss of losses) log(machine, 'rebuild-loss', { error: loss });
    } finally {
      db.close();
    }
    setDatabaseAside(machine);
    retryWhileInUse(() => fs.renameSync(staged, databaseFile(machine)));
    log(machine, 'database-rebuilt');
  });
}
