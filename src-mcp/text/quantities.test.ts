import { expect, test } from 'vitest';
import { followsNegation } from './negation.ts';
import { createNumberTest, readQuantities } from './quantities.ts';

const matches = (text: string, sentence: string, source: string) =>
  createNumberTest(
    { text, bound: /([<>]) ?\./.exec(sentence)?.[1] as '<' },
    sentence.replace('#', text),
  )(readQuantities(source));

test.each([
  ['0.05', 'It was #.', 'SE 0.050596'],
  ['1200', 'Of # pupils', 'n = 1,200'],
  ['1,200', 'Of about # pupils', '1 187 pupils'],
  ['0.51', 'It was #.', 'Mittelwert 0,512'],
  ['21%', 'Up by #.', 'a share of 0.213'],
  ['21', 'Up by # per cent.', 'a share of 0.213'],
  ['0.21', 'A share of #.', '21.3% of them'],
  ['21%', 'From #.', 'from 21 to 35%'],
  ['120', 'Of # pupils', 'One hundred and twenty pupils'],
  ['125', '共#人', '一百二十五名学生'],
  ['2.5', 'Of # million people', '2,480,000 people'],
  ['3.2 × 10^-4', 'It was #.', 'p = 3.2e-04'],
  ['0.5', 'It fell by #.', 'an effect of −0.5'],
  ['−0.5', 'It was #.', 'it decreased by 0.5'],
  ['20', 'Up to #.', 'ages 10-20'],
  ['.001', 'With p < .001', 'p = 0.0004'],
])('%s in "%s" is in "%s"', (text, sentence, source) => {
  expect(matches(text, sentence, source)).toBe(true);
});

test.each([
  ['0.0606', 'It was #.', 'SE 0.050596'],
  ['0.06', 'It was #.', 'SE 0.050596'],
  ['120', 'Of # pupils', '118 pupils'],
  ['12', 'Of # pupils', '120 pupils, aged 1.2'],
  ['200', 'Of # pupils', '1,200 pupils'],
  ['21%', 'Up by #.', '21 pupils'],
  ['0.5', 'It rose by #.', 'an effect of −0.5'],
  ['−0.5', 'It was #.', 'an effect of 0.5'],
  ['2.5', 'Of # million people', '2.5 billion people'],
  ['.001', 'With p < .001', 'p = 0.004'],
  ['.01', 'With p < .01', 'SE = 0.0098, p = 0.029'],
  ['.001', 'With p < .001', 'from 0 to 0.9'],
  ['300', 'Overall, some firms used # clusters.', 'up to 250'],
  ['10%', '近年研究发现提高了#。', '提高了12%'],
  ['0.43', 'In the lower panel, b = #.', 'Age -0.4312'],
])('%s in "%s" is not in "%s"', (text, sentence, source) => {
  expect(matches(text, sentence, source)).toBe(false);
});

test.each([
  ['It is not true that ', 'naps help', true],
  ['We failed to show that ', 'naps help', true],
  ['Naps don’t ', 'improve recall', true],
  ['研究未发现', '午睡提高成绩', true],
  ['Naps not ', 'only improve recall', false],
  ['Mood did not change, but ', 'recall rose', false],
  ['Although mood did not change, ', 'recall rose', false],
  ['In trial No. 5, ', 'recall rose', false],
  ['More often than not ', 'it is unknown', false],
  ['That would not be possible: hence, ', 'both rely on it', false],
  ['控制了不可观测的效应之后，', '午睡提高成绩', false],
  ['在不同年级中，', '午睡提高成绩', false],
])('"%s" denies "%s": %s', (before, quote, isDenied) => {
  expect(followsNegation(before, quote)).toBe(isDenied);
});
