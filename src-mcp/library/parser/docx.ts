import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { LIMITS, MB } from '../../text/formats.ts';
import { readWordText, STYLES_PART, TEXT_PARTS } from '../../word/text.ts';
import type { Parsed } from './protocol.ts';

function isWanted(name: string): boolean {
  return name === STYLES_PART || TEXT_PARTS.some((pattern) => pattern.test(name));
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
    filter: ({ name, originalSize }) => isWanted(name) && (unpacked += originalSize) <= LIMITS.textMb * MB,
  });
  if (unpacked > LIMITS.textMb * MB) return { problem: 'zip-bomb' };
  if (!Object.keys(parts).some((name) => name.startsWith('word/document'))) return { problem: 'file-mislabelled' };
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const { text, earlierText } = readWordText(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, decoder.decode(xml)])),
  );
  return { pages: [text.trimEnd()], earlierPages: text === earlierText ? {} : { 1: earlierText } };
}
