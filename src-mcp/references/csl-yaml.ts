// Runs in the parser child, which keeps the YAML library out of the sidecar's start.
import { isNode, isSeq, parseAllDocuments } from 'yaml';
import { createLineFinder } from '../text/plain.ts';
import { readCslItem } from './csl.ts';
import type { ReferenceList } from './reference.ts';

/** The items are under `references`, or are the whole file. */
export function parseCslYaml(text: string, withDetails = false): ReferenceList {
  const list: ReferenceList = { references: [], brokenLines: [] };
  const lineAt = createLineFinder(text);
  for (const yaml of parseAllDocuments(text, { uniqueKeys: false, logLevel: 'silent' })) {
    const items = isSeq(yaml.contents) ? yaml.contents : yaml.get('references', true);
    const broken = new Set(yaml.errors.map(({ pos }) => lineAt(pos[0])));
    for (const item of isSeq(items) ? items.items.filter((one) => isNode(one)) : []) {
      const start = item.range![0];
      const reference = readCslItem(item.toJS(yaml), withDetails);
      if (reference) list.references.push({ ...reference, start, line: lineAt(start) });
      else broken.add(lineAt(start));
    }
    list.brokenLines.push(...broken);
  }
  return list;
}
