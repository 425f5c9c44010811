// Reference exports that need no heavy parser: RIS, PubMed's .nbib, CSL JSON and LaTeX's \bibitem.
import { createLineFinder } from '../text/plain.ts';
import { isCslJson, parseCslJson } from './csl.ts';
import { findDois, findYear, type Reference, type ReferenceList } from './reference.ts';

const FIRST_TAG = /^[ \t\ufeff]*(?:TY {1,2}|PMID)[-–] /gm;
const TAGGED_LINE = /^[ \ufeff]{0,4}([A-Z][A-Z0-9]{1,3}) {0,2}[-–](?: |$)(.*)/;

function readTags(record: string): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  let values: string[] = [];
  for (const line of record.trimStart().replaceAll('\u00a0', ' ').split('\n')) {
    const [, tag, value] = TAGGED_LINE.exec(line) ?? [];
    if (tag) tags.set(tag, (values = tags.get(tag) ?? []));
    values.push(tag ? value!.trim() : `${values.pop()} ${line.trim()}`.trim());
  }
  return tags;
}

function parseTagged(text: string): ReferenceList {
  const starts = [...text.matchAll(FIRST_TAG)].map(({ index }) => index);
  const lineAt = createLineFinder(text);
  const brokenLines: number[] = [];
  const references = starts.map((start, index): Reference => {
    const tags = readTags(text.slice(start, starts[index + 1]));
    const all = (...names: string[]): string[] => names.flatMap((name) => tags.get(name) ?? []).filter(Boolean);
    const line = lineAt(start);
    const [title = ''] = all('TI', 'T1', 'BTI', 'CT', 'BT');
    if (tags.has('TY') ? !tags.has('ER') : !title) brokenLines.push(line);
    return {
      key: all('ID')[0],
      title,
      author: all('FAU', 'AU', 'A1')[0]?.split(',')[0],
      year: findYear(all('PY', 'Y1', 'DA', 'DP').join(' ')),
      doi: findDois(all('DO', 'LID', 'AID').join(' '))[0],
      pages: [...all('SP', 'PG').slice(0, 1), ...all('EP').slice(0, 1)].join('-') || undefined,
      files: all('L1').join(';'),
      start,
      line,
    };
  });
  return { references, brokenLines };
}

/** Told apart by content, because databases save RIS and PubMed records as .txt. Other text has none. */
export function parseExport(text: string): ReferenceList {
  const head = text.slice(0, 20_000);
  if (isCslJson(head)) return parseCslJson(text);
  return head.search(FIRST_TAG) >= 0 ? parseTagged(text) : { references: [], brokenLines: [] };
}

/** A bibliography typed into a LaTeX file has no fields, so an item's whole text stands for its title. */
export function parseBibitems(text: string): ReferenceList {
  const lineAt = createLineFinder(text);
  const item = /\\bibitem\s*(?:\[[^\]]{0,500}\])?\s*\{([^{}]+)\}(.*?)(?=\\bibitem|\\end\{thebibliography\}|$)/gs;
  const references = [...text.replace(/(?<!\\)%.*/g, (comment) => ' '.repeat(comment.length)).matchAll(item)].map(
    ({ 1: key, 2: body, index }) => ({
      key: key!.trim(),
      title: body!
        .replace(/\\[a-z]+|[{}]/gi, '')
        .replace(/[\s~]+/g, ' ')
        .trim(),
      doi: findDois(body!)[0],
      start: index,
      line: lineAt(index),
    }),
  );
  return { references, brokenLines: [] };
}
