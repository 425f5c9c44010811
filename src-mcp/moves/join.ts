// Makes one project of two: the one whose folder moved, and its double, which a host or a person began in the new place.
import { formatSubject } from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import { chooseSourceName, isFolder, listSourceNames, pointSourceAt, type SourceFolder } from '../projects/projects.ts';

/** Each ledger row goes on naming its folder, unless both projects gave one name to two folders that exist. */
export function joinSourceFolders(own: SourceFolder[], ofDouble: SourceFolder[]): SourceFolder[] {
  const grants = ofDouble.flatMap((source) =>
    listSourceNames(source)
      .toReversed()
      .map((name) => ({ name, root: source.root })),
  );
  return grants.reduce((joined, { name, root }) => {
    const rival = joined.find((source) => source.root !== root && listSourceNames(source).includes(name));
    return pointSourceAt(joined, rival && isFolder(rival.root) ? chooseSourceName(joined, root) : name, root);
  }, own);
}

/** Gives a project all that is stored under its double's id, and deletes the double. Call it in a transaction. */
export function absorbDouble({ db }: Store, id: string, doubleId: string): void {
  // A token is the digest of a handoff that names the double and its revision. The next tool issues new ones.
  db.run('DELETE FROM handoffs WHERE run_id IN (SELECT id FROM runs WHERE project_id = ?)', doubleId);
  db.run('DELETE FROM revisions WHERE project_id = ?', doubleId);
  // json_set changes one value and no other byte, so a document of any version stays canonical.
  db.run(
    `UPDATE runs SET project_id = ?1, document = json_set(document, '$.projectId', ?1) WHERE project_id = ?2`,
    id,
    doubleId,
  );
  db.run(
    `UPDATE receipts SET subject = ?, document = json_set(document, '$.subject.id', ?) WHERE subject = ?`,
    formatSubject({ kind: 'project', id }),
    id,
    formatSubject({ kind: 'project', id: doubleId }),
  );
  // Of a file that both wrote, the project's first write stays on record.
  for (const table of ['applied_tasks', 'model_text', 'written_files']) {
    db.run(`UPDATE OR IGNORE ${table} SET project_id = ? WHERE project_id = ?`, id, doubleId);
    db.run(`DELETE FROM ${table} WHERE project_id = ?`, doubleId);
  }
  db.run(
    `UPDATE projects SET listed = max(projects.listed, double.listed), added = max(projects.added, double.added)
     FROM projects AS double WHERE projects.id = ? AND double.id = ?`,
    id,
    doubleId,
  );
  db.run('DELETE FROM projects WHERE id = ?', doubleId);
}
