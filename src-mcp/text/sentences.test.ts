import { expect, test } from 'vitest';
import { parseText } from '../../e2e/rig/manuscripts.ts';
import { findPages } from './locators.ts';
import { cutSentences } from './sentences.ts';

const sentencesIn = async (path: string, text: string) => (await parseText(path, text)).sentences;
const textsIn = async (path: string, text: string) => (await sentencesIn(path, text)).map(({ text }) => text);

test.each([
  [['See p. 3 and Fig. 2 of Dr. Lin.', 'It rose by 2.5 points, e.g. Paris.', 'Why?', 'Nobody knows.']],
  [['Lin et al. (2020) and J. R. Smith\nagree.', 'They gave vitamin D.', 'The U.S. Army did not.']],
  [['So do Lin et al.', 'We do not (see below).', '(It is brief.)', 'mRNA fell.']],
  [['1. Recall rose.', '睡眠有助于记忆（p = 0.03）。', '他说：“是的。”', '真的吗？']],
])('plain text is cut into %j', (sentences) => {
  const text = sentences.join(' ');
  expect(cutSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});

test.each([
  ['pp. 3-5, 9', '3-5 9-9'],
  ['12', '12-12'],
  ['p. iv f.', 'iv-iv'],
  ['chap. 2, pp. 33–35 and 40', '33-35 40-40'],
  ['第3-5页', '3-5'],
  ['p. 3, 2nd column', '3-3'],
  ['Section 2', ''],
  ['Table 3', ''],
  ['第3章', ''],
  ['3 studies', ''],
])('the pages of "%s"', (locator, pages) => {
  expect(
    findPages(locator)
      .map((range) => range.join('-'))
      .join(' '),
  ).toBe(pages);
});

test.each([
  ['a.md', 'Naps aid recall. [@a] They do. @b agrees.[^n]\n\nMore.\n\n[^n]: See @c [p. 3].'],
  ['a.tex', 'Naps aid recall.\\cite{a} They do. \\citet{b} agrees.\\footnote{See \\cite[p.~3]{c}.}\n\nMore.'],
  ['a.md', '午睡有助于记忆。[@a]确实如此。@b 也同意。^[参见 [@c, 第3页]。]\n\n还有。'],
])('in %s a citation after the full stop belongs to the sentence before it: %s', async (path, text) => {
  const sentences = await sentencesIn(path, text);
  expect(sentences.map(({ citations }) => citations.map(({ key }) => key).join())).toEqual(['a', '', 'b,c', '']);
  expect(sentences[2]!.citations[1]!.pages).toEqual([['3', '3']]);
});

test('LaTeX reads as it prints, and each sentence knows its place', async () => {
  const text = String.raw`\documentclass{article}
\newcommand{\n}{120}\newcommand{\rev}[2][red]{\textcolor{#1}{#2}}
\setlength{\parindent}{12pt}\title{On naps}
\begin{document}
\section{Method}\label{sec:2}
M\"uller's \n{} adults---5\% of % 99 more
them---\rev{slept} \citep[see][p.~3]{a}. We fit
\begin{equation} y = 2.5x \end{equation}
where $x_1$ is \texttt{age2} (Table~\ref{t}).\vspace{2mm}
<<fit>>=
lm(y ~ x) # { 3.5
@
The mean is \Sexpr{round(m, 2)}.\footnote{It fell by 7.5 in some.}
\end{document} Notes 55.`;
  const sentences = await sentencesIn('a.Rnw', text);
  expect(sentences.map(({ kind, line, text, numbers }) => [kind, line, text, numbers.map((one) => one.text)])).toEqual([
    ['heading', 3, 'On naps', []],
    ['heading', 5, 'Method', []],
    ['sentence', 6, "Müller's 120 adults—5% of them—slept [see a, p. 3].", ['120', '5%']],
    ['sentence', 7, 'We fit […] where x_1 is age2 (Table (t)).', []],
    ['sentence', 13, 'The mean is round(m, 2).', []],
    ['sentence', 13, 'It fell by 7.5 in some.', ['7.5']],
  ]);
  expect(text.slice(sentences[2]!.start, sentences[2]!.end)).toMatch(/^M\\"uller[^]*\{a\}\.$/);
});

test('Markdown reads as it prints, and each sentence knows its place', async () => {
  const text = [
    '---\ntitle: On naps\nabstract: |\n    Of 40 adults, half slept.\n\n    So we stop.\n---',
    '# Method {#sec-2}',
    '::: {.callout width=50}\nThe *mean* is `r round(m, 2)` in [the\ndata](https://x.org/2.5) &amp; 55\\*. <!-- 9.9\n\n9.8 --> It is **low**.\n:::',
    '```{r}\nx <- 3.5\n\ny <- 4.5\n```',
    '$$\n- 2.5\n$$',
    '![Recall in 12 schools.](a.png){width=80%}',
  ].join('\n\n');
  const sentences = await sentencesIn('a.qmd', text);
  expect(sentences.map(({ kind, line, text, numbers }) => [kind, line, text, numbers.map((one) => one.text)])).toEqual([
    ['heading', 2, 'On naps', []],
    ['sentence', 4, 'Of 40 adults, half slept.', ['40']],
    ['sentence', 6, 'So we stop.', []],
    ['heading', 9, 'Method', []],
    ['sentence', 12, 'The mean is r round(m, 2) in the data & 55*.', ['55']],
    ['sentence', 15, 'It is low.', []],
    ['caption', 28, 'Recall in 12 schools.', ['12']],
  ]);
  expect(text.slice(sentences[5]!.start, sentences[5]!.end)).toBe('It is **low**.');
});

test.each([
  ['a.md', '| Arm | 12 months |\n|---|---|\n| Nap | 0.51 |\n| None | $-0.3$ |\n\nTable: Recall [@a].'],
  ['a.md', ': Recall [@a].\n\n  Arm    12 months\n  -----  ---------\n  Nap    0.51\n  None   -0.3'],
  [
    'a.md',
    ': Recall [@a].\n\n+------+-----------+\n| Arm  | 12 months |\n+======+===========+\n| Nap  | 0.51      |\n+------+-----------+\n| None | -0.3      |\n+------+-----------+',
  ],
  [
    'a.tex',
    String.raw`\begin{table}[h]\centering\caption{Recall \cite{a}.}

\resizebox{0.9\textwidth}{!}{\begin{tabular}{p{2cm}r}\toprule Arm & \multicolumn{1}{c}{12 months}\\\midrule
Nap & 0.51\\[2pt]\cmidrule(lr){1-2} None & $-0.3$\\\bottomrule\end{tabular}}\end{table}`,
  ],
])('a table in %s is one block, and its head has no data: %s', async (path, table) => {
  const [before, ...parts] = await sentencesIn(path, `# Before\n\n${table}`);
  expect(parts.filter(({ kind }) => kind === 'caption').map(({ text }) => text)).toEqual(['Recall [a].']);
  expect(parts.filter(({ kind }) => kind === 'row').map(({ text, numbers }) => [text, numbers.length])).toEqual([
    ['Arm | 12 months', 0],
    ['Nap | 0.51', 1],
    ['None | -0.3', 1],
  ]);
  expect(new Set(parts.map(({ block }) => block))).toEqual(new Set([before!.block + 1]));
});

test('a quotation is not cut, and a block quotation takes the citation beside it', async () => {
  expect(await textsIn('a.md', 'She wrote “Naps work. They work well.” [@a] We agree.')).toEqual([
    'She wrote “Naps work. They work well.” [a]',
    'We agree.',
  ]);
  const words = 'Naps work. They work very well.';
  for (const [path, text] of [
    ['a.md', `@a [p. 2] writes:\n\n> ${words}`],
    ['a.md', `Others differ [@b].\n\n> ${words}\n\n[@a, p. 2]`],
    ['a.tex', `As \\citet[2]{a} says:\n\\begin{quote}\n${words}\n\\end{quote}`],
    ['a.tex', `Others differ \\cite{b}.\n\\begin{quote}${words}\\end{quote}\\citep[2]{a} We agree.`],
  ] as const) {
    expect((await sentencesIn(path, text))[1], text).toMatchObject({
      quotations: [words],
      citations: [{ key: 'a', pages: [['2', '2']] }],
    });
  }
});

test('a typed list of references is no prose, but its authors are still known', async () => {
  const { sentences, mentions } = await parseText(
    'a.md',
    'Naps work (Lin, 2020, p. 4).\n\n# References\n\nLin, A. (2020). Naps. *Sleep*, 12, 33-45.\n\nWu B. Rest. Sleep. 2019;3:1-9.\n\n# Appendix\n\nIn 2020, 14 slept.',
  );
  expect(sentences.map(({ text }) => text)).toEqual([
    'Naps work (Lin, 2020, p. 4).',
    'References',
    'Appendix',
    'In 2020, 14 slept.',
  ]);
  expect(mentions.map(({ name, pages }) => [name, pages])).toEqual([
    ['Lin', [['4', '4']]],
    ['Lin', []],
  ]);
});

test.each([
  ['a.tex', 'One.\n\nTwo \\emph{words \\cite{a}.\n\nThree.', 3, '{'],
  ['a.tex', 'One.\n\\begin{itemize}\n\\item \\cite{a}', 2, '\\begin{itemize}'],
  ['a.tex', 'One.\n\nIt costs $5 \\cite{a}.', 3, '$'],
  ['a.Rnw', 'One.\n<<x>>=\nf()\n\nTwo \\cite{a}.', 2, '<<x>>='],
  ['a.md', 'One.\n\n```\nTwo [@a].', 3, '```'],
  ['a.md', 'One.\n\n<!-- Two [@a].', 3, '<!--'],
  ['a.md', '---\ntitle: One: two\n---\n[@a]', 2, undefined],
  ['a.tex', '\\def\\x{\\x\\x}\n\\x \\cite{a}', 2, 'x'],
  ['a.tex', '\\def\\see<#1>{\\cite{#1}}\n\\see<b> \\cite{a}', 2, 'see'],
  ['a.tex', `\\cite{a}\n\n${'{'.repeat(5000)}x${'}'.repeat(5000)}`, 3, undefined],
])('what does not parse is named with its line, and the rest is read (%#)', async (path, text, line, name) => {
  const { problems, citations } = await parseText(path, text);
  expect(problems.map((problem) => [problem.line, problem.name])).toEqual([[line, name]]);
  expect(citations.map(({ key }) => key)).toEqual(['a']);
});
