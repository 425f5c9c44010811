import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { purposeFor } from '../../e2e/rig/purposes.ts';
import { scratch, snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { applyPlan } from './apply.ts';
import { Planner } from './plan.ts';
import { previewPlan } from './preview.ts';
import { planUndo } from './undo.ts';

function sharedFile(name: string, text?: string) {
  const place = scratch();
  const store = place.open();
  const file = path.join(place.home, name);
  if (text !== undefined) writeFiles(place.home, { [name]: text });
  function set(key: string, value: unknown) {
    const planner = new Planner();
    planner.keys(file, 'toml', [[[key, 'value'], value]]);
    return applyPlan(store, planner.plan(purposeFor({ kind: 'host', id: 'codex' }))).id;
  }
  const undo = (id: string) => applyPlan(store, planUndo(store, id));
  return { place, store, file, set, undo, read: () => fs.readFileSync(file, 'utf8') };
}

test('takes back only our key from a file edited since, and shows nothing else of it', () => {
  const { store, file, set, undo, read } = sharedFile('config.toml', 'token = "CANARY"\n');
  const id = set('ours', 1);
  fs.writeFileSync(file, `later = true\n${read()}`);
  expect(JSON.stringify(previewPlan(planUndo(store, id)))).not.toContain('CANARY');
  undo(id);
  expect(read()).toMatch(/^later = true\ntoken = "CANARY"\n/);
  expect(read()).not.toContain('value');
});

test('refuses when our key was edited, also after the file moved behind a link', () => {
  const { file, set, undo, read } = sharedFile('config.toml', '[ours]\nvalue = 1\n');
  const id = set('ours', undefined);
  fs.rmSync(file);
  fs.writeFileSync(`${file}.real`, '[ours]\nvalue = "mine"\n');
  fs.symlinkSync(`${file}.real`, file);
  expect(() => undo(id)).toThrow(expect.objectContaining({ code: 'undo-conflict' }));
  expect(read()).toContain('mine');
});

test.each([
  [0, 1],
  [1, 0],
])('two changes to a ledger undone in the order %i, %i leave nothing behind', (...order) => {
  const { place, store, undo } = sharedFile('unused');
  const ids = ['a', 'b'].map((name) => {
    const planner = new Planner();
    planner.file(path.join(place.home, 'notes/drafts', name), name);
    planner.keys(path.join(place.home, 'evidence/ledger.json'), 'json', [[[name], name]]);
    return applyPlan(store, planner.plan(purposeFor({ kind: 'chore', id: 'x' }))).id;
  });
  for (const at of order) undo(ids[at]!);
  expect(snapshot(place.home)).toEqual({});
});
