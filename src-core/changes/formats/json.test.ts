import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { json } from './json.ts';

const key = ['mcpServers', 'qiongli'];
const server = { command: "C:\\Users\\O'Neil\\穷理.exe", args: ['mcp'], env: {} };

test('adding a key and removing what was added gives back every byte', async () => {
  const object = fc.dictionary(fc.string({ unit: 'grapheme', maxLength: 4 }), fc.jsonValue({ maxDepth: 2 }), {
    maxKeys: 3,
  });
  await fc.assert(
    fc.property(
      object,
      fc.option(object, { nil: undefined }),
      fc.constantFrom('', ' ', '    ', '\t'),
      fc.constantFrom('{}', '{ }', '{\n}', '{\n\n  }'),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom(['', ''], ['\uFEFF', '\n'], [' \n', '\n\n']),
      (others, mcpServers, indent, empty, lineEnd, [start, end]) => {
        const body = JSON.stringify({ mcpServers, ...others }, null, indent).replace(/(?<=^|": ?)\{\}/g, empty);
        const text = (start + body + end).replaceAll('\n', lineEnd);
        const added = json.write(text, [[key, server]], 'f.json');
        expect(json.read(added, key, 'f.json')).toEqual(server);
        expect(json.write(added, [[mcpServers ? key : ['mcpServers'], undefined]], 'f.json')).toBe(text);
      },
    ),
    { seed: 20261225, numRuns: 400 },
  );
});

test("follows the file's indentation and keeps numbers as they were spelled", () => {
  expect(json.write('{\n\t"n": 12345678901234567890.0\n}\n', [[['a', 'b'], 1]], 'f.json')).toBe(
    '{\n\t"n": 12345678901234567890.0,\n\t"a": {\n\t\t"b": 1\n\t}\n}\n',
  );
});

test('replaces a value and removes a first key in place', () => {
  const values: [string[], unknown][] = [
    [['a'], undefined],
    [['b', 'c'], null],
  ];
  expect(json.write('{ "a": 1, "b": {"c": "x"} }', values, 'f.json')).toBe('{ "b": {"c": null} }');
});

test('an empty file takes a key, and counts as empty again without it', () => {
  const added = json.write('', [[key, server]], 'f.json');
  expect(added).toBe(`${JSON.stringify({ mcpServers: { qiongli: server } }, null, 2)}\n`);
  expect([json.isEmpty(added), json.isEmpty(json.write(added, [[key, undefined]], 'f.json'))]).toEqual([false, true]);
});

test.each([
  ['{"model":"SECRET",}', 'line 1, column 19'],
  ['{\n  // SECRET\n}', 'line 2, column 3'],
  ['{\n"a": "SECRET"', 'line 2, column 14'],
])('%j is refused by line and column, without being quoted', (text, where) => {
  const message = expect.stringMatching(new RegExp(`${where}: [a-z ]+$`));
  expect(() => json.write(text, [[key, server]], 'f.json')).toThrow(
    expect.objectContaining({ code: 'file-unparsable', message }),
  );
});

test.each([
  ['[]', server],
  ['{"mcpServers": [1]}', server],
  ['{"mcpServers": null}', server],
  ['{"mcpServers": {"qiongli": 1, "qiongli": 2}}', undefined],
])('refuses an edit of %s that would mean something else', (text, value) => {
  expect(() => json.write(text, [[key, value]], 'f.json')).toThrow(
    expect.objectContaining({ code: 'key-not-editable' }),
  );
});
