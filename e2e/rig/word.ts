// Word files for tests, written as Word writes them, and read back by Pandoc.
import { execFileSync } from 'node:child_process';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { run } from './sources.ts';

const OFFICE = 'http://schemas.openxmlformats.org';
const NAMESPACES = [
  `xmlns:w="${OFFICE}/wordprocessingml/2006/main"`,
  `xmlns:m="${OFFICE}/officeDocument/2006/math"`,
  'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"',
  'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"',
].join(' ');
const ROOTS = {
  document: 'w:document',
  footnotes: 'w:footnotes',
  styles: 'w:styles',
  comments: 'w:comments',
  commentsExtended: 'w15:commentsEx',
};
let lastId = 100;

export const tag = (name: string, ...inside: string[]) => `<${name}>${inside.join('')}</${name.split(' ')[0]}>`;
export const p = (...inside: string[]) => tag('w:p', ...inside);
export const styled = (style: string, text: string) => p(tag('w:pPr', `<w:pStyle w:val="${style}"/>`), run(text));
export const table = (...rows: string[][]) =>
  tag(
    'w:tbl',
    tag('w:tblGrid', ...rows[0]!.map(() => '<w:gridCol w:w="2000"/>')),
    ...rows.map((cells) => tag('w:tr', ...cells.map((text) => tag('w:tc', text ? p(run(text)) : '<w:p/>')))),
  );
export const equation = (text: string) => tag('m:oMath', tag('m:r', tag('m:t', text)));
export const noteCall = (id: number) => tag('w:r', `<w:footnoteReference w:id="${id}"/>`);
export const note = (id: number, ...runs: string[]) =>
  tag(`w:footnote w:id="${id}"`, p(tag('w:r', '<w:footnoteRef/>'), ...runs));
const signed = (author: string) => `w:id="${++lastId}" w:author="${author}" w:date="2024-03-01T09:00:00Z"`;
export const inserted = (text: string) => tag(`w:ins ${signed('Prof. Wu')}`, run(text));
export const deleted = (text: string) => tag(`w:del ${signed('Prof. Wu')}`, run(text).replace(/w:t\b/g, 'w:delText'));
export const commented = (id: number, ...runs: string[]) =>
  `<w:commentRangeStart w:id="${id}"/>${runs.join('')}<w:commentRangeEnd w:id="${id}"/><w:r><w:commentReference w:id="${id}"/></w:r>`;
export const comment = (id: number, author: string, text: string) =>
  tag(
    `w:comment w:id="${id}" w:author="${author}" w:date="2024-03-01T09:00:00Z"`,
    tag(`w:p w14:paraId="0000000${id}"`, run(text)),
  );

export function field(instruction: string, result: string, data = '') {
  const mark = (type: string, inside = '') => tag('w:r', tag(`w:fldChar w:fldCharType="${type}"`, inside));
  const code = tag('w:r', tag('w:instrText xml:space="preserve"', instruction.replaceAll('<', '&lt;')));
  return mark('begin', data && tag('w:fldData', btoa(data))) + code + mark('separate') + run(result) + mark('end');
}

export function cslCitation(family: string, year: number, title: string, more: object = {}, locator?: string) {
  const itemData = {
    id: 7,
    type: 'article-journal',
    title,
    author: [{ family }],
    issued: { 'date-parts': [[year]] },
    ...more,
  };
  return JSON.stringify({ citationID: 'a1', citationItems: [{ id: 7, itemData, locator, label: locator && 'page' }] });
}

export const zotero = (shown: string, ...item: Parameters<typeof cslCitation>) =>
  field(` ADDIN ZOTERO_ITEM CSL_CITATION ${cslCitation(...item)} `, shown);

const STYLES = Object.entries({ 1: 'heading 1', 2: 'heading 2', a3: 'caption' })
  .map(([id, name]) => tag(`w:style w:type="paragraph" w:styleId="${id}"`, `<w:name w:val="${name}"/>`))
  .join('');

export function wordParts(body: string, others: Partial<Record<keyof typeof ROOTS, string>> = {}) {
  const contents = { document: tag('w:body', body, '<w:sectPr/>'), styles: STYLES, ...others };
  return Object.fromEntries(
    Object.entries(contents).map(([name, xml]) => [
      `word/${name}.xml`,
      `<?xml version="1.0" encoding="UTF-8"?>\r\n${tag(`${ROOTS[name as keyof typeof ROOTS]} ${NAMESPACES}`, xml)}`,
    ]),
  );
}

export function packParts(parts: Record<string, string>) {
  const names = Object.keys(parts).map((name) => /(\w+)\.xml/.exec(name)![1]!);
  const relate = (...pairs: string[][]) =>
    tag(
      `Relationships xmlns="${OFFICE}/package/2006/relationships"`,
      ...pairs.map(
        ([type, target]) =>
          `<Relationship Id="${type}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
      ),
    );
  const type = (name: string) =>
    `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${name.replace('document', 'document.main')}+xml"/>`;
  const files = {
    '[Content_Types].xml': tag(
      `Types xmlns="${OFFICE}/package/2006/content-types"`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="png" ContentType="image/png"/>',
      ...names.map(type),
    ),
    '_rels/.rels': relate(['officeDocument', 'word/document.xml']),
    'word/_rels/document.xml.rels': relate(...names.slice(1).map((name) => [name, `${name}.xml`])),
    'word/media/image1.png': 'a picture',
    ...parts,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));
}

export function unpackParts(bytes: Uint8Array) {
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, content]) => [name, strFromU8(content)]));
}

/** Pandoc takes no notice of a heading's tracked mark, and so leaves an empty heading, which is dropped here. */
export function readWithPandoc(bytes: Uint8Array, changes: 'accept' | 'reject', to = 'gfm+footnotes') {
  const options = ['--from=docx', `--to=${to}`, '--wrap=none', `--track-changes=${changes}`];
  return execFileSync('pandoc', options, { input: bytes, encoding: 'utf8' })
    .replace(/^#+ *\n\n?/gm, '')
    .trim();
}
