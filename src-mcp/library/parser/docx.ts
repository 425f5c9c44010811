import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { LIMITS, MB } from '../../text/formats.ts';
import type { Parsed } from './protocol.ts';

const TEXT_PART = /^word\/(document\d*|footnotes|endnotes)\.xml$/;
/** Tracked deletions, the old copy of moved text, a text box's second copy, and paragraph settings. */
const UNSEEN = new Set(['w:del', 'w:moveFrom', 'mc:Fallback', 'w:pPr', 'w:rPrChange']);
const MARKS: Record<string, string> = {
  'w:tab': '\t',
  'w:br': '\n',
  'w:cr': '\n',
  'w:noBreakHyphen': '-',
  'm:sup': '^',
  'm:sub': '_',
  'm:den': '/',
};
const NOTE = /^w:(foot|end)note(Reference)?$/;
/** Word keeps characters of the Symbol font as codes. These change the meaning of a number. */
const SYMBOLS: Record<string, string> = { F02D: '−', F0B1: '±', F0A3: '≤', F0B3: '≥', F0B4: '×', F06D: 'μ' };

function toSuperscript(text: string): string {
  return text.replace(/[\d+−-]/g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻'['0123456789+−-'.indexOf(sign)]!);
}

/** What Word shows with every change accepted. Notes are marked as in Markdown, and 10² stays 10². */
function readPartText(xml: Uint8Array): string {
  const parser = new SaxesParser();
  const pieces: string[] = [];
  let unseen = 0;
  let isText = false;
  let isRaised = false;
  parser.on('opentag', ({ name, attributes }) => {
    if (unseen > 0 || UNSEEN.has(name) || (NOTE.test(name) && attributes['w:type'])) unseen++;
    if (unseen > 0) return;
    isText = name === 'w:t' || name === 'm:t';
    if (name === 'w:vertAlign') isRaised = attributes['w:val'] === 'superscript';
    const [, kind, isReference] = NOTE.exec(name) ?? [];
    if (kind) pieces.push(`[^${kind === 'end' ? 'e' : ''}${attributes['w:id']}]${isReference ? '' : ':'}`);
    else if (name === 'w:sym') pieces.push(SYMBOLS[attributes['w:char']!.toUpperCase()] ?? '\ufffd');
    else if (MARKS[name]) pieces.push(MARKS[name]);
  });
  parser.on('text', (text) => isText && pieces.push(isRaised ? toSuperscript(text) : text));
  parser.on('closetag', ({ name }) => {
    if (unseen > 0) {
      unseen--;
      return;
    }
    isText = false;
    if (name === 'w:r' || name === 'm:r') isRaised = false;
    if (name === 'w:p') pieces.push('\n\n');
    if (name === 'w:tc' && pieces.at(-1) === '\n\n') pieces.splice(-1, 1, ' | ');
    if (name === 'w:tr') pieces.push('\n');
  });
  parser.write(new TextDecoder('utf-8', { fatal: true }).decode(xml)).close();
  return pieces.join('');
}

export function parseDocx(place: string): Parsed {
  const bytes = fs.readFileSync(place);
  if (bytes.toString('latin1', 0, 2) !== 'PK') {
    return { problem: bytes.includes('EncryptedPackage', 0, 'utf16le') ? 'file-encrypted' : 'file-mislabelled' };
  }
  if (!bytes.subarray(-65_558).includes('PK\x05\x06')) return { problem: 'file-truncated' };
  // Each part is unpacked into a buffer of its declared size, so a false declaration gains nothing.
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => TEXT_PART.test(name) && (unpacked += originalSize) <= LIMITS.textMb * MB,
  });
  if (unpacked > LIMITS.textMb * MB) return { problem: 'zip-bomb' };
  const names = Object.keys(parts).sort();
  if (!names[0]?.startsWith('word/document')) return { problem: 'file-mislabelled' };
  return {
    pages: [
      names
        .map((name) => readPartText(parts[name]!))
        .join('')
        .trimEnd(),
    ],
  };
}
