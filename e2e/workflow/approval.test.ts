import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { APPROVED_QUESTION, fixtureFiles, fixtureWorkflow } from '../rig/workflow.ts';

test('an accepted form writes the reviewed draft', async () => {
  const place = scratch();
  writeFiles(place.project, fixtureFiles);
  const { applied } = await fixtureWorkflow(await sidecar(place, { onForm: approving }));
  expect(applied.state).toBe('applied');
  expect(fs.readFileSync(path.join(place.project, 'framing/research_question.md'), 'utf8')).toBe(APPROVED_QUESTION);
});
