import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { purposeFor } from '../../e2e/rig/purposes.ts';
import { scratch, snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { sha256 } from '../digest.ts';
import { applyPlan } from './apply.ts';
import { hasBackup } from './backups.ts';
import { Planner } from './plan.ts';
import { previewReceipt } from './preview.ts';
import { locateBackup } from './receipts.ts';
import { nameRowBackup } from './row-backups.ts';
import { planUndo } from './undo.ts';

/** A table as Excel saves it, with a title above it and no line end after its last row. */
function changedTable(rows: number, lineEnd = '\r\n') {
  const place = scratch();
  const store = place.open();
  const lines = Array.from({ length: rows }, (_, at) => `r${at};"  睡眠 ${at}"`);
  const original = ['\ufeffMy claims', 'id;claim', ...lines].join(lineEnd);
  const file = path.join(writeFiles(place.home, { 'table.csv': original }), 'table.csv');
  const planner = new Planner();
  planner.keys(file, 'csv', [
    [['id', 'r1'], { id: 'r1', claim: 'Reworded' }],
    [['id', 'r3'], undefined],
    [['id', 'new'], { id: 'new', claim: 'Two\nlines' }],
  ]);
  const receipt = applyPlan(store, planner.plan(purposeFor({ kind: 'chore', id: 'x' })));
  const folder = locateBackup(store, receipt.id);
  const undo = (id: string) => applyPlan(store, planUndo(store, id));
  return { store, file, original, receipt, folder, undo, read: () => fs.readFileSync(file, 'utf8') };
}

test.each(['\r\n', '\n', '\r'])('a long table has a small backup, and undo and redo are exact (%j)', (lineEnd) => {
  const { store, original, receipt, undo, read } = changedTable(5000, lineEnd);
  const changed = read();
  const undone = undo(receipt.id);
  expect(read()).toBe(original);
  undo(undone.id);
  expect(read()).toBe(changed);
  for (const kept of [receipt, undone]) {
    expect(JSON.stringify(snapshot(locateBackup(store, kept.id))).length).toBeLessThan(3000);
    expect(hasBackup(store, kept)).toBe(true);
  }
  expect(previewReceipt(store, receipt)).toMatchObject([
    { before: expect.stringContaining('睡眠 3'), after: expect.stringContaining('Reworded') },
  ]);
});

test('rows go back in a table that was edited since, unless one of them was edited', () => {
  const { file, receipt, undo, read } = changedTable(5);
  const changed = read();
  fs.writeFileSync(file, changed.replace('Reworded', 'Mine'));
  expect(() => undo(receipt.id)).toThrow(expect.objectContaining({ code: 'undo-conflict' }));
  fs.writeFileSync(file, changed.replace('睡眠 0', 'Mine'));
  undo(receipt.id);
  expect(
    read()
      .match(/Mine|Reworded|Two|睡眠 \d/g)!
      .sort(),
  ).toEqual(['Mine', '睡眠 1', '睡眠 2', '睡眠 3', '睡眠 4']);
});

test('a damaged backup of rows is refused, and nothing is written', () => {
  const { folder, receipt, undo, read } = changedTable(5);
  const changed = read();
  const backup = path.join(
    folder,
    fs.readdirSync(folder).find((name) => name.startsWith('rows-'))!,
  );
  fs.writeFileSync(backup, fs.readFileSync(backup, 'utf8').replaceAll('r3', 'r9'));
  expect(() => undo(receipt.id)).toThrow(expect.objectContaining({ code: 'backup-missing' }));
  expect(read()).toBe(changed);
});

test.each(['both', 'one'])('undo is exact if a crash after the commit left %s of the whole copies', (left) => {
  const { folder, original, receipt, undo, read } = changedTable(5);
  writeFiles(folder, { [sha256(read())]: read() });
  // With both copies there, the rows may be half written.
  if (left === 'both')
    writeFiles(folder, { [sha256(original)]: original, [nameRowBackup(receipt.changes[0]!)!]: '{"be' });
  undo(receipt.id);
  expect(read()).toBe(original);
});
