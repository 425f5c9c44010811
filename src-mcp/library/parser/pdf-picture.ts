// Draws one page of a PDF.
import { withMemory, type Pdfium } from './pdf-page.ts';
import { withPdfFile } from './pdf.ts';
import type { Job, Parsed } from './protocol.ts';

const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
/** PDFium's own order is blue, green, red. */
const RED_FIRST = 0x10;
const PNG_COMPRESSION = 6;

function encodePng(pdf: Pdfium, bitmap: number, width: number, height: number): string {
  return withMemory(pdf, 4, (answer) => {
    const pixels = pdf.FPDFBitmap_GetBuffer(bitmap);
    const stride = pdf.FPDFBitmap_GetStride(bitmap);
    const size = pdf.EPDF_PNG_EncodeRGBA(pixels, width, height, stride, PNG_COMPRESSION, answer);
    const address = pdf.pdfium.HEAPU32[answer / 4]!;
    const png = Buffer.from(pdf.pdfium.HEAPU8.buffer, address, size).toString('base64');
    pdf.pdfium.wasmExports.free(address);
    return png;
  });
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

export function drawPdfPage(job: Extract<Job, { format: 'picture' }>): Promise<Parsed> {
  return withPdfFile(job.place, (pdf, access) => {
    const document = pdf.FPDF_LoadCustomDocument(access, '');
    if (!document) return { problem: 'file-damaged' };
    const pages = pdf.FPDF_GetPageCount(document);
    const page = pdf.FPDF_LoadPage(document, job.page - 1);
    const png = page ? drawPage(pdf, page, job.longestSide) : undefined;
    if (page) pdf.FPDF_ClosePage(page);
    pdf.FPDF_CloseDocument(document);
    return { picture: { pages, png } };
  });
}
