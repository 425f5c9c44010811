import { faults } from '../../src-core/errors.ts';

export const textFault = faults({
  'offset-past-end': (length: number) => ({
    en: [`That place is past the end of the text, which has ${length} characters.`, 'Read from the start.'],
    model: {
      message: `"offset" is past the end of the text, which has ${length} characters.`,
      fix: 'Pass what "next" gave, or 0.',
    },
    zh: [`偏移量超出了文本末尾（共 ${length} 个字符）。`, '请从头读取。'],
  }),
  'query-empty': () => ({
    en: ['The search holds no letter or digit.', 'Give words to look for. Put a phrase in double quotes.'],
    model: { message: '"query" holds no letter or digit.' },
    zh: ['检索式中没有文字或数字。', '请输入要查找的词，短语请加双引号。'],
  }),
});
