// Nothing that the first release offered may go.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { executable } from '../rig/executable.ts';
import { scratch } from '../rig/scratch.ts';
import { sidecar } from '../rig/sidecar.ts';
import released from './first-release/interface.json' with { type: 'json' };
import { findToolBreaks, listCommandNames, listDocumentedCodes } from './interface.ts';

const readInRepository = (file: string) => fs.readFileSync(path.join(import.meta.dirname, '../..', file), 'utf8');

test('every released tool, argument and enum value is offered, and no argument has become required', async () => {
  const { client } = await sidecar(scratch());
  expect(findToolBreaks(released.tools, (await client.listTools()).tools)).toEqual([]);
});

test('that comparison names each kind of break, and allows additions', () => {
  const tools: any[] = structuredClone(released.tools).filter(({ name }) => name !== 'status');
  const schemaOf = (tool: string) => tools.find(({ name }) => name === tool).inputSchema;
  schemaOf('start').properties.mode.enum = ['solo', 'duo', 'quartet'];
  schemaOf('start').properties.added = { properties: { inner: {} }, required: ['inner'] };
  schemaOf('next').required.push('taskId');
  delete schemaOf('submit').properties.files.items.properties.content;
  expect(findToolBreaks(released.tools, tools).filter((line) => !line.startsWith('gone: status.'))).toEqual([
    'gone: status',
    'gone: start.mode = "triad"',
    'gone: submit.files[].content',
    'now required: next.taskId',
  ]);
});

test('every released command, flag and host name is offered', () => {
  const current = listCommandNames(executable);
  expect(released.commands.filter((name) => !current.includes(name))).toEqual([]);
});

test('every released error code is still declared', () => {
  const documented = listDocumentedCodes(readInRepository('docs/troubleshooting.md'));
  const program = readInRepository('dist/sea/main.cjs');
  expect(released.documentedCodes.filter((code) => !documented.includes(code))).toEqual([]);
  expect(released.inlineCodes.filter((code) => !documented.includes(code) && !program.includes(`"${code}"`))).toEqual(
    [],
  );
});
