// A linked Zotero library is a source folder that Qiongli writes in its data folder. Its PDFs stay where they are.
import fs from 'node:fs';
import path from 'node:path';
import { QiongliError, type Explanation } from '../../src-core/errors.ts';
import { writeOwnFile } from './own-files.ts';
import type { SourceFolder } from './projects.ts';

export interface ZoteroLink {
  /** Zotero's data folder. */
  folder: string;
  /** A library's or a collection's id, as `listScopes` gives it. */
  scope: string;
  /** The state of Zotero's files when they were last read. */
  stamp?: string;
  /** Where each PDF is, by its name in the source folder. */
  attachments: Record<string, string>;
  /** Why the last reading failed. The folder then keeps what was read before. */
  problem?: Explanation & { code: string; chinese: Explanation };
}

const LINK_FILE = '.link.json';
const links = new Map<string, { stamp: string; link: ZoteroLink }>();

export function readZoteroLink({ root, isZotero }: Pick<SourceFolder, 'root' | 'isZotero'>): ZoteroLink | undefined {
  const file = path.join(root, LINK_FILE);
  const stat = isZotero && fs.statSync(file, { throwIfNoEntry: false });
  if (!stat) return undefined;
  const stamp = [stat.ino, stat.size, stat.mtimeMs].join();
  if (links.get(root)?.stamp !== stamp) links.set(root, { stamp, link: JSON.parse(fs.readFileSync(file, 'utf8')) });
  return links.get(root)!.link;
}

export function saveZoteroLink(root: string, link: ZoteroLink): void {
  writeOwnFile(path.join(root, LINK_FILE), JSON.stringify(link));
}

export function findLinkProblem(source: SourceFolder): QiongliError | undefined {
  const problem = readZoteroLink(source)?.problem;
  return problem && new QiongliError(problem.code, problem.message, problem.fix, problem.chinese);
}
