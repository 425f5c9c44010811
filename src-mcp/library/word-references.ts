// A Word user often has no bibliography file, so the works that their documents cite serve as one.
import { collectKeys, isDistinctive, type Reference } from '../references/reference.ts';
import { mayBeOneWork } from '../references/same-work.ts';
import { isWordFile } from '../text/formats.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { mayHoldReferences } from './bibliography.ts';

/** A bibliography, or a Word file of the researcher's own. What a source cites is not theirs. */
export function mayListWorks(file: { path: string }): boolean {
  return mayHoldReferences(file) || (isWordFile(file.path) && !/^(@|sources\/)/.test(file.path));
}

function listMarks({ key, doi, title, year }: Reference): string[] {
  const bare = lettersAndDigits(title);
  return [
    `key:${key}`,
    ...(doi ? [`doi:${doi}`] : []),
    ...(bare ? [`title:${bare} ${isDistinctive(bare) ? '' : year}`] : []),
  ];
}

/** Finds the entry for a work by its DOI or title. An entry whose key is a record's number cannot be cited. */
export function createWorkFinder(entries: Reference[]): {
  find: (work: Reference) => Reference | undefined;
  add: (entry: Reference) => void;
} {
  const byMark = new Map<string, Reference[]>();
  function add(entry: Reference): void {
    if (!/\D/.test(entry.key ?? '')) return;
    for (const mark of listMarks(entry)) byMark.set(mark, [...(byMark.get(mark) ?? []), entry]);
  }
  function find(work: Reference): Reference | undefined {
    const same = listMarks(work)
      .flatMap((mark) => byMark.get(mark) ?? [])
      .filter((entry) => entry.key === work.key || mayBeOneWork(work, entry));
    return same.find(({ key }) => !/^https?:/.test(key!)) ?? same[0];
  }
  entries.forEach(add);
  return { find, add };
}

/** Takes out of each Word file's list the works that a bibliography or an earlier Word file has, and names that are taken. */
export function dropRepeatedWorks<List extends { path: string; references: Reference[] }>(lists: List[]): List[] {
  const cited = lists.filter(({ path, references }) => isWordFile(path) && references.length > 0);
  if (cited.length === 0) return lists;
  const bibliographies = lists.filter(({ path }) => !isWordFile(path));
  const entries = bibliographies.flatMap(({ references }) => references);
  const works = createWorkFinder(entries);
  const taken = new Set([...collectKeys(entries)].map((key) => key?.toLowerCase()));
  function keepIfNew(work: Reference): Reference[] {
    if (works.find(work)) return [];
    works.add(work);
    return [{ ...work, aliases: work.aliases?.filter((alias) => !taken.has(alias)) }];
  }
  cited.sort((one, other) => (one.path < other.path ? -1 : 1));
  return [...bibliographies, ...cited.map((list) => ({ ...list, references: list.references.flatMap(keepIfNew) }))];
}
