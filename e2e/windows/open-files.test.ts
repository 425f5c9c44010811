// Windows cannot rename a file that another program has open.
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { writeFiles } from '../rig/scratch.ts';
import { approving, sidecar } from '../rig/sidecar.ts';
import { windowsProfile } from '../rig/windows-profile.ts';
import { fixtureFiles, work } from '../rig/workflow.ts';

/** Approves a draft while the researcher's file is open, and closes that soon after Qiongli has tried to replace it. */
async function applyWhileOpen(beforeClosing = (_handle) => {}) {
  const place = windowsProfile();
  const file = path.join(place.project, 'framing/research_question.md');
  writeFiles(place.project, { ...fixtureFiles, 'framing/research_question.md': 'Mine.\n' });
  const model = await sidecar(place, { onForm: approving });
  const { runId } = await model.call('start', { tasks: ['A1'], mode: 'solo', brief: 'Sleep.' });
  await work(model, runId);

  const handle = fs.openSync(file, 'r+');
  let isAnswered = false;
  const applying = model.attempt('apply', { runId, taskId: 'A1' }).finally(() => (isAnswered = true));
  const isStaged = () => fs.readdirSync(path.dirname(file)).length > 1;
  while (!isStaged() && !isAnswered) await setTimeout(10);
  await setTimeout(500);
  beforeClosing(handle);
  fs.closeSync(handle);
  const result = await applying;
  return { result, text: fs.readFileSync(file, 'utf8'), names: fs.readdirSync(path.dirname(file)) };
}

test('an approval waits for a scanner that has the file open', async () => {
  expect(await applyWhileOpen()).toMatchObject({
    result: { state: 'applied' },
    text: 'Draft 1 of A1.\n',
    names: ['research_question.md'],
  });
});

test('an approval does not replace what is saved while it waits', async () => {
  expect(await applyWhileOpen((handle) => fs.writeSync(handle, 'Saved just now.\n'))).toMatchObject({
    result: { error: { code: 'plan-stale' } },
    text: 'Saved just now.\n',
    names: ['research_question.md'],
  });
});

test('a damaged database is repaired under a running sidecar, and one that stays open is named', async () => {
  const place = windowsProfile();
  await qiongli(place, ['install', 'claude-code', '--yes']);
  const model = await sidecar(place);
  const { runId } = await model.call('start', { tasks: ['A1'], mode: 'solo', brief: 'Sleep.' });
  const repair = () => qiongli(place, ['repair', 'claude-code', '--yes', '--json']);

  const other = new DatabaseSync(path.join(place.data, 'qiongli.db'));
  other.exec("INSERT INTO settings VALUES ('theme', 'not JSON')");
  expect((await repair()).json.error.code).toBe('store-in-use');
  other.close();
  expect(await repair()).toMatchObject({ code: 0 });
  expect((await model.call('status')).runs).toMatchObject([{ runId }]);
});
