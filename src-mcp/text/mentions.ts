// Citations typed as an author and a year, which have no key to check.
import { findPages } from './locators.ts';
import type { Mention } from './manuscript.ts';
import { matchAt } from './patterns.ts';
import { lettersAndDigits } from './plain.ts';

const NAME = String.raw`\p{Lu}[\p{L}'’\-]{0,40}\p{Ll}(?<!['’]s)`;
const OTHERS = String.raw`(?:\set\sal\.?|(?:,\s${NAME}){0,5},?\s(?:and|&)\s${NAME})?`;
const YEAR = String.raw`((?:19|20)\d\d)[a-z]?`;
const AUTHOR_AND_YEAR = new RegExp(
  [
    // Lin (2020), but not the Labour Survey (2020)
    String.raw`(?=\p{Lu})(?<!\p{sc=Latin}|(?:\p{Ll}\s|^The\s)\p{Lu}\p{L}+\s)(${NAME})${OTHERS}(?:['’]s)?\s\(${YEAR}(?=[),;:])`,
    // (see Lin, 2020)
    String.raw`(?<=[(（;；]\s?|see\s|e\.g\.,?\s)(${NAME})${OTHERS},?\s${YEAR}(?=[)）,;；:])`,
    String.raw`(${NAME})\set\sal\.?,?\s\(?${YEAR}`,
    // Lin, A. (2020), in a list of references
    String.raw`(?=\p{Lu})(?<=^[-*\d.\[\] ]*)(${NAME}),\s\p{Lu}\.[^()\n]{0,200}\(${YEAR}\)`,
    // 张三等（2020） and （张三，2020）
    String.raw`(\p{sc=Han}{2})(?<!等|等人)(?:等人?)?\s?[(（]${YEAR}(?=[)）,，])`,
    String.raw`(?<=[(（;；])(\p{sc=Han}{2})[\p{sc=Han}、]{0,10}[,，]\s?${YEAR}(?=[)）,，;；:：])`,
  ].join('|'),
  'gmu',
);
const MONTH = /^(January|February|March|April|May|June|July|August|September|October|November|December)$/;

/** Four digits after the comma would be a second year. */
const LOCATOR = /[,，:：]\s?(?!\s?(?:19|20)\d\d)([^;；()（）]{1,60})/y;

export function findMentions(sentence: string): Mention[] {
  if (!/(?:19|20)\d\d/.test(sentence)) return [];
  return [...sentence.matchAll(AUTHOR_AND_YEAR)].flatMap((match) => {
    const [whole, ...groups] = match;
    const [name = '', year = ''] = groups.filter(Boolean);
    const pages = findPages(matchAt(LOCATOR, sentence, match.index + whole.length)?.[1] ?? '');
    return MONTH.test(name) ? [] : [{ text: whole.replace(/[\s()（]+/g, ' ').trim(), name, year, pages }];
  });
}

/** Compares without particles such as "van der". A Chinese mention may include a given name that the entry lacks. */
export function isAuthor(name: string, author: string): boolean {
  if (/\p{sc=Han}/u.test(name)) return author !== '' && (author.includes(name) || name.startsWith(author));
  return [author, author.split(' ').at(-1)!].some((form) => lettersAndDigits(form) === lettersAndDigits(name));
}
