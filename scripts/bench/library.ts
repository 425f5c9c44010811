// A made-up Zotero library: one folder for each paper, and a bibliography that names them all.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writePdf } from './pdf-writer.ts';
import { createSeededRandom } from './seeded.ts';

const PAGES = 12;
const LINES = 40;
const WORDS_IN_A_LINE = 12;
const SYLLABLES = 'ba ce di fo gu ha ki lo mu na pe ri so tu va wo ar en il om ur tra ple sto'.split(' ');

/** Commoner words are shorter, as in English. */
const vocabulary = Array.from({ length: 50_000 }, (_, rank) =>
  rank.toString(SYLLABLES.length).replace(/./g, (digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)]!),
);

/** A word by Zipf's law, leaving out the `commonest`. */
export function pickWord(random: () => number, commonest = 0): string {
  const low = commonest + 1;
  return vocabulary[Math.floor(low * (vocabulary.length / low) ** random()) - 1]!;
}

export function makePages(name: string, count = PAGES): string[] {
  const random = createSeededRandom(name);
  const line = (): string => Array.from({ length: WORDS_IN_A_LINE }, () => pickWord(random)).join(' ');
  return Array.from({ length: count }, () => Array.from({ length: LINES }, line).join('\n'));
}

/** Returns the PDFs, which are in `storage` beside the project. */
export async function writeLibrary(folder: string, count: number): Promise<string[]> {
  const files: string[] = [];
  const entries: string[] = [];
  for (let index = 0; index < count; index++) {
    const pages = makePages(`paper ${index}`);
    const file = path.join(folder, 'storage', `Z${String(index).padStart(7, '0')}`, `Paper ${index}.pdf`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, await writePdf(pages));
    files.push(file);
    entries.push(
      `@article{paper${index},\n  title = {${pages[0]!.split('\n')[0]}},\n  author = {Author, A.},\n  year = {2020},\n  file = {${file}}\n}\n`,
    );
  }
  fs.mkdirSync(path.join(folder, 'project'));
  fs.writeFileSync(path.join(folder, 'project', 'library.bib'), entries.join('\n'));
  return files;
}

/** 2,000 pages and over 200 MB. */
export async function writeThesis(file: string): Promise<void> {
  fs.writeFileSync(
    file,
    await writePdf(makePages('thesis', 2000).map((text) => ({ text, picture: randomBytes(256 * 410) }))),
  );
}
