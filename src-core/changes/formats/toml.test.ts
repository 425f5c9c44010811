import * as fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import type { Key } from './format.ts';
import { toml } from './toml.ts';

const ours: [Key, unknown][] = [
  [['marketplaces', 'qiongli-desktop'], { source_type: 'local', source: 'C:\\Users\\O\'Neil\\穷理 "x"' }],
  [['plugins', 'qiongli@qiongli-desktop'], { enabled: true }],
];
const withoutOurs = ours.map(([key]): [Key, unknown] => [key, undefined]);
const write = (text: string, ...values: [Key, unknown][]) => toml.write(text, values, 'config.toml');

const space = fc.constantFrom('', '', ' ', '\t');
const comment = fc.constantFrom('', '', ' # note', '# [plugins."qiongli@qiongli-desktop"], 论文');
const value = fc.constantFrom(
  '1',
  '9223372036854775807',
  '-0.0',
  'nan',
  '0xdead_beef',
  'true',
  '1979-05-27T07:32:00Z',
  '07:32',
  '"😀 # \\" ]"',
  "'C:\\x'",
  '"""\n[marketplaces.qiongli-desktop]\n\n"""',
  "'''\n\n'''",
  '[]',
  '{}',
  '[\n  1, # one\n  { a = 2 },\n]',
  '{ a.b = 1, c = [2] }',
  '{\n  a = 1, # one\n}',
);
const pairs = (keys: string[]) =>
  fc
    .uniqueArray(fc.tuple(fc.constantFrom(...keys), space, value, comment, fc.constantFrom('', '', '\n', '\n\n# c')), {
      selector: ([key]) => key,
      maxLength: 3,
    })
    .map((lines) => lines.map(([key, gap, held, note, after]) => `${gap}${key}${gap}=${gap}${held}${note}${after}`));
const neighbours = (name: string) =>
  fc.constantFrom(
    '',
    '',
    `${name}."x@y".enabled = true`,
    `${name} = {}`,
    `${name} = { }`,
    `${name} = {x={enabled=false}}`,
    `${name} = {\n  x = { a = 1 }, # kept\n}`,
    `${name} = { # kept, too\n}`,
    `[${name}]`,
    `[ ${name} . 'x' ]`,
    `[${name}]\nx.enabled = true`,
  );
const document = fc
  .record({
    top: pairs(['model', '"a b"', 'x.y', "'论文'"]),
    near: fc.tuple(neighbours('plugins'), neighbours('marketplaces')),
    tables: fc.uniqueArray(
      fc.tuple(fc.constantFrom('[desktop]', '[[hooks]]', '[projects."/a b"]', '[a.b] # c'), pairs(['k', 'enabled'])),
      { selector: ([header]) => header },
    ),
    bom: fc.constantFrom('', '\uFEFF'),
    ending: fc.constantFrom('', '\n', '\n\n', '\n  ', ' ', '\n# end'),
    lineEnds: fc.constantFrom(['\n'], ['\r\n'], ['\n', '\r\n'], ['\r\n', '\n', '\n']),
  })
  .map(({ top, near, tables, bom, ending, lineEnds }) => {
    const headersLast = near.filter(Boolean).sort((one, other) => Number(one[0] === '[') - Number(other[0] === '['));
    let line = 0;
    const text = [...top, ...headersLast, ...tables.flat(2)].join('\n') + ending;
    return bom + text.replaceAll('\n', () => lineEnds[line++ % lineEnds.length]!);
  });

test('adding our tables and removing them, in either order, gives back every byte', async () => {
  await fc.assert(
    fc.property(document, fc.boolean(), (text, reversed) => {
      const added = write(text, ...ours);
      for (const [key, wanted] of ours) expect(toml.read(added, key, 'config.toml')).toEqual(wanted);
      expect(write(added, ...ours)).toBe(added);
      expect(write(added, ...(reversed ? withoutOurs.toReversed() : withoutOurs))).toBe(text);
    }),
    { seed: 20261225, numRuns: 400 },
  );
});

test('our tables alone read as a person would write them', () => {
  expect(write('', [['a', 'b@c'], { source: 'C:\\x', list: ['mcp'], env: { K: 'v' } }])).toBe(
    '[a."b@c"]\nsource = "C:\\\\x"\nlist = ["mcp"]\nenv = { K = "v" }\n',
  );
});

test('a CRLF file gets no bare line feed', () => {
  expect(write('a = 1\r\n', ...ours)).not.toMatch(/(?<!\r)\n/);
});

test.each([
  ['a value in place', '[t.q]\nsource = "old" # why\n[u]\n', '[t.q]\nsource = "new" # why\n[u]\n'],
  ['a missing value under its header', '[t.q] # h\n\n[u]\n', '[t.q] # h\nsource = "new"\n\n[u]\n'],
  ['a missing value beside dotted keys', '[t]\nq.x = 1\nr = 2\n', '[t]\nq.x = 1\nq.source = "new"\nr = 2\n'],
  ['a missing value in an inline table', 't = { q = { x = 1 } }', 't = { q = { x = 1, source = "new" } }'],
  ['a table that only a sub-table implies', '[t.q.sub]\n', '[t.q.sub]\n\n[t.q]\nsource = "new"\n'],
  ['a value where a table was', '[t.q]\n[t.q.source]\nx = 1\n', '[t.q]\nsource = "new"\n'],
])('sets %s', (_name, before, after) => {
  expect(write(before, [['t', 'q', 'source'], 'new'])).toBe(after);
});

test.each([
  ['sub-tables, wherever they are', '[p.q]\na = 1\n[u]\nb = 2\n\n[p.q.tools.apply]\nc = 3\n', '[u]\nb = 2\n'],
  ['a quoted spelling', 'x = 1\n\n["p".\'q\']\na = 1\n', 'x = 1\n'],
  ['dotted keys', 'p.q.a = 1\np.r = 2\np.q.b = [\n 3,\n]\n', 'p.r = 2\n'],
  ['no comment on a line of its own', '[p.q]\n# mine\na = 1\n# about u\n[u]\n', '# mine\n# about u\n[u]\n'],
  ['the first of an inline table', 'p = { q = { a = 1 }, r = 2 }', 'p = { r = 2 }'],
  ['no comment in an inline table', 'p = {\n r = 2, # a, b\n q = 1, # c\n}', 'p = {\n r = 2, # a, b\n # c\n}'],
])('removal takes %s', (_name, before, after) => {
  expect(write(before, [['p', 'q'], undefined])).toBe(after);
});

test.each(['plugins = 3', 'plugins = []', '[[plugins]]\nx = 1'])('refuses to put a table into %j', (text) => {
  expect(() => parse(text)).not.toThrow();
  expect(() => write(text, ours[1]!)).toThrow(expect.objectContaining({ code: 'key-not-editable' }));
});

test.each([
  ['a = 1\ntoken = "SECRET\n', 2],
  ['[t]\ntoken = "SECRET"\n[t]\n', 3],
  ['plugins = { token = "SECRET" }\n[plugins.x]\n', 2],
])('%j is refused by line, without being quoted', (text, line) => {
  const message = expect.stringMatching(
    new RegExp(`^config.toml cannot be read at line ${line}, column (?!.*SECRET)`, 's'),
  );
  expect(() => write(text, ...ours)).toThrow(expect.objectContaining({ code: 'file-unparsable', message }));
});
