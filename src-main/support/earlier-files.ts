// A project's documents as they were before a receipt, for comparing with today's.
import fs from 'node:fs';
import path from 'node:path';
import { readBackup } from '../../src-core/changes/backups.ts';
import { findReceipt, listReceipts } from '../../src-core/changes/receipts.ts';
import { explain, faults } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { MANUSCRIPT } from '../../src-mcp/contract/task.ts';
import { isBookkeeping } from '../../src-mcp/evidence/targets.ts';
import { readOutputBytes } from '../../src-mcp/projects/existing.ts';
import { withIncludes } from '../../src-mcp/projects/includes.ts';
import { isPresent, listProjects } from '../../src-mcp/projects/projects.ts';
import { resolveTarget } from '../../src-mcp/runs/graph.ts';

const savingFault = faults({
  'nothing-before': (receipt: string) => ({
    en: [`No document of a project existed before ${receipt}.`, 'Choose a receipt that changed your manuscript.'],
    zh: [`在 ${receipt} 之前，没有可保存的项目文档。`, '请选择一张修改过稿件的回执。'],
  }),
  'folder-taken': (folder: string) => ({
    en: [`${folder} exists already, so nothing was saved there.`, 'Give the name of a new folder.'],
    zh: [`${folder} 已存在，因此未保存任何内容。`, '请指定一个新文件夹的名称。'],
  }),
});

export interface SavedFile {
  path: string;
  /** The receipt whose backup it is. Absent if Qiongli has not changed it since, and so it is as it is now. */
  receiptId?: string;
}

type EarlierFile = SavedFile & { bytes: Buffer | undefined };

/** Each file as the first change from this receipt on found it, and the rest of the manuscript as it is now. */
function collectEarlierFiles(store: Store, receiptId: string): EarlierFile[] {
  const { subject } = findReceipt(store, receiptId);
  if (subject.kind !== 'project') return [];
  const all = listReceipts(store, { subject }).reverse();
  const files = new Map<string, EarlierFile>();
  for (const receipt of all.slice(all.findIndex(({ id }) => id === receiptId))) {
    for (const change of receipt.changes) {
      const name = change.path.replaceAll(path.sep, '/');
      if (files.has(name) || change.owned || isBookkeeping(name)) continue;
      files.set(name, { path: name, receiptId: receipt.id, bytes: readBackup(store, receipt, change, 'before') });
    }
  }
  const project = listProjects(store).find(({ id }) => id === subject.id);
  if (project && isPresent(project)) {
    for (const name of withIncludes(project, [resolveTarget(project.targets, MANUSCRIPT)]))
      if (!files.has(name)) files.set(name, { path: name, bytes: readOutputBytes(project, name) });
  }
  return [...files.values()].filter(({ bytes }) => bytes);
}

/** Makes `folder`, and so replaces nothing. */
export function saveEarlierFiles(store: Store, receiptId: string, folder: string): SavedFile[] {
  const files = collectEarlierFiles(store, receiptId);
  if (files.length === 0) throw savingFault('nothing-before', receiptId);
  if (fs.existsSync(folder)) throw savingFault('folder-taken', folder);
  return files.map(({ bytes, ...file }) => {
    const place = path.join(folder, file.path);
    try {
      fs.mkdirSync(path.dirname(place), { recursive: true });
      fs.writeFileSync(place, bytes!, { flag: 'wx' });
    } catch (error) {
      throw explain(error, place);
    }
    return file;
  });
}
