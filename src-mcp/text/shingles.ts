// Recognises text by its content, whatever its file, line breaks or markup. A shingle is the hash of a few words in a row.
import { crc32 } from 'node:zlib';
import type { Span } from './manuscript.ts';

interface Segment extends Span {
  words: string[];
  /** How many words a shingle spans here. */
  width: number;
  shingles: number[];
}

const WIDTH = 5;
/** Each Chinese character counts as a word. */
const CHINESE_WIDTH = 8;
const WORD = /\p{sc=Han}|[[\p{L}\p{N}]--\p{sc=Han}]+(?:\.\d+)?/gv;
/** Ends a sentence or a paragraph, or begins or ends a heading, list item or table row. */
const BREAK =
  /[.!?](?=\s)|[。！？]|\n\s*\n|(?<=^#.*)\n|\n(?=\s*[-*#|]\s)|\n(?=.*(?:[|\t]|\S[,;]\S))|\n(?<=(?:[|\t]|\S[,;]\S).*\n)/gm;
/** Converting a document changes its citations and commands. */
const MARKUP = /\[[^[\]]*@[^[\]]*\]|\\[a-z]*cite[a-z]*\*?(?:\[[^\]]*\])*\{[^{}]*\}|\\[a-zA-Z]+|(?<=\p{L})-\n/gu;

function cutSegments(text: string): Segment[] {
  const ends = [...Array.from(text.matchAll(BREAK), (found) => found.index + found[0].length), text.length];
  return ends.map((end, at) => {
    const start = ends[at - 1] ?? 0;
    const plain = text.slice(start, end).replace(MARKUP, '').normalize('NFKC').toLowerCase();
    const words = plain.match(WORD) ?? [];
    const width = Math.min(words.length, /\p{sc=Han}/u.test(plain) ? CHINESE_WIDTH : WIDTH);
    // A heading or a label of a few words is anybody's, but a short row of numbers is not.
    const isTelling = width >= WIDTH || (width >= 2 && /\d/.test(plain));
    const count = isTelling ? words.length - width + 1 : 0;
    const shingles = Array.from({ length: count }, (_, first) => crc32(words.slice(first, first + width).join(' ')));
    return { start, end, words, width, shingles };
  });
}

export function listShingles(text: string): number[] {
  return cutSegments(text).flatMap(({ shingles }) => shingles);
}

/** The sentences and rows of `text` that hold a shingle that is not `known`. */
export function listSegmentsWithNew(text: string, known: Set<number>): string[] {
  return cutSegments(text)
    .filter(({ shingles }) => shingles.some((shingle) => !known.has(shingle)))
    .map(({ start, end }) => text.slice(start, end));
}

/** A stock phrase may be in anyone's text, so one matching shingle is not enough. */
function isRecognised({ words, width, shingles }: Segment, known: Set<number>): boolean {
  const hits = shingles.map((shingle) => known.has(shingle));
  const count = hits.filter(Boolean).length;
  if (count === 0) return false;
  if (count >= hits.length * 0.6) return true;
  // One changed word changes every shingle over it. At a sentence's edge those are too few, except for a number.
  return words.some((word, at) => {
    const over = hits.slice(Math.max(0, at - width + 1), at + 1);
    return over.every(Boolean) && (over.length === width || /\d/.test(word));
  });
}

/** The sentences and rows of `text` that the shingles came from, in whole or in part. */
export function findRecognised(text: string, known: Set<number>): Span[] {
  if (known.size === 0) return [];
  return cutSegments(text)
    .filter((segment) => isRecognised(segment, known))
    .map(({ start, end }) => ({ start, end }));
}

export function encodeShingles(shingles: Iterable<number>): string {
  return Buffer.from(Uint32Array.from(shingles).sort().buffer).toString('base64url');
}

export function decodeShingles(encoded: string): number[] {
  const bytes = Buffer.from(encoded, 'base64url');
  return Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readUInt32LE(at * 4));
}
