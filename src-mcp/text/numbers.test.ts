import { expect, test } from 'vitest';
import { parseText } from '../../e2e/rig/manuscripts.ts';

async function numbersIn(text: string) {
  const { sentences } = await parseText('a.md', text);
  return sentences.flatMap(({ numbers }) => numbers.map(({ text, bound = '' }) => bound + text));
}

test.each([
  ['Of 1,200 adults, 21% slept 7.5 h (d = −0.05, p < .001).', ['1,200', '21%', '7.5', '−0.05', '<.001']],
  ['It was $p = 0.03$, $n = 40$, $N=8$ and $3.2 \\times 10^{-4}$.', ['0.03', '40', '8', '3.2 × 10^-4']],
  ['It was 3.2 × 10^-4^, or $p \\leq 0.002$, or $1.5 \\pm 0.2$.', ['3.2 × 10^-4', '<0.002', '1.5', '0.2']],
  ['Ages 18-65 gave 0.4 (95% CI 0.1–0.7) in Table 2, 40 times.', ['18', '65', '0.4', '0.1', '0.7', '40']],
  ['In 2020 we asked 2000 participants (N = 1998), and 3 left.', ['2000', '1998', '3']],
  ['In this group 12 patients died. It took 5 months. Only 3 studies agree.', ['12', '5', '3']],
  ['Cronbach’s α = .90 for 1\u202f200 adults.', ['.90', '1\u202f200']],
  ['| Arm | A |\n|-|-|\n| N | 2000 |\n| 2019 | 1 |', ['2000', '1']],
  [
    'It is 0.050596 or 10,000 at 0.5-2 mg, in 0.2019-0.3 or by 0.5SD.',
    ['0.050596', '10,000', '0.5', '2', '0.2019', '0.3', '0.5'],
  ],
  ['In Germany 45 schools took 5mg; $t(38) = 2.1$.', ['45', '5', '2.1']],
  ['共纳入120名学生，其中35.5%（n＝43）在2020年3月入组，见表2。', ['120', '35.5%', '43']],
  ['数据代表35%的样本，发表12篇。', ['35%', '12']],
])('data in %s', async (text, expected) => {
  expect(await numbersIn(text)).toEqual(expected);
});

test.each([
  'From 1990 to 2010–12, on 3 March 2021, 2020-01-05 or May 4, at 10:30, in the 1990s and the 21st century.',
  'See Table 2, Figures 3 and 4, Section 2.1, Eq. (5), pp. 12-14, Appendix A.2 and Model 3 [4, 7].',
  'There are 3 kinds of model, and subjects 3 and 4 left at time 13.',
  'On a 7-point scale (1 = never, 7 = always), grant 12345678, tel. +44 20 7946 0958, for $n \\geq 2$.',
  'We (1) ask and (2) answer: 3) later.',
  'For $i = 1, \\dots, n$, $x_2^2 > 0$, $\\beta_1 = 0$ and $\\frac{1}{20}$ in m$^2$.',
  'H1, HC3, COVID-19, CO~2~, GPT-4.5, 2SLS and 3D in a 2 × 2 design, coded 0 or 1.',
  'At the 5% level, $\\alpha = 0.05$, with 95% confidence intervals and a significance level of 0.01.',
  'Results were considered significant at p < 0.05.',
  'We used R 4.3.1, Stata 17, version 2.1 and lme4 1.1-31 (https://x.org/12, doi:10.1234/56).',
  '如图3和第2章所示，2019年5月，显著性水平为0.05，采用95%置信区间（张三，2020：33）。',
])('no data in %s', async (text) => {
  expect(await numbersIn(text)).toEqual([]);
});
