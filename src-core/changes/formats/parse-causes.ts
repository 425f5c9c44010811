// Why a file does not parse, for someone who has never heard of a parser. None quotes the file, which may hold secrets.
import type { Phrase } from '../../errors.ts';

export const parseCauses = {
  trailingComma: { en: 'a comma has nothing after it', zh: '逗号后面没有内容' },
  missingComma: { en: 'a comma is missing', zh: '缺少逗号' },
  missingColon: { en: 'a colon is missing', zh: '缺少冒号' },
  comment: { en: 'comments are not allowed in this kind of file', zh: '这种文件不允许写注释' },
  openQuote: { en: 'a quotation mark is never closed', zh: '引号没有闭合' },
  openBracket: { en: 'a bracket is never closed', zh: '括号没有闭合' },
  openList: { en: 'a comma is missing or a bracket is never closed', zh: '缺少逗号，或括号没有闭合' },
  backslash: { en: 'a backslash must be written twice', zh: '反斜杠必须写两次' },
  unquoted: {
    en: 'a value is missing or text lacks its straight double quotation marks',
    zh: '缺少值，或文本没有用英文双引号括起来',
  },
  duplicate: { en: 'a setting or section appears twice', zh: '某个设置或小节出现了两次' },
  badNumber: { en: 'a number or date is written wrongly', zh: '数字或日期的写法不对' },
  stray: { en: 'something is written here that does not belong', zh: '这里有不该出现的内容' },
} satisfies Record<string, Phrase>;

/** The cause for the first pattern that matches a parser's own name for the error. */
export function findParseCause(reported: string, patterns: [RegExp, Phrase][]): Phrase {
  return patterns.find(([pattern]) => pattern.test(reported))?.[1] ?? parseCauses.stray;
}
