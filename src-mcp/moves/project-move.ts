// A project's folder has moved: its runs, drafts and receipts follow it.
import fs from 'node:fs';
import path from 'node:path';
import { withChangeLock } from '../../src-core/changes/apply.ts';
import { listUnfinishedChanges } from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import { isSecret } from '../projects/paths.ts';
import {
  addProject,
  findRecordedProject,
  findRecordedProjectAt,
  isFolder,
  isListed,
  isPresent,
  isWithin,
  listForgottenProjects,
  projectFault,
  requireNarrowFolder,
  type Project,
  type SourceFolder,
} from '../projects/projects.ts';
import { countRuns } from '../runs/runs.ts';
import { absorbDouble, joinSourceFolders } from './join.ts';
import { holdsLastChange, isUnlikeProject } from './resemblance.ts';

/** What a person may want to know before a move. */
export interface MoveOutlook {
  root: string;
  /** The folder has none of the files that Qiongli knows of the project. */
  isUnlike: boolean;
  /** Present if the folder is a listed project, which would be joined with this one. */
  double?: { runs: number };
}

/** A host that is still open in the old place may have made the folder again, with only its own hidden files. */
function isStillInUse(project: Project): boolean {
  return isPresent(project) && !fs.readdirSync(project.root).every(isSecret);
}

/** Two listed projects that both still have their files are two papers, and a join could not be taken back. */
function findDouble(store: Store, project: Project, root: string): Project | undefined {
  const double = findRecordedProjectAt(store, root);
  if (!double || double.id === project.id) return undefined;
  if (isListed(store, double.id) && isStillInUse(project)) throw projectFault('project-exists', double.name);
  return double;
}

export function foreseeMove(store: Store, id: string, folder: string): MoveOutlook {
  const project = findRecordedProject(store, id);
  const root = requireNarrowFolder(store, folder);
  const double = findDouble(store, project, root);
  return {
    root,
    isUnlike: isUnlikeProject(store, project, root),
    ...(double && isListed(store, double.id) && { double: { runs: countRuns(store, { projectId: double.id }) } }),
  };
}

/** A source folder inside the project's folder moved with it. */
function carrySourceFolders(project: Project, root: string): SourceFolder[] {
  return project.sourceFolders.map((source) => {
    const carried = path.join(root, path.relative(project.root, source.root));
    return isWithin(project.root, source.root) && isFolder(carried) ? { ...source, root: carried } : source;
  });
}

function recordMove(store: Store, id: string, root: string): Project {
  return store.db.transaction(() => {
    const project = findRecordedProject(store, id);
    const double = findDouble(store, project, root);
    if (double) absorbDouble(store, id, double.id);
    store.db.run(
      'UPDATE projects SET root = ?, source_folders = ?, targets = ? WHERE id = ?',
      root,
      JSON.stringify(joinSourceFolders(carrySourceFolders(project, root), double?.sourceFolders ?? [])),
      JSON.stringify({ ...project.targets, ...double?.targets }),
      id,
    );
    return findRecordedProject(store, id);
  });
}

/** Joins the project with any that is in the folder already. A forgotten one can move too, for its receipts' sake. */
export function relocateProject(store: Store, id: string, folder: string): Project {
  const root = requireNarrowFolder(store, folder);
  // The lock first rolls back a change that was cut short. One of this project's needs the new place for that, and until
  // it is rolled back no other change can begin.
  const isCutShort = listUnfinishedChanges(store).some(({ subject }) => subject.id === id);
  return isCutShort ? recordMove(store, id, root) : withChangeLock(store, () => recordMove(store, id, root));
}

/** Adds a folder. If it is that of a forgotten project which moved, the changes made there can be undone again. */
export function addOrRecogniseProject(store: Store, folder: string): Project {
  const root = requireNarrowFolder(store, folder);
  for (const forgotten of listForgottenProjects(store)) {
    if (!isPresent(forgotten) && holdsLastChange(store, forgotten, root)) relocateProject(store, forgotten.id, root);
  }
  return addProject(store, root);
}
