import { expect, test } from 'vitest';
import { run } from '../../e2e/rig/sources.ts';
import { readWordDocument } from './document.ts';
import { readWordText } from './text.ts';

const tag = (name: string, ...inside: string[]) => `<${name}>${inside.join('')}</${name.split(' ')[0]}>`;
const set = (name: string, value: string | number) => `<${name} ${name[0]}:val="${value}"/>`;
const p = (...inside: string[]) => tag('w:p', ...inside);
const marked = (settings: string) => tag('w:pPr', tag('w:rPr', settings));
const font = (name: string) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
const sym = (name: string, code: string) => tag('w:r', `<w:sym w:font="${name}" w:char="${code}"/>`);
const up = (text: string) => run(text, set('w:vertAlign', 'superscript'));
const down = (text: string) => run(text, set('w:vertAlign', 'subscript'));
const moved = (text: string, by: number) => run(text, set('w:position', by));
const fieldMark = (type: string) => tag('w:r', `<w:fldChar w:fldCharType="${type}"/>`);
const field = (instruction: string, ...rest: string[]) =>
  [fieldMark('begin'), tag('w:r', tag('w:instrText', instruction)), ...rest, fieldMark('end')].join('');
const cell = (text: string, settings = '') =>
  tag('w:tc', tag('w:tcPr', settings), ...text.split('/').map((one) => p(run(one))));
const ruby = tag('w:r', tag('w:ruby', tag('w:rt', run('shuì')), tag('w:rubyBase', run('睡'))));

const STYLES = tag(
  'w:styles',
  tag('w:style w:styleId="Secret"', tag('w:rPr', '<w:vanish/>')),
  tag('w:style w:styleId="Note"', set('w:basedOn', 'Secret')),
  tag('w:style w:styleId="Greek"', set('w:basedOn', 'Greek'), tag('w:rPr', font('Symbol'))),
  tag('w:style w:styleId="Power"', tag('w:rPr', set('w:vertAlign', 'superscript'))),
);

function read(body: string, more = {}) {
  return readWordText({
    'word/document.xml': tag('w:document', tag('w:body', body)),
    'word/styles.xml': STYLES,
    ...more,
  });
}

test.each([
  ['50 μg, α≥1', p(run('50 '), run('m', font('Symbol')), run('g, '), run('a³1', font('Symbol')))],
  ['μβ χ', p(run('\uf06d', font('Symbol')), run('b χ', set('w:rStyle', 'Greek')))],
  ['m', p(run('m', font('Segoe UI Symbol')))],
  [
    'αΔ°✓\ufffd≈',
    p(
      sym('Symbol', 'F061'),
      sym('Symbol', '0044'),
      sym('Symbol', 'f0b0'),
      sym('Wingdings', 'F0FC'),
      sym('Webdings', 'F06D'),
      sym('Arial', '2248'),
    ),
  ],
  ['5 μg', p(run('5 '), field('SYMBOL 109 \\f "Symbol" \\s 12'), run('g'))],
  [
    'did work',
    p(run('did '), run('not ', '<w:vanish/>'), run('never ', set('w:rStyle', 'Note')), run('work', set('w:vanish', 0))),
  ],
  ['shown', p(tag('w:pPr', set('w:pStyle', 'Note')), run('gone'), run('shown', set('w:vanish', 'false')))],
  ['now', p(run('now', `<w:webHidden/>${tag('w:rPrChange', tag('w:rPr', '<w:vanish/>'))}`))],
  [
    'insignificant',
    p(marked('<w:del/>'), run('in')) +
      p(marked('<w:vanish/>'), run('sig')) +
      p(marked('<w:moveFrom/>')) +
      p(run('nificant')),
  ],
  ['a\n\nb', p(marked('<w:ins/>'), run('a')) + p(run('b'))],
  ['log₁₀100, 10³, x₂', p(run('log'), down('10'), run('100, 10'), moved('3', 6), run(', x'), moved('2', -4))],
  ['10⁻⁴ 2ⁿ 1st', p(run('10'), run('–4', set('w:rStyle', 'Power')), run(' 2'), up('n'), run(' 1'), up('st'))],
  ['10^2.5 T_g x_(b)y', p(run('10'), up('2'), up('.5'), run(' T'), down('g'), run(' x'), down('b'), run('y'))],
  [
    '10⁻³ shown¹,²*',
    p(run('10'), run('-', font('Symbol') + set('w:vertAlign', 'superscript')), up('3'), run(' shown'), up('1,2*')),
  ],
  ['In 2020 a line of 15 words', p(run('In '), moved('2020', 1), moved(' a line of 15 words', 6))],
  ['睡眠', p(ruby, field('EQ \\* jc2 \\* "Font:宋体" \\o\\ad(\\s\\up 9(mián),眠)'))],
  ['yes', p(field('IF ', field('REF a', fieldMark('separate'), run('1')), fieldMark('separate'), run('yes')))],
  [
    'one sentence\n\nbox',
    p(run('one '), tag('w:r', tag('w:pict', tag('w:txbxContent', p(run('box'))))), run('sentence')),
  ],
  [
    'a b |  | c | \n | 1 |  |',
    tag(
      'w:tbl',
      tag('w:tr', cell('a/b/', set('w:gridSpan', 2)), cell('c', set('w:vMerge', 'restart'))),
      tag('w:tr', tag('w:trPr', '<w:del/>'), cell('9')),
      tag('w:tr', tag('w:trPr', set('w:gridBefore', 1)), cell('1'), cell('left over', '<w:vMerge/>')),
    ),
  ],
])('Word shows %j', (text, body) => {
  expect(read(body).text.trimEnd()).toBe(text);
});

const m = (text: string) => tag('m:r', tag('m:t', text));
const build = (name: string, parts: Record<string, string>, settings = '') =>
  tag(
    `m:${name}`,
    tag(`m:${name}Pr`, settings),
    ...Object.entries(parts).map(([part, inside]) => tag(`m:${part}`, inside.startsWith('<') ? inside : m(inside))),
  );

test.each([
  ['(a+b)/(c+d)', build('f', { num: 'a+b', den: 'c+d' })],
  ['2(1/2)', m('2') + build('f', { num: '1', den: '2' })],
  ['1/(2a)', build('f', { num: '1', den: '2a' })],
  ['√25 x+∛(x+1)', build('rad', { deg: '', e: '25' }) + m('x+') + build('rad', { deg: '3', e: 'x+1' })],
  ['2(3+4)', m('2') + build('d', { e: '3+4' })],
  ['[0,1)', build('d', { e: '0,1' }, set('m:begChr', '['))],
  ['∑_(i=1)^n x', build('nary', { sub: 'i=1', sup: 'n', e: 'x' }, set('m:chr', '∑'))],
  ['∫ f', build('nary', { sub: '0', e: 'f' }, set('m:subHide', 1))],
  ['e^(-x) y_ij^2', build('sSup', { e: 'e', sup: '-x' }) + build('sSubSup', { e: 'y', sub: 'ij', sup: '2' })],
  ['lim_(n→∞) a', build('func', { fName: build('limLow', { e: 'lim', lim: 'n→∞' }), e: 'a' })],
  ['β\u0302x\u0305', build('acc', { e: 'β' }) + build('bar', { e: 'x' }, set('m:pos', 'top'))],
  ['1, 2; 3', tag('m:m', tag('m:mr', tag('m:e', m('1')), tag('m:e', m('2'))), tag('m:mr', tag('m:e', m('3'))))],
  ['x=2', m('x=') + tag('m:r', tag('w:del', tag('m:t', '1'))) + tag('m:r', tag('w:ins', tag('m:t', '2')))],
])('an equation reads %s', (text, equation) => {
  expect(read(p(tag('m:oMath', equation))).text.trimEnd()).toBe(text);
});

test('a note goes with its deleted reference', () => {
  const reference = (id: number) => tag('w:r', `<w:footnoteReference w:id="${id}"/>`);
  const notes = tag('w:footnotes', ...[1, 2].map((id) => tag(`w:footnote w:id="${id}"`, p(run(` Note ${id}`)))));
  const { text } = read(p(tag('w:del', reference(1)), reference(2)), { 'word/footnotes.xml': notes });
  expect(text).toBe('[^2]\n\n[^2]: Note 2\n\n');
});

test('a file may give the namespace any prefix', () => {
  const body = p(run('a'), run('b', '<w:vanish/>'), up('2')).replaceAll('w:', 'ns0:');
  const xml = tag('ns0:document xmlns:ns0="http://schemas.openxmlformats.org/wordprocessingml/2006/main"', body);
  expect(readWordText({ 'word/document.xml': xml }).text).toBe('a²\n\n');
});

test('every character has the XML that it came from', () => {
  const runs = [run('R&amp;D 𝛼 '), run('m', font('Symbol')), up('2')];
  const xml = tag('w:document', '\r\n', p(runs[0]!, tag('w:del', run('x')), tag('w:ins', runs[1]!), runs[2]!));
  const { text, pieces } = readWordDocument({ 'word/document.xml': xml });
  const cut = (range?: { start: number; end: number }) => range && xml.slice(range.start, range.end);
  expect(pieces.map((piece) => [text.slice(piece.start, piece.end), cut(piece.source), cut(piece.child)])).toEqual([
    ['R&D 𝛼 ', runs[0], '<w:t xml:space="preserve">R&amp;D 𝛼 </w:t>'],
    ['μ', runs[1], '<w:t xml:space="preserve">m</w:t>'],
    ['²', runs[2], '<w:t xml:space="preserve">2</w:t>'],
    ['\n\n', expect.stringMatching(/^<w:p>.*<\/w:p>$/), undefined],
  ]);
});

test('the earlier reading is kept where it was plainer, and not where it was wrong', () => {
  const body = p(
    run('CO'),
    down('2'),
    run(' m'),
    moved('2', 6),
    run(' 10'),
    moved('3', 6),
    run(' '),
    run('m', font('Symbol')),
    run('x', '<w:vanish/>'),
    ruby,
  );
  expect(read(body).earlierText).toBe('CO2 m2 10³ μshuì睡\n\n');
});
