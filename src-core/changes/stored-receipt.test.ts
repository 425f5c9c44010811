import { expect, test } from 'vitest';
import { purposeFor } from '../../e2e/rig/purposes.ts';
import { scratch } from '../../e2e/rig/scratch.ts';
import { applyPlan } from './apply.ts';
import { Planner } from './plan.ts';
import { findReceipt } from './receipts.ts';
import { parseReceipt } from './stored-receipt.ts';
import { planUndo } from './undo.ts';

const common = { id: 'rc-000000000001', at: '2026-12-01T00:00:00.000Z', planDigest: '', changes: [] };
const host = { kind: 'host', id: 'codex' } as const;
const chore = (id: string) => ({ kind: 'chore', id });
const install = { folder: '/h', installId: 'in-1', version: '3.0.0', runtime: 'r' };
const approval = { runId: 'run-1', taskId: 'A1', step: 'main', preview: 'd', channel: 'app' };

test.each([
  ['host-install', 'install', host, install],
  ['host-install', 'upgrade', host, install],
  ['host-install', 'repair', host, install],
  ['host-removal', 'remove', host, { folder: '/h' }],
  ['path-install', 'install', chore('path'), { runtime: 'r' }],
  ['path-removal', 'remove', chore('path'), {}],
  ['approval', 'apply', { kind: 'project', id: 'p' }, approval],
  ['export', 'export', chore('repository'), { version: '3.0.0' }],
  ['sample', 'sample', chore('sample'), { folder: '/s' }],
  ['clean-up', 'clean-up', chore('legacy'), { contents: 'hidden' }],
  ['credential-removal', 'remove-credential', chore('legacy'), { contents: 'hidden', undoable: 'no' }],
  ['undo', 'undo', chore('legacy'), { undoes: 'rc-2', contents: 'hidden' }],
  ['interruption', 'interrupted', host, { interrupted: 'install' }],
])('reads as %s, with every field, what version 1 stored as %s', (kind, action, subject, facts) => {
  const stored = { ...common, action, subject, facts };
  expect(parseReceipt(JSON.stringify(stored))).toEqual({ ...stored, version: 2, kind });
});

test('lists a later kind of receipt, obeys its refusal of undo, and never rewrites a row', () => {
  const store = scratch().open();
  const later = { ...common, version: 3, kind: 'import', action: 'import', subject: host, facts: { undoable: 'no' } };
  const earlier = { ...common, id: 'rc-000000000002', action: 'install', subject: host, facts: install };
  const rows = [later, earlier].map((receipt) => ({ document: JSON.stringify(receipt) }));
  for (const { document } of rows) {
    const insert = "INSERT INTO receipts (id, done, subject, document) VALUES (?, 1, 'host:codex', ?)";
    store.db.run(insert, JSON.parse(document).id, document);
  }
  expect(findReceipt(store, later.id)).toEqual({ ...later, kind: 'unknown' });
  expect(() => planUndo(store, later.id)).toThrow('cannot be put back');
  applyPlan(store, planUndo(store, earlier.id));
  expect(store.db.all('SELECT document FROM receipts ORDER BY rowid LIMIT 2')).toEqual(rows);
});

test('stores the fields of version 1 beside the new ones', () => {
  const store = scratch().open();
  const purpose = purposeFor(host);
  const { id, at, planDigest } = applyPlan(store, new Planner().plan(purpose));
  const { document } = store.db.get<{ document: string }>('SELECT document FROM receipts')!;
  const { action, subject, facts } = purpose;
  const firstVersion = { id, at, action, subject, facts, planDigest, changes: [] };
  expect(JSON.parse(document)).toEqual({ ...firstVersion, version: 2, kind: 'host-install' });
});
