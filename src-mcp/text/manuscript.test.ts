import { expect, test } from 'vitest';
import { parseText } from '../../e2e/rig/manuscripts.ts';

const keys = async (path: string, text: string) => (await parseText(path, text)).citations.map(({ key }) => key);
const quotationsIn = async (path: string, text: string) =>
  (await parseText(path, text)).sentences.flatMap(({ quotations }) => quotations);

test.each([
  ['[see @a, p. 3; -@b:2020]. @c_1 says so, as does @{d.}.', ['a', 'b:2020', 'c_1', 'd.']],
  ['睡眠有助于记忆[@张2020；@li2021]。', ['张2020', 'li2021']],
  ['Raw \\citep{a} passes through.', ['a']],
  ['- A list\n\n    that goes on [@a]\n\n[^1]: A note\n\n    that goes on [@b]', ['a', 'b']],
  ['Write to a.b@example.org, a-@example.org or <c@example.org>, 张三@example.org.', []],
  ['`@decorator` and ``a ` @b`` and\n\n```py\n@cache\n```\n\n    @indented\n\n~~~\n[@x]\n~~~\nthen [@a]', ['a']],
  ['<!-- [@old] --> https://example.org/@user [x](mailto:@y) \\@handle', []],
  ['See @fig-one, [@tbl:two] and @storage/AB12/paper.pdf.', []],
  ['An unclosed ` tick\n\nhides nothing [@a] `', ['a']],
  ['When x <y [@a] and z> 3, <a href="/@x" title="@y">see</a> [@b]', ['a', 'b']],
  ['(a) A list\n\n    that goes on [@a]\n\n```\nAn unclosed fence hides nothing [@b]', ['a', 'b']],
  ['[see @doe/2021; @http://zotero.org/users/1/items/AB12]', ['doe/2021', 'http://zotero.org/users/1/items/AB12']],
  ['$x_{@y}$ and $$z_{@w}$$ cost $5 [@a] or $10', ['a']],
  ['As @ghost/1999 shows in @tip-one, @nte-two and @rem-three', ['ghost/1999']],
  ['(@good) An example.\n\nAs (@good) shows (@a)', ['a']],
])('Markdown: %s', async (text, expected) => {
  expect(await keys('paper.MD', text)).toEqual(expected);
});

test.each([
  ['\\cite{a, b}\\citep*[see][p.~3]{c} \\Textcite {d}\\autocite[{x}]{e}{\\em f}', ['a', 'b', 'c', 'd', 'e']],
  ['\\cites(all)()[1]{a}[2]{b} \\volcite{3}[4]{c} \\citeA<see>{d}', ['a', 'b', 'c', 'd']],
  ['\\excite{a} \\recite{b} \\shortcites{d} \\defcitealias{e}{E} \\mycite{c}', ['c']],
  ['\\cite{a,% old,\n  b} 5\\% \\cite{c} \\\\% \\cite{d}', ['a', 'b', 'c']],
  ['\\verb|\\cite{a}| \\begin{verbatim}\n\\cite{b}\n\\end{verbatim} me@example.org @c', []],
  ['\\nocite{*}\\setcitestyle{round}\\newcommand{\\mycite}[1]{\\cite{#1}}\\citetext{in press}', []],
  ['\\url{http://x.org/a%20b} \\cite{a} \\href{http://x.org/%20}{see \\cite{b}}', ['a', 'b']],
  ['\\cite[{see [1]}]{a} \\cite[as \\cite{c} says]{b} \\cite{d}\n\n{e}', ['a', 'c', 'b', 'd']],
  ['\\Cites[1]{a} [2]{b}%\n  {c} {\\em d} \\foreigntextcquote{german}[1]{e}{Text}', ['a', 'b', 'c', 'e']],
  [
    '\\iffalse \\cite{a} \\else \\cite{b} \\fi \\lstinline{\\cite{c}} \\newcommand\\mycite[1]{see}\\needcite{this}',
    ['b'],
  ],
])('LaTeX: %s', async (text, expected) => {
  expect(await keys('main.tex', text)).toEqual(expected);
});

test('a citation knows its place', async () => {
  const text = 'One \\citep[a]{first,\n second}';
  expect((await parseText('a.tex', text)).citations.map(({ start }) => start)).toEqual([
    text.indexOf('first'),
    text.indexOf('second'),
  ]);
});

test('quotations are long enough to be somebody’s words, and outside code and front matter', async () => {
  const markdown = [
    '---\ntitle: "A title of more than five words"\n---',
    'So-called "deep sleep" is “the *best* predictor of recall” and "helps with one\nmore thing here".',
    '他说：“睡眠显著提高了学生的记忆成绩”，称之为“巩固”。',
    '`print("these five words are code")`',
    '> A block of quoted\n> words goes here [@a].',
  ].join('\n\n');
  expect(await quotationsIn('a.md', markdown)).toEqual([
    'the best predictor of recall',
    'helps with one more thing here',
    '睡眠显著提高了学生的记忆成绩',
    'A block of quoted words goes here.',
  ]);
  const latex =
    "M\\\"uller wrote in a book by K\\\"ohler ``it's up by 5\\% in all'' \\enquote{one \\emph{two} three four five}\n\\begin{quote}six seven eight nine ten \\cite{a}\\end{quote}";
  expect(await quotationsIn('a.tex', latex)).toEqual([
    "it's up by 5% in all",
    'one two three four five',
    'six seven eight nine ten',
  ]);
});

const WORDS = 'naps cure everyone’s known ailments';

test.each([
  ['a.md', `The students' view: '${WORDS}'. It's the teachers' too.`],
  ['a.md', `„${WORDS}“`],
  ['a.md', `“${WORDS}\n\n“Yes.”`],
  ['a.md', `- A list\n\n    > ${WORDS}`],
  ['a.md', `<blockquote>${WORDS}</blockquote>\n\n> [!NOTE]\n> A call-out of many words`],
  ['a.tex', `\`${WORDS}' with $f'$ and then some more $g'$`],
  ['a.tex', `\`\`${WORDS}"`],
  ['a.tex', `\\textcquote[12]{lin}{${WORDS}}`],
  ['a.tex', `\\say{${WORDS}~\\citep[2]{lin}}`],
])('a quotation is found in %s: %s', async (path, text) => {
  expect(await quotationsIn(path, text)).toEqual([WORDS]);
});

test('a quotation may hold another', async () => {
  expect(await quotationsIn('a.tex', "“one “two” three four five” ``one two three four `five'''")).toEqual([
    'one “two” three four five',
    "one two three four ‘five'",
  ]);
});
