// Reference exports that need no heavy parser: RIS, PubMed's .nbib, CSL JSON and LaTeX's \bibitem.
import { visit } from 'jsonc-parser';
import { z } from 'zod';
import { doisIn, yearIn, type Reference, type ReferenceList } from './references.ts';
import { lineFinder } from './text.ts';

const FIRST_TAG = /^[ \t\ufeff]*(?:TY {1,2}|PMID)[-–] /gm;
const TAGGED_LINE = /^[ \ufeff]{0,4}([A-Z][A-Z0-9]{1,3}) {0,2}[-–](?: |$)(.*)/;

function tagsOf(record: string): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  let values: string[] = [];
  for (const line of record.trimStart().replaceAll('\u00a0', ' ').split('\n')) {
    const [, tag, value] = TAGGED_LINE.exec(line) ?? [];
    if (tag) tags.set(tag, (values = tags.get(tag) ?? []));
    values.push(tag ? value!.trim() : `${values.pop()} ${line.trim()}`.trim());
  }
  return tags;
}

function taggedReferences(text: string): ReferenceList {
  const starts = [...text.matchAll(FIRST_TAG)].map(({ index }) => index);
  const [lineAt, brokenLines] = [lineFinder(text), [] as number[]];
  const references = starts.map((start, index): Reference => {
    const tags = tagsOf(text.slice(start, starts[index + 1]));
    const all = (...names: string[]): string[] => names.flatMap((name) => tags.get(name) ?? []).filter(Boolean);
    const line = lineAt(start);
    const [title = ''] = all('TI', 'T1', 'BTI', 'CT', 'BT');
    if (tags.has('TY') ? !tags.has('ER') : !title) brokenLines.push(line);
    return {
      key: all('ID')[0],
      title,
      author: all('FAU', 'AU', 'A1')[0]?.split(',')[0],
      year: yearIn(all('PY', 'Y1', 'DA', 'DP').join(' ')),
      doi: doisIn(all('DO', 'LID', 'AID').join(' '))[0],
      files: all('L1').join(';'),
      start,
      line,
    };
  });
  return { references, brokenLines };
}

const Scalar = z.union([z.string(), z.number()]).transform(String);
const CslItem = z.object({
  id: Scalar.optional(),
  'citation-key': z.string().optional(),
  type: z.string(),
  title: z.string().catch(''),
  author: z.array(z.object({ family: z.string().optional(), literal: z.string().optional() })).optional(),
  issued: z.unknown().optional(),
  DOI: z.string().catch(''),
});

function cslReference(source: string): Omit<Reference, 'start' | 'line'> | undefined {
  try {
    const item = CslItem.parse(JSON.parse(source));
    return {
      key: item['citation-key'] ?? item.id,
      title: item.title.replace(/<\/?[a-z][^<>]*>/g, ''),
      author: item.author?.[0]?.family ?? item.author?.[0]?.literal,
      year: yearIn(JSON.stringify(item.issued ?? '')),
      doi: doisIn(item.DOI)[0],
    };
  } catch {
    return undefined;
  }
}

/** Each item is parsed alone, so that a mistake in one costs only that one. */
function cslReferences(text: string): ReferenceList {
  const list: ReferenceList = { references: [], brokenLines: [] };
  let [depth, start, line] = [0, 0, 0];
  visit(text, {
    onObjectBegin(offset, _length, startLine) {
      if (depth++ === 0) [start, line] = [offset, startLine + 1];
    },
    onObjectEnd(offset) {
      if (--depth > 0) return;
      const reference = cslReference(text.slice(start, offset + 1));
      if (reference) list.references.push({ ...reference, start, line });
      else list.brokenLines.push(line);
    },
  });
  return list;
}

/** Told apart by content, because databases save RIS and PubMed records as .txt. Other text has none. */
export function exportedReferences(text: string): ReferenceList {
  const head = text.slice(0, 20_000);
  const isCsl =
    /^[^[{]*\[\s*\{/.test(head) &&
    /"type"\s*:/.test(head) &&
    /"(issued|container-title|citation-key|DOI|family)"\s*:|"type"\s*:\s*"(article-journal|book|chapter|thesis)"/.test(
      head,
    );
  if (isCsl) return cslReferences(text);
  return head.search(FIRST_TAG) >= 0 ? taggedReferences(text) : { references: [], brokenLines: [] };
}

/** A bibliography typed into a LaTeX file has no fields, so an item's whole text stands for its title. */
export function bibitems(text: string): ReferenceList {
  const lineAt = lineFinder(text);
  const item = /\\bibitem\s*(?:\[[^\]]{0,500}\])?\s*\{([^{}]+)\}(.*?)(?=\\bibitem|\\end\{thebibliography\}|$)/gs;
  const references = [...text.replace(/(?<!\\)%.*/g, (comment) => ' '.repeat(comment.length)).matchAll(item)].map(
    ({ 1: key, 2: body, index }) => ({
      key: key!.trim(),
      title: body!
        .replace(/\\[a-z]+|[{}]/gi, '')
        .replace(/[\s~]+/g, ' ')
        .trim(),
      doi: doisIn(body!)[0],
      start: index,
      line: lineAt(index),
    }),
  );
  return { references, brokenLines: [] };
}
