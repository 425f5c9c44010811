// The project's revision: a counter that advances when a workflow file's content changes.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../../src-core/digest.ts';
import type { Store } from '../../src-core/store/store.ts';
import { catalogueOutputs } from '../catalogue/catalogue.ts';
import { limits } from '../contract/limits.ts';
import { listExistingFiles, statProjectPath } from '../projects/existing.ts';
import { withIncludes } from '../projects/includes.ts';
import type { Project } from '../projects/projects.ts';

/** `content` is null once the file is gone; `revision` is when it last changed. */
type Watched = Record<string, { stamp: string; content: string | null; revision: number }>;

export interface ProjectRevision {
  number: number;
  changedSince(revision: number): string[];
}

function loadWatched(store: Store, project: Project): { revision: number; files: Watched } {
  const row = store.db.get<{ revision: number; files: string }>(
    'SELECT revision, files FROM revisions WHERE project_id = ?',
    project.id,
  );
  return { revision: row?.revision ?? 0, files: JSON.parse(row?.files ?? '{}') };
}

/** A file that another program has locked is watched by its size and times alone. */
function hashIfReadable(project: Project, file: string): string | undefined {
  try {
    return sha256(fs.readFileSync(path.join(project.root, file)));
  } catch {
    return undefined;
  }
}

/** Reads only files whose size or times differ, and never one too large for a model to have written. */
function observeWatched(project: Project, known: Watched, next: number): Watched {
  const outputs = withIncludes(project, [...catalogueOutputs, ...Object.values(project.targets)]);
  const present = new Set(listExistingFiles(project, outputs));
  const files: Watched = {};
  for (const file of new Set([...Object.keys(known), ...present])) {
    const status = present.has(file) ? statProjectPath(project, file) : undefined;
    const stamp = status ? `${status.size} ${status.mtimeMs} ${status.ctimeMs}` : '';
    const before = known[file];
    if (before?.stamp === stamp) {
      files[file] = before;
      continue;
    }
    const isSmall = status && status.size <= limits.submissionBytes;
    const content = isSmall ? (hashIfReadable(project, file) ?? stamp) : stamp || null;
    files[file] = { stamp, content, revision: before?.content === content ? before.revision : next };
  }
  return files;
}

export function updateRevision(store: Store, project: Project): ProjectRevision {
  return store.db.transaction(() => {
    const before = loadWatched(store, project);
    const files = observeWatched(project, before.files, before.revision + 1);
    const number = Object.values(files).reduce((latest, file) => Math.max(latest, file.revision), before.revision);
    if (Object.entries(files).some(([file, state]) => state !== before.files[file])) {
      store.db.run(
        'INSERT OR REPLACE INTO revisions (project_id, revision, files) VALUES (?, ?, ?)',
        project.id,
        number,
        JSON.stringify(files),
      );
    }
    return {
      number,
      changedSince: (revision) => Object.keys(files).filter((file) => files[file]!.revision > revision),
    };
  });
}
