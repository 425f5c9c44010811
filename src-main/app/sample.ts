import fs from 'node:fs';
import path from 'node:path';
import { sampleProject } from '../../src-core/assets.ts';
import { followLinks } from '../../src-core/changes/disk.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import { listReceipts } from '../../src-core/changes/receipts.ts';
import type { Store } from '../../src-core/store/store.ts';
import type { Project } from '../../src-mcp/projects/projects.ts';

const SUBJECT = { kind: 'chore', id: 'sample' } as const;

/** Always a new folder: an earlier sample may hold someone's work by now. */
export function locateSample(documents: string): string {
  let folder = path.join(documents, 'Qiongli sample');
  for (let number = 2; fs.existsSync(folder); number++) folder = path.join(documents, `Qiongli sample ${number}`);
  return folder;
}

export function planSample(folder: string): Plan {
  const planner = new Planner();
  for (const [name, text] of Object.entries(sampleProject)) planner.file(path.join(folder, name), text);
  return planner.plan({ kind: 'sample', action: 'sample', subject: SUBJECT, facts: { folder: followLinks(folder) } });
}

export function isSample(store: Store, project: Project): boolean {
  return listReceipts(store, { subject: SUBJECT }).some(
    ({ kind, facts }) => kind === 'sample' && facts.folder === project.root,
  );
}
