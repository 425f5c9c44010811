import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../../../e2e/rig/scratch.ts';
import { writePdf } from '../../../scripts/bench/pdf-writer.ts';
import { LIMITS } from '../../text/formats.ts';
import { endIdleParsers, parseInChild } from './children.ts';

test('a parser past its time limit is killed, and the next file gets a new one', async () => {
  const { machine, project } = scratch();
  const page = 'Some words on a line\n'.repeat(50);
  writeFiles(project, { 'long.pdf': await writePdf(Array(600).fill(page)), 'short.pdf': await writePdf(['Short']) });
  const parse = (name: string, limits = LIMITS) =>
    parseInChild(machine, name, { format: 'pdf', place: path.join(project, name) }, limits);
  expect(await parse('long.pdf', { ...LIMITS, parserSeconds: 0.02 })).toEqual({ problem: 'parser-time-limit' });
  expect(await parse('short.pdf')).toMatchObject({ pages: ['Short'] });
  endIdleParsers();
});

test('a parser that cannot start is an error, not damage to be remembered', async () => {
  const { machine, root } = scratch();
  const parsing = parseInChild({ ...machine, parser: [path.join(root, 'missing')] }, 'a.bib', {
    format: 'bibtex',
    text: '',
  });
  await expect(parsing).rejects.toMatchObject({ code: 'parser-stopped' });
});
