import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { purposeFor } from '../../e2e/rig/purposes.ts';
import { scratch } from '../../e2e/rig/scratch.ts';
import type { Key } from './formats/format.ts';
import { Planner } from './plan.ts';
import { diffLines, previewPlan } from './preview.ts';

const ours = ['plugins', 'q'];

// prettier-ignore
test.each<[string, string, string, [Key, unknown][], string[]]>([
  ['a comment that goes with our table', 'toml', 'token = "SECRET"\n\n[plugins.q] # keep off\non = false # until May\n', [[ours, undefined]],
    ['@@ -2,3 +2,0 @@', '-', '-[plugins.q] # keep off', '-on = false # until May']],
  ['a value in a table that exists', 'toml', 'token = "SECRET"\r\n[plugins.q]\r\non = false\r\n', [[[...ours, 'on'], true]],
    ['@@ -3,1 +3,1 @@', '-on = false', '+on = true']],
  ['an inline table that we share', 'toml', 'plugins = { a = "SECRET" }\n', [[ours, { on: true }]],
    ['@@ -1,1 +1,1 @@', '-… }', '+…, q = { on = true } }']],
  ['two such tables', 'toml', 'a = { x = "SECRET" }\nb = { y = "SECRET" }\n', [[['a', 'q'], 1], [['b', 'q'], 2]],
    ['@@ -1,1 +1,1 @@', '-… }', '+…, q = 1 }', '@@ -2,1 +2,1 @@', '-… }', '+…, q = 2 }']],
  ["the comma on a neighbour's line", 'json', '{\n  "token": "SECRET"\n}\n', [[['q'], 1]],
    ['@@ -2,1 +2,2 @@', '-…', '+…,', '+  "q": 1']],
  ['two values on one long line', 'json', '{"q":{"a":1,"token":"SECRET","b":2}}', [[['q', 'a'], 3], [['q', 'b'], 4]],
    ['@@ -1,1 +1,1 @@', '-…1…2}}', '+…3…4}}']],
  ["a row in the sheet's own layout, without its header", 'csv', 'Text;note;ID\r\nmine;x;1\r\n', [[['id', 'QL-1'], { id: 'QL-1', text: 'a' }]],
    ['+a;;QL-1']],
  ['a line after one that has no line end', 'lines', 'export KEY=SECRET', [[['ours'], true]],
    ['@@ -2,0 +2,1 @@', '+ours']],
])('the preview of a shared file shows %s', (_name, format, text, values, expected) => {
  const file = path.join(scratch().home, 'shared');
  fs.writeFileSync(file, text);
  const planner = new Planner();
  planner.keys(file, format, values);
  const [preview] = previewPlan(planner.plan(purposeFor({ kind: 'host', id: 'codex' })));
  expect(diffLines(preview!)).toEqual(expected);
  expect(JSON.stringify(preview)).not.toContain('SECRET');
});
