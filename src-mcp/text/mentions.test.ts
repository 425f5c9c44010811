import { expect, test } from 'vitest';
import { parseText } from '../../e2e/rig/manuscripts.ts';

test.each([
  ['Following Lin (2020) and then Müller and Li’s (2019a, p. 2)', ['Lin 2020', 'Müller 2019']],
  ['As Lin et~al. (2020) say (see Wu, 2001; Ito, Li, & Wu 2002).', ['Lin 2020', 'Wu 2001', 'Ito 2002']],
  ['1. Ghost, A., & Lin, B. (2019). Naps.', ['Ghost 2019']],
  ['正如张三等（2020）所说（李四、王五，2019；Lin, 2018）', ['张三 2020', '李四 2019', 'Lin 2018']],
  ['In 2020 (March 2021) the Labour Survey (2019) ran (N = 2000) in China (2010–2020).', []],
])('authors and years in %s', async (text, expected) => {
  expect(
    (await parseText('a.tex', text.replace('&', '\\&'))).mentions.map(({ name, year }) => `${name} ${year}`),
  ).toEqual(expected);
});
