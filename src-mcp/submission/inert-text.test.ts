import { expect, test } from 'vitest';
import { makeInert } from './inert-text.ts';

const write = (path: string, after: string, before: string | null = null) =>
  makeInert([{ path, before, after }])[0]!.after;

test.each([
  ['a,b\n=1+1,@SUM(A1)\n', "a,b\n'=1+1,'@SUM(A1)\n"],
  ['\ufeff=1,b\r\n"=A(""x"",1)",-1+cmd\r\n', '\ufeff\'=1,b\r\n"\'=A(""x"",1)",\'-1+cmd\r\n'],
  ['a;b\n-1,5;+A1\n', "a;b\n-1,5;'+A1\n"],
  ['a;b,c\nx;y,+A1\n', "a;b,c\nx;y,'+A1\n"],
  ['a,b\nx;=1+1, =2\n', "a,b\nx;'=1+1,' =2\n"],
  ['a,b\n""=1+1,"=2', 'a,b\n"\'"=1+1,"\'=2'],
])('a formula in %j becomes text', (sent, written) => {
  expect(write('Table.CSV', sent)).toBe(written);
  expect(write('Table.CSV', written)).toBe(written);
});

test('numbers, plain cells and other files stay as they are', () => {
  const table = 'a,b,c\n-1,-0.5,+3\n-1e-3,-12%,-0.31**\n"-0.3 [-0.5, -0.1]",-,"p = .04, x=1\n- a list"\n';
  expect(write('a.csv', table)).toBe(table);
  expect(write('a.md', '=1+1\n')).toBe('=1+1\n');
  expect(write('a.tsv', 'a, b\tc\n-1\t-A1\n')).toBe("a, b\tc\n-1\t'-A1\n");
});

test("the researcher's own formulas stay, however they are quoted", () => {
  expect(write('a.csv', 'n\n=1+1\n"=A2*2"\n', 'n\n=A2*2\n')).toBe('n\n\'=1+1\n"=A2*2"\n');
});

test.each([
  ['\u001b[2J', '001B'],
  ['\u009b', '009B'],
  ['\u202e', '202E'],
  ['\u2067', '2067'],
  ['\begin', '0008'],
  ['\ref', '000D'],
])("%j is refused with its line, unless it is the researcher's", (hidden, code) => {
  const own = `Mine ${hidden}.\r\n`;
  expect(() => write('a.tex', `Title\nNew ${hidden}\n${own}`, own)).toThrow(`U+${code}, on line 2 `);
  expect(write('a.tex', `\tשלום\u200f\r\nStill ${own}`, own)).toContain(hidden);
});
