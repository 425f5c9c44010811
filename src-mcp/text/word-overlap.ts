const COMMON = new Set(
  'the and for that with was were are this from have has had not but which their they its than also been'.split(' '),
);
const STEM_LETTERS = 6;

/** The beginnings of a text's telling words. Chinese has no spaces, so there each pair of characters is one. */
export function listStems(text: string): Set<string> {
  const lower = text.toLowerCase();
  const words = lower.match(/[[\p{L}]--\p{sc=Han}]{3,}|\d[\d.]*\d/gv) ?? [];
  const pairs = [...lower.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair]) => pair!);
  return new Set([...words.filter((word) => !COMMON.has(word)).map((word) => word.slice(0, STEM_LETTERS)), ...pairs]);
}

/** From 0, for no word in common, to 1. */
export function measureOverlap(one: Set<string>, other: Set<string>): number {
  return (2 * one.intersection(other).size) / (one.size + other.size || 1);
}
