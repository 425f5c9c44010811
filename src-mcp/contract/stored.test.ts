import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineDocument, Version } from './stored.ts';

const First = z.strictObject({ version: Version, name: z.string() });
const Second = First.extend({ strict: z.boolean() });
const kind = defineDocument(Second, {
  schema: First,
  upgrade: (stored: z.infer<typeof First>) => ({ ...stored, strict: false }),
  downgrade: ({ strict: _strict, ...stored }) => stored,
});

test('an earlier version is upgraded in memory, and written back byte for byte', () => {
  const text = '{"name":"a","version":1}';
  expect(kind.parse(text, 'it')).toEqual({ version: 1, name: 'a', strict: false });
  expect(kind.serialise(kind.parse(text, 'it'))).toBe(text);
});

test.each([
  ['{"name":"a","version":3}', 'document-too-new'],
  ['{"name":"a","strict":true,"version":1}', 'non-canonical-document'],
  ['{"name":"a","version":2}', 'non-canonical-document'],
  ['{"version":1,"name":"a"}', 'non-canonical-document'],
  ['{"name":"a"}', 'non-canonical-document'],
  ['{"name"', 'non-canonical-document'],
])('%s is refused as %s', (text, code) => {
  expect(() => kind.parse(text, 'it')).toThrow(expect.objectContaining({ code }));
});
