import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createQuoteFinder, findNearestPassage, findQuote } from './quotes.ts';

test.each([
  ['ligatures', 'an eﬃcient ﬁt', 'an efficient fit'],
  ['a word broken over lines', 'a signifi-\ncant effect', 'a significant effect'],
  ['a real hyphen at a line end', 'a well-\nknown effect', 'a well-known effect'],
  ['a broken word copied onto one line', 'a signifi-\ncant effect', 'a signifi- cant effect'],
  ['a broken word in the quote', 'a significant effect', 'a signifi-\ncant effect'],
  ['soft hyphens', 'a signi\u00adficant effect', 'a significant effect'],
  ['curly quotes', 'the “null” wasn’t true', `the "null" wasn't true`],
  ['LaTeX quotes and dashes', "the ``null'' in 1--3", 'the “null” in 1–3'],
  ['line breaks and odd spaces', 'one\r\n  two\u00a0three', 'one two three'],
  ['composed accents', 'Mu\u0308ller’s cafe\u0301', "Müller's café"],
  ['a Chinese range', '在2019—2020年', '在2019-2020年'],
  ['a long dash', 'the effect—0.5 points', 'the effect --- 0.5 points'],
  ['a minus sign', 'was −0.5 overall', 'was -0.5 overall'],
  ['Chinese broken over lines', '睡眠显著提\n高了记忆，效应为１２％。', '睡眠显著提高了记忆,效应为 12%。'],
  ['radicals in place of characters', '⼈⼝增⻓', '人口增长'],
  ['a radical with two forms', '⽤⼾和⽤⼾', '用户和用戶'],
])('forgives %s', (_, source, quote) => {
  expect(findQuote(`Before. ${source} After.`, quote)).toEqual({ start: 8, end: 8 + source.length });
});

test.each([
  ['a changed word', 'it did improve recall', 'it did impair recall'],
  ['a changed digit', 'rose by 21% overall', 'rose by 27% overall'],
  ['a changed case', 'rose by 5 mW', 'rose by 5 MW'],
  ['a dropped sign', 'it was −0.5 here', 'it was 0.5 here'],
  ['a sign cut off', 'it was −0.5 here', '0.5 here'],
  ['a bound cut off', 'p < 0.05 here', '0.05 here'],
  ['a prefix cut off', 'an insignificant effect', 'significant effect'],
  ['a hyphenated prefix cut off', 'a non-significant effect', 'significant effect'],
  ['a prefix on the line above', 'an in-\nsignificant effect', 'significant effect'],
  ['a suffix cut off', 'the drug was harmless', 'the drug was harm'],
  ['a contraction cut short', 'we show it can’t work', 'we show it can'],
  ['decimals cut off', 'it rose by 12.5', 'it rose by 12'],
  ['decimals cut after the point', 'it rose by 12.5', 'it rose by 12.'],
  ['the whole part cut off', '12.5 people came', '5 people came'],
  ['thousands cut off', 'we asked 12,000', 'we asked 12'],
  ['spaced thousands cut off', 'we asked 12 000', 'we asked 12'],
  ['a range cut short', 'aged 18–65', 'aged 18'],
  ['a percent sign cut off', 'it rose by 12%', 'it rose by 12'],
  ['a power flattened', 'about 10² cells', 'about 102 cells'],
  ['a power cut off', 'about 10² cells', 'about 10'],
  ['two numbers joined', 'doses of 1, 200 and 3', 'doses of 1,200 and 3'],
  ['two words joined', 'a typical case', 'atypical case'],
  ['a hyphen dropped within a line', 'they re-sign today', 'they resign today'],
  ['an accent dropped at the end', 'see the exposé', 'see the expose'],
  ['half a ligature', 'the whole staﬀ', 'the whole staf'],
  ['a Chinese negation cut off', '结果不显著地提高', '显著地提高'],
  ['a Chinese number cut short', '共有三十五人', '共有三十'],
  ['a Chinese number cut at a line end', '共有三十\n五人', '共有三十'],
  ['Chinese decimals cut off', '增长百分之三点五', '增长百分之三'],
  ['a two-character negation cut off', '没有显著提高', '显著提高'],
  ['decimals cut at a raised point', 'it rose by 12·5', 'it rose by 12'],
  ['a range cut at a line end', 'aged 18–\n65 years', '65 years'],
  ['millions cut off', 'it cost 12 million', 'it cost 12'],
  ['the sign of a sum cut off', 'a gain of −$5 each', '$5 each'],
  ['a dash made a minus', 'the effect—0.5 points', 'the effect -0.5 points'],
  ['nothing', 'any text', ' \n'],
])('refuses %s', (_, source, quote) => {
  expect(findQuote(source, quote)).toBeUndefined();
});

test('passes over a cut-short place to a whole one', () => {
  expect(findQuote('insignificant here, significant here', 'significant here')).toEqual({ start: 20, end: 36 });
});

test('any run of words is found however the lines break, and never with a letter added', async () => {
  const words = fc.array(fc.stringMatching(/^[a-p]{2,9}$/), { minLength: 3, maxLength: 30 });
  await fc.assert(
    fc.property(words, fc.nat(), fc.integer({ min: 5, max: 40 }), (all, pick, width) => {
      const set = all.join(' ').replace(new RegExp(`(.{${width}}\\w)(\\w)`, 'g'), '$1-\n$2');
      const quote = all.slice(pick % (all.length - 1)).join(' ');
      expect(findQuote(set, quote)).toBeDefined();
      expect(findQuote(set, quote.replace(' ', 'z '))).toBeUndefined();
    }),
    { seed: 6 },
  );
});

test('every quote in a long text is placed exactly, also after an offset', () => {
  const sentences = Array.from({ length: 300 }, (_, at) => `“Eﬀect  ${at}” was signifi-\ncant — 显著`);
  const text = sentences.join('.\n\n');
  const find = createQuoteFinder(text);
  for (const [at, sentence] of sentences.entries()) {
    const start = text.indexOf(sentence);
    expect(find(`"Effect ${at}" was significant - 显著`)).toEqual({ start, end: start + sentence.length });
    expect(find('Effect', start)).toEqual({ start: start + 1, end: start + 6 });
  }
});

test('the nearest passage is the one that was misquoted', () => {
  const filler = 'The weather was mild and nothing happened. '.repeat(40);
  const nearest = findNearestPassage(
    `${filler}Recall rose by 21% after\nsleep. ${filler}`,
    'Recall rose by 27% after sleep.',
  );
  expect(nearest).toContain('Recall rose by 21% after sleep.');
  expect(nearest.length).toBeLessThan(200);
});
