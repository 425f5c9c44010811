// The works that a Word file cites, from the data that Zotero, Mendeley and EndNote keep in each citation.
import { z } from 'zod';
import { sha256 } from '../../src-core/digest.ts';
import { lettersAndDigits } from '../text/plain.ts';
import type { Field } from '../word/fields.ts';
import { findChild, listDescendants, visitElements, type XmlElement } from '../word/xml.ts';
import { readCslItem } from './csl.ts';
import { findDois, findYear, type Reference } from './reference.ts';

type Work = Omit<Reference, 'start' | 'line'>;
export type CitedReference = Reference & { key: string };

export interface FieldCitation {
  reference: CitedReference;
  locator?: string;
}

const CslCitation = z.object({
  citationItems: z.array(
    z.object({
      itemData: z.looseObject({}).optional(),
      locator: z.coerce.string().nullish(),
      label: z.string().nullish(),
    }),
  ),
});
const MENDELEY_TAG = /^MENDELEY_CITATION_v3_(.+)/;
/** As in APA and Harvard style: Lin, A., & Wu, B. (2020). The title. */
const TYPED_ENTRY = /^([\p{L}'’ -]{2,40}), \p{Lu}\.[^()\n]{0,300}\((\d{4})[a-z]?\)\.? ['‘“]?([^\n]+?)[.?!’”][ ,].*/gmu;

/** A field has no key, so one is made that is the same in every file and that no other work has. */
function toReference(work: Work): CitedReference {
  const name = lettersAndDigits(work.author ?? 'anon').slice(0, 20) + (work.year ?? '');
  const key = `${name}-${sha256(lettersAndDigits(work.title) + (work.volume ?? '')).slice(0, 4)}`;
  return { ...work, key, aliases: [name], start: 0, line: 1 };
}

function readCslCitation(json: string): FieldCitation[] {
  const { citationItems } = CslCitation.parse(JSON.parse(json.slice(json.indexOf('{'), json.lastIndexOf('}') + 1)));
  return citationItems.flatMap(({ itemData, locator, label }) => {
    const work = itemData && readCslItem({ id: 'item', ...itemData });
    const place = locator && (label && label !== 'page' ? `${label} ${locator}` : locator);
    return work ? { reference: toReference(work), locator: place ?? undefined } : [];
  });
}

function readEndNoteCitation(xml: string): FieldCitation[] {
  const citations: FieldCitation[] = [];
  visitElements(
    xml.slice(xml.indexOf('<EndNote>'), xml.indexOf('</EndNote>') + '</EndNote>'.length),
    ['Cite'],
    (cite) => {
      // EndNote wraps formatted words in elements of their own.
      const readAll = (element: XmlElement): string =>
        [element, ...listDescendants(element)].map(({ text }) => text).join('');
      const read = (...path: string[]): string | undefined => {
        const element = findChild(cite, ...path);
        return element && readAll(element).trim();
      };
      const work = {
        title: read('record', 'titles', 'title') ?? '',
        author: (read('record', 'contributors', 'authors', 'author') ?? read('Author'))?.split(',')[0],
        year: findYear(read('record', 'dates', 'year') ?? read('Year') ?? ''),
        doi: findDois(read('record', 'electronic-resource-num') ?? '')[0],
        pages: read('record', 'pages'),
        volume: read('record', 'volume'),
      };
      if (work.title || work.doi)
        citations.push({ reference: toReference(work), locator: read('Pages') ?? read('Suffix') });
    },
  );
  return citations;
}

/** None for another kind of field, or one whose data is missing or broken. What it shows is then read as typed. */
export function readFieldCitations({ instruction, data = '' }: Field): FieldCitation[] {
  const decode = (base64: string): string => Buffer.from(base64, 'base64').toString();
  try {
    const tagged = MENDELEY_TAG.exec(instruction)?.[1];
    if (tagged) return readCslCitation(decode(tagged));
    if (/^\s*ADDIN\b[^{]*(CSL_CITATION|ZOTERO_ITEM)/.test(instruction)) return readCslCitation(instruction);
    if (!/^\s*ADDIN EN\.CITE/.test(instruction)) return [];
    return readEndNoteCitation(instruction.includes('<EndNote>') ? instruction : decode(data));
  } catch {
    return [];
  }
}

/** The entries of a list of references that was typed, or whose fields were turned into text. */
export function readTypedReferences(text: string): CitedReference[] {
  return [...text.matchAll(TYPED_ENTRY)].map(([entry, author, year, title]) =>
    toReference({ author, year, title: title!, doi: findDois(entry)[0] }),
  );
}
