import { deflateSync } from 'node:zlib';
import { PDFDocument, PDFRawStream, PDFName, decodePDFRawStream } from 'pdf-lib';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { hostPath, runHost } from '../rig/hosts.ts';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { projectWith, writePdf } from '../rig/sources.ts';

/** The lower half of the page is red. */
const FIGURE = { content: deflateSync('1 0 0 rg 0 0 600 420 re f') };
const RED_UNDER_WHITE = { top: [255, 255, 255], bottom: [255, 0, 0], height: 1400 };

/** Decoded by pdf-lib, which shares no code with the renderer. */
async function describePng(base64: string) {
  const pdf = await PDFDocument.create();
  const image = await pdf.embedPng(Uint8Array.from(Buffer.from(base64, 'base64')));
  await image.embed();
  const stream = pdf.context.lookup(image.ref) as PDFRawStream;
  expect(stream.dict.get(PDFName.of('ColorSpace'))).toBe(PDFName.of('DeviceRGB'));
  const pixels = decodePDFRawStream(stream).decode();
  const colourAt = (row: number) => [...pixels.subarray((row * image.width + 9) * 3).subarray(0, 3)];
  return { top: colourAt(9), bottom: colourAt(image.height - 9), height: image.height };
}

test('a page comes as a picture beside its text, and a scan as a picture alone', async () => {
  const { model } = await projectWith({
    'a.pdf': await writePdf(['Sleep helps recall.', FIGURE]),
    'scan.pdf': await writePdf([FIGURE]),
    'a.md': 'Notes',
  });
  const look = (args: object): Promise<any> =>
    model.client.callTool({ name: 'read', arguments: { ...args, picture: true } });
  const first = await look({ path: 'a.pdf' });
  expect(first.structuredContent).toMatchObject({ page: 1, pages: 2, text: 'Sleep helps recall.' });
  expect((await describePng(first.content[1].data)).bottom).toEqual([255, 255, 255]);
  for (const request of [{ path: 'a.pdf', page: 2 }, { path: 'scan.pdf' }])
    expect(await describePng((await look(request)).content[1].data)).toEqual(RED_UNDER_WHITE);
  expect((await model.refusal('read', { path: 'scan.pdf', page: 2, picture: true })).code).toBe('page-missing');
  expect((await model.refusal('read', { path: 'a.md', picture: true })).code).toBe('picture-unavailable');
});

test.each([
  ['claude-code', {}],
  ['codex', {}],
  ['codex', { directTools: true }],
] as const)('the real %s shows the picture to its model, with %j', async (host, options) => {
  const place = scratch();
  writeFiles(place.project, { 'a.pdf': await writePdf(['Sleep helps recall.', FIGURE]) });
  const activate = host === 'codex' ? ['--activate'] : [];
  await qiongli(place, ['install', host, '--yes', ...activate], { PATH: hostPath(place) });
  const { result, requests } = await runHost(
    place,
    host,
    'What does the figure show?',
    (model) => model.call('read', { path: 'a.pdf', page: 2, picture: true }),
    options,
  );
  expect(result).toMatchObject({ path: 'a.pdf', page: 2 });
  const imageBlock = {
    codex: /"type":"input_image","image_url":"data:image\/png;base64,([^"]+)"/,
    'claude-code': /"type":"image","source":\{[^}]*"data":"([^"]+)"/,
  }[host];
  expect(await describePng(imageBlock.exec(requests.at(-1)!)![1]!)).toEqual(RED_UNDER_WHITE);
});
