import fs from 'node:fs';
import { createRequire } from 'node:module';
import sea from 'node:sea';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { LIMITS, MB } from '../../text/formats.ts';
import { listNumberings } from '../../pdf/printed-pages.ts';
import type { Parsed } from './protocol.ts';

type Pdfium = WrappedPdfiumModule & { pdfium: { HEAPU8: Uint8Array; HEAPU32: Uint32Array } };

/** PDFium keeps every object it has loaded until the document is closed. */
const REOPEN_AFTER_BYTES = 8 * MB;
const NEEDS_PASSWORD = [4, 5];
const LONGEST_LABEL_BYTES = 80;
const ACCENTS: Record<string, string> = { '¨': '\u0308', '´': '\u0301' };

/** The file being parsed. PDFium asks for the blocks it needs, so a large file is never in memory whole. */
const input = { handle: 0, bytesRead: 0 };
let loaded: Promise<{ pdf: Pdfium; readBlock: number }> | undefined;

async function loadPdfium(): NonNullable<typeof loaded> {
  const wasmBinary = sea.isSea()
    ? sea.getRawAsset('pdfium.wasm')
    : fs.readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  const pdf = (await init({ wasmBinary: wasmBinary as ArrayBuffer })) as Pdfium;
  pdf.PDFiumExt_Init();
  const readBlock = pdf.pdfium.addFunction((_: number, position: number, into: number, size: number) => {
    input.bytesRead += size;
    return Number(fs.readSync(input.handle, pdf.pdfium.HEAPU8, into, size, position) === size);
  }, 'iiiii');
  return { pdf, readBlock };
}

/** PDFium marks a line-end hyphen with U+FFFE. Older TeX sets an accent before its letter. */
function tidyText(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replaceAll('\ufffe', '-\n')
    .replace(/[^\P{Cc}\n\t]/gu, '\ufffd')
    .replace(/([¨´])([aeiouyı])/gi, (_, accent, letter) => (letter.replace('ı', 'i') + ACCENTS[accent]).normalize())
    .toWellFormed();
}

function readPageText(pdf: Pdfium, document: number, index: number): string {
  const page = pdf.FPDF_LoadPage(document, index);
  if (!page) return '';
  const textPage = pdf.FPDFText_LoadPage(page);
  const count = Math.max(0, pdf.FPDFText_CountChars(textPage));
  // Room for every character to be a surrogate pair.
  const buffer = pdf.pdfium.wasmExports.malloc(count * 4 + 2);
  const written = Math.max(0, pdf.FPDFText_GetText(textPage, 0, count, buffer) - 1);
  const text = Buffer.from(pdf.pdfium.HEAPU8.buffer, buffer, written * 2).toString('utf16le');
  pdf.pdfium.wasmExports.free(buffer);
  pdf.FPDFText_ClosePage(textPage);
  pdf.FPDF_ClosePage(page);
  return tidyText(text);
}

function readPageLabel(pdf: Pdfium, document: number, index: number): string | null {
  const size = pdf.FPDF_GetPageLabel(document, index, 0, 0);
  if (size <= 2 || size > LONGEST_LABEL_BYTES) return null;
  const buffer = pdf.pdfium.wasmExports.malloc(size);
  pdf.FPDF_GetPageLabel(document, index, buffer, size);
  const label = Buffer.from(pdf.pdfium.HEAPU8.buffer, buffer, size - 2).toString('utf16le');
  pdf.pdfium.wasmExports.free(buffer);
  return label.trim().toWellFormed() || null;
}

function readPages(pdf: Pdfium, access: number): Parsed {
  let document = pdf.FPDF_LoadCustomDocument(access, '');
  if (!document)
    return { problem: NEEDS_PASSWORD.includes(pdf.FPDF_GetLastError()) ? 'file-encrypted' : 'file-damaged' };
  const count = pdf.FPDF_GetPageCount(document);
  const pages: string[] = [];
  input.bytesRead = 0;
  for (let length = 0; count <= LIMITS.pages && pages.length < count && length <= LIMITS.textMb * MB;) {
    if (input.bytesRead > REOPEN_AFTER_BYTES) {
      pdf.FPDF_CloseDocument(document);
      document = pdf.FPDF_LoadCustomDocument(access, '');
      input.bytesRead = 0;
    }
    pages.push(readPageText(pdf, document, pages.length));
    length += pages.at(-1)!.length;
  }
  const labels = pages.map((_, index) => readPageLabel(pdf, document, index));
  pdf.FPDF_CloseDocument(document);
  if (pages.length < count) return { problem: 'pdf-too-long' };
  const sample = pages
    .filter((page) => page.trim())
    .slice(0, 10)
    .map((page) => page.slice(0, 400))
    .join('')
    .replace(/\s+|\.(?=[ .])/g, '');
  if (!sample) return { problem: 'pdf-scanned' };
  const symbols = sample.replace(/[\p{L}\p{M}\p{N}]+/gu, '');
  return symbols.length > sample.length * 0.7
    ? { problem: 'pdf-garbled' }
    : { pages, numberings: listNumberings(labels, pages) };
}

function hasMarker(marker: RegExp, position: number, length: number): boolean {
  const block = Buffer.alloc(length);
  fs.readSync(input.handle, block, 0, length, position);
  return marker.test(block.toString('latin1'));
}

export async function parsePdf(place: string): Promise<Parsed> {
  const { pdf, readBlock } = await (loaded ??= loadPdfium());
  input.handle = fs.openSync(place, 'r');
  const access = pdf.pdfium.wasmExports.malloc(12);
  try {
    const { size } = fs.fstatSync(input.handle);
    if (!hasMarker(/%PDF-/, 0, 4096)) return { problem: size === 0 ? 'file-truncated' : 'file-mislabelled' };
    // PDFium would make what it can of half a file. Some servers add padding, and a web PDF has an end mark at its start too.
    const tail = Math.min(size >> 1, 2 ** 16);
    if (!hasMarker(/%%EOF|startxref/, size - tail, tail)) return { problem: 'file-truncated' };
    pdf.pdfium.HEAPU32.set([size, readBlock, 0], access / 4);
    return readPages(pdf, access);
  } finally {
    pdf.pdfium.wasmExports.free(access);
    fs.closeSync(input.handle);
  }
}
