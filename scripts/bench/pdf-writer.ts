// Made-up papers for the benchmark and the tests.
import { PDFDocument, PDFName, type PDFRef } from 'pdf-lib';

export interface PdfPage {
  text?: string;
  /** The grey pixels of a picture 256 wide. */
  picture?: Uint8Array;
  /** Deflated drawing operators, in place of the text. */
  content?: Uint8Array;
}

const isAscii = (line: string): boolean => /^[ -~]*$/.test(line);

/** Word by word, as TeX sets it. Other lines use a font whose codes are their UTF-16 units. */
function typeset(line: string): string {
  if (!isAscii(line)) return `/Wide 9 Tf <${Buffer.from(line, 'utf16le').swap16().toString('hex')}> Tj T*`;
  const words = line.replace(/[\\()]/g, '\\$&').replaceAll(' ', ')-333(');
  return `/Times 10 Tf [(${words})] TJ T*`;
}

function wideFont({ context }: PDFDocument, text: string): PDFRef {
  const blocks = new Set(text.split('').map((unit) => (unit.charCodeAt(0) >> 8).toString(16).padStart(2, '0')));
  const ranges = [...blocks].map((block) => `1 beginbfrange <${block}00> <${block}ff> <${block}00> endbfrange`);
  const map = `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange ${ranges.join('\n')} endcmap`;
  const font = { Type: 'Font', BaseFont: 'SimSun' };
  return context.register(
    context.obj({
      ...font,
      Subtype: 'Type0',
      Encoding: 'Identity-H',
      ToUnicode: context.register(context.flateStream(map)),
      DescendantFonts: [{ ...font, Subtype: 'CIDFontType2', CIDToGIDMap: 'Identity', DW: 1000 }],
    }),
  );
}

export async function writePdf(given: (string | PdfPage)[], finish?: (pdf: PDFDocument) => void): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const { context } = pdf;
  const pages = given.map((page) => (typeof page === 'string' ? { text: page } : page));
  const wide = pages.flatMap(({ text = '' }) => text.split('\n').filter((line) => !isAscii(line))).join('');
  const Font = {
    Times: context.register(
      context.obj({ Type: 'Font', Subtype: 'Type1', BaseFont: 'Times-Roman', Encoding: 'WinAnsiEncoding' }),
    ),
    ...(wide && { Wide: wideFont(pdf, wide) }),
  };
  for (const { text, picture, content } of pages) {
    const { node } = pdf.addPage();
    const image = { Subtype: 'Image', Width: 256, ColorSpace: 'DeviceGray', BitsPerComponent: 8 };
    const XObject = picture && {
      Picture: context.register(context.stream(picture, { ...image, Height: picture.length >> 8 })),
    };
    const drawing = [
      picture ? 'q 200 0 0 100 60 40 cm /Picture Do Q' : '',
      text ? `BT 13 TL 60 790 Td\n${text.split('\n').map(typeset).join('\n')}\nET` : '',
    ];
    const stream = content
      ? context.stream(content, { Filter: 'FlateDecode' })
      : context.flateStream(drawing.join('\n'));
    node.set(PDFName.of('Resources'), context.obj({ Font, XObject }));
    node.set(PDFName.of('Contents'), context.register(stream));
  }
  finish?.(pdf);
  return pdf.save({ useObjectStreams: false, objectsPerTick: Infinity });
}
