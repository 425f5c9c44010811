import fs from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { scratch, writeFiles } from './scratch.ts';
import { sidecar } from './sidecar.ts';

export { writePdf } from '../../scripts/bench/pdf-writer.ts';

type Files = Record<string, string | Uint8Array>;

export const run = (text: string, settings = '') =>
  `<w:r><w:rPr>${settings}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

export function writeDocx(body: string, footnotes = '') {
  const part = (name: string, xml: string) =>
    strToU8(
      `<?xml version="1.0"?><w:${name} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${xml}</w:${name}>`,
    );
  return zipSync(
    {
      'word/document.xml': part('document', `<w:body>${body}</w:body>`),
      'word/footnotes.xml': part('footnotes', footnotes),
    },
    { level: 1 },
  );
}

export function bibEntry(key: string, fields: Record<string, string>) {
  const lines = Object.entries(fields).map(([name, value]) => `  ${name} = {${value}},\n`);
  return `@article{${key},\n${lines.join('')}}\n`;
}

/** As Notepad and Windows programs save text. */
export const fromWindows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

export async function projectWith(files: Files) {
  const place = scratch();
  writeFiles(place.project, files);
  return { place, model: await sidecar(place) };
}

export function childrenOf(pid: number) {
  return fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}
