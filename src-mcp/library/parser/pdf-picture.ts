// Draws one page of a PDF.
import { crc32, deflateSync } from 'node:zlib';
import { findHighlights, type SoughtPassage } from '../../pdf/highlights.ts';
import { correctPage } from '../../pdf/page-text.ts';
import { ANSWER_BYTES, createLayout, withMemory, type Pdfium } from './pdf-page.ts';
import { withPdfFile } from './pdf.ts';
import type { Highlight, Job, Parsed } from './protocol.ts';

const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
/** PDFium's own order is blue, green, red. */
const RED_FIRST = 0x10;
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Eight bits each of red, green, blue and alpha, and no interlacing. */
const PNG_LAYOUT = Buffer.of(8, 6, 0, 0, 0);
const PNG_COMPRESSION = 4;
/** PDFium gives places in whole units of a picture, so it is asked about a very large one. */
const UNITS = 10_000;

function encodeNumber(number: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function encodeChunk(name: string, ...data: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(name), ...data]);
  return Buffer.concat([encodeNumber(body.length - name.length), body, encodeNumber(crc32(body))]);
}

/** PDFium's own encoder takes several times as long as drawing the page does. */
function encodePng(pdf: Pdfium, bitmap: number, width: number, height: number): string {
  const pixels = pdf.FPDFBitmap_GetBuffer(bitmap);
  const stride = pdf.FPDFBitmap_GetStride(bitmap);
  // Each row starts with a zero, which says that it is not filtered.
  const rowLength = 1 + width * 4;
  const rows = Buffer.alloc(rowLength * height);
  for (let row = 0; row < height; row++) {
    const start = pixels + row * stride;
    rows.set(pdf.pdfium.HEAPU8.subarray(start, start + width * 4), row * rowLength + 1);
  }
  return Buffer.concat([
    PNG_SIGNATURE,
    encodeChunk('IHDR', encodeNumber(width), encodeNumber(height), PNG_LAYOUT),
    encodeChunk('IDAT', deflateSync(rows, { level: PNG_COMPRESSION })),
    encodeChunk('IEND'),
  ]).toString('base64');
}

function drawPage(pdf: Pdfium, page: number, longestSide: number): string {
  const sides = [pdf.FPDF_GetPageWidthF(page), pdf.FPDF_GetPageHeightF(page)];
  const [width, height] = sides.map((side) => Math.ceil((side / Math.max(...sides)) * longestSide)) as [number, number];
  const bitmap = pdf.FPDFBitmap_Create(width, height, 1);
  pdf.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  pdf.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RED_FIRST);
  const png = encodePng(pdf, bitmap, width, height);
  pdf.FPDFBitmap_Destroy(bitmap);
  return png;
}

function locatePassage(pdf: Pdfium, page: number, passage: SoughtPassage): Highlight[] {
  const textPage = pdf.FPDFText_LoadPage(page);
  const highlights = withMemory(pdf, ANSWER_BYTES, (answer) => {
    /** Allows for a page that is turned or cropped. */
    function toPicture(x: number, y: number): { x: number; y: number } {
      pdf.FPDF_PageToDevice(page, 0, 0, UNITS, UNITS, 0, x, y, answer, answer + 4);
      const place = new Int32Array(pdf.pdfium.HEAPU8.buffer, answer, 2);
      return { x: place[0]! / UNITS, y: place[1]! / UNITS };
    }
    const boxes = findHighlights(correctPage(createLayout(pdf, textPage, answer)), passage);
    return (['sentence', 'quote'] as const).flatMap((of) =>
      boxes[of].map((box) => {
        const one = toPicture(box.left, box.top);
        const other = toPicture(box.right, box.bottom);
        const size = { width: Math.abs(one.x - other.x), height: Math.abs(one.y - other.y) };
        return { of, left: Math.min(one.x, other.x), top: Math.min(one.y, other.y), ...size };
      }),
    );
  });
  pdf.FPDFText_ClosePage(textPage);
  return highlights;
}

export function drawPdfPage(job: Extract<Job, { format: 'picture' }>): Promise<Parsed> {
  return withPdfFile(job.place, (pdf, access) => {
    const document = pdf.FPDF_LoadCustomDocument(access, '');
    if (!document) return { problem: 'file-damaged' };
    const pages = pdf.FPDF_GetPageCount(document);
    const page = pdf.FPDF_LoadPage(document, job.page - 1);
    const png = page ? drawPage(pdf, page, job.longestSide) : undefined;
    const highlights = page && job.passage ? locatePassage(pdf, page, job.passage) : undefined;
    if (page) pdf.FPDF_ClosePage(page);
    pdf.FPDF_CloseDocument(document);
    return { picture: { pages, png, highlights } };
  });
}
