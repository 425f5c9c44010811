import { expect, test } from 'vitest';
import { refusalOf } from '../../../e2e/rig/installer.ts';
import { explain } from '../../errors.ts';
import { formats } from './index.ts';

test.each([
  ['json', '{"model":"x",}', 1, 'a comma has nothing after it'],
  ['json', '{"a": [1,\n]}', 2, 'a comma has nothing after it'],
  ['json', '{"a": 1\n"b": 2}', 2, 'a comma is missing'],
  ['json', '{\n// why\n}', 2, 'comments are not allowed'],
  ['json', '{\n"a": "open\n}', 2, 'a quotation mark is never closed'],
  ['json', '{"a": 1', 1, 'a bracket is never closed'],
  ['json', '{"a": "C:\\Users"}', 1, 'a backslash must be written twice'],
  ['json', '{“a”: 1}', 1, 'straight double quotation marks'],
  ['toml', 'a = 1\nb = "open\n', 2, 'a quotation mark is never closed'],
  ['toml', 'a = "C:\\Users"', 1, 'a backslash must be written twice'],
  ['toml', '[t]\n[t]\n', 2, 'appears twice'],
  ['toml', 'a = word', 1, 'straight double quotation marks'],
  ['toml', 'a = [1, 2', 1, 'a bracket is never closed'],
  ['toml', 'a b c', 1, 'does not belong'],
  ['csv', 'id,text\na,"open\n', 2, 'a quotation mark is never closed'],
])('%s %j: line %i, %s', (format, text, line, cause) => {
  const error = explain(refusalOf(() => formats[format]!.read(text, ['id'], '文件')));
  expect(error).toMatchObject({ location: { file: '文件', line }, message: expect.stringContaining(cause) });
  expect(error.in('zh').message).toMatch(new RegExp(`第 ${line} 行[^a-z]+$`, 'i'));
});

test("a missing column is reported at the header's line", () => {
  const write = () => formats.csv!.write('Title\n\nid,other\n', [[['id', '1'], { id: '1', text: 'a' }]], '文件');
  expect(explain(refusalOf(write)).in('zh').message).toMatch(/第 3 行.*表头缺少 text 列/);
});
