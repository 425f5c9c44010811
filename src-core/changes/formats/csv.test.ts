import { expect, test } from 'vitest';
import { csv, parseCsv } from './csv.ts';

const key = ['id', 'QL-1'];
const row = { id: 'QL-1', text: '睡眠, "quoted"\nand a second line' };

test.each([
  ['plain', 'id,text\nmine,kept\n'],
  ['CRLF and a BOM', '\ufeffid,text\r\nmine,"保留\r\n两行"\r\n'],
  ['no final newline', 'id,text\nmine,kept'],
  ['only a header', 'id,text'],
  ['other columns, in another order', 'text,note,id\n"kept" ,x,mine\n\n'],
  ['semicolons', '"id";"text"\r\nmine;1,5\r\n'],
  ['a title above the header', '\ufeff论文的证据, "draft\r\n\r\nid;text\r\nmine;kept\r\n'],
  ['a line that names the separator', 'sep=;\nid;text\n'],
  ['a header in capitals', ' ID , Text\nmine,kept\n'],
  ['unnamed columns and empty rows', 'id,text,,\nmine,kept,,\n,,,\n'],
])('adding a row and removing it leaves every byte: %s', (_name, before) => {
  const added = csv.write(before, [[key, row]], 'ledger.csv');
  expect(added.startsWith(before)).toBe(true);
  expect(csv.read(added, key, 'ledger.csv')).toMatchObject(row);
  expect(csv.write(added, [[key, undefined]], 'ledger.csv')).toBe(before);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1'])('a spreadsheet does not run %j', (text) => {
  const { rows } = parseCsv(csv.write('', [[key, { id: 'QL-1', text }]], ''), '');
  expect(rows[0].cells.text).toBe(`'${text}`);
});

test('a row is unchanged by a column that was added to the sheet, until something is written there', () => {
  const before = csv.read('id,text\nQL-1,ours\n', key, '');
  expect(csv.read('id;text;note\r\n"QL-1"; ours;\r\n', key, '')).toEqual(before);
  expect(csv.read('id,text,note\nQL-1,ours,mine\n', key, '')).not.toEqual(before);
});

test('a new file has a BOM only where Excel needs one', () => {
  expect(csv.write('', [[key, row]], '')).toMatch(/^\ufeffid,text\n/);
  expect(csv.write('', [[key, { id: 'QL-1' }]], '')).toBe('id\nQL-1\n');
});

test('a broken file, or one without our columns, is refused by name', () => {
  expect(() => csv.write('id,text\na,"open\n', [[key, row]], 'ledger.csv')).toThrow(
    /ledger.csv cannot be read at line 2/,
  );
  expect(() => csv.write('id,other\n', [[key, row]], 'ledger.csv')).toThrow(/no column text/);
});
