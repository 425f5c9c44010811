/** `export` is text that may hold references: RIS and other tagged formats, or CSL in JSON or YAML, told apart by content. */
export type Format = 'pdf' | 'docx' | 'bibtex' | 'export' | 'markdown' | 'latex' | 'text';

const EXTENSIONS: Record<Format, string> = {
  pdf: 'pdf',
  docx: 'docx',
  bibtex: 'bib bibtex biblatex',
  export: 'ris nbib enw ciw net json txt yaml yml',
  markdown: 'md markdown qmd rmd',
  latex: 'tex ltx rnw',
  text: 'csv tsv rst org typ r py do jl sps sas',
};
const FORMATS = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, list]) => list.split(' ').map((end) => [`.${end}`, format as Format])),
);

/** Files of no known format are left out of the index, but can still be read if they are text. */
export function findFormat(name: string): Format | undefined {
  return FORMATS.get(name.slice(name.lastIndexOf('.')).toLowerCase());
}

export function isWordFile(path: string): boolean {
  return findFormat(path) === 'docx';
}

export function isBinary(format: Format | undefined): format is 'pdf' | 'docx' {
  return format === 'pdf' || format === 'docx';
}

export const MB = 2 ** 20;
export const LIMITS = {
  pdfMb: 500,
  /** Unlike a PDF, a Word file is held in memory whole. */
  docxMb: 250,
  /** A text file, the text of a PDF, or the unpacked text parts of a Word file. */
  textMb: 50,
  /** A larger data file can be read, but is not searched. */
  dataMb: 2,
  pages: 5000,
  parserMb: 400,
  parserSeconds: 120,
};

/** Text that has sentences. */
export function isProse(path: string): boolean {
  return ['markdown', 'latex', 'docx'].includes(findFormat(path) ?? '') || /\.(txt|rst|org)$/i.test(path);
}
