import { expect, test } from 'vitest';
import { scratch } from '../rig/scratch.ts';
import { admitModelAction } from './admission.ts';
import { startSidecar } from './sidecar.ts';

const claim = { text: 'A claim.', evidenceId: 'e1', quote: 'a quote of more than twenty characters' };
const submission = { handoffSha256: 'a'.repeat(64), role: 'primary', summary: 'Drafted.', claims: [claim] };

test("admits only the real sidecar's tools, with arguments that fit its schemas", async () => {
  const place = scratch();
  await using sidecar = await startSidecar(place.env.TMPDIR);
  const admit = (name: string, given: unknown) => admitModelAction(sidecar.tools, { id: '1', name, arguments: given });

  for (const [name, given] of [
    ['status', {}],
    ['start', { tasks: ['A1'], mode: 'solo' }],
    ['submit', { ...submission, files: [{ path: 'a.md', edits: [{ old: 'a', new: 'b' }] }] }],
  ] as const) {
    expect(admit(name, given)).toEqual({ name, arguments: given });
  }
  for (const name of ['shell', 'write_file', 'fetch', 'approve', 'Status', 'status ', 'constructor']) {
    expect(admit(name, {})).toMatchObject({ code: 'tool-not-admitted', fix: expect.stringContaining('list_tasks') });
  }
  for (const [name, given, field] of [
    ['status', null, 'arguments'],
    ['status', [], 'arguments'],
    ['status', '{}', 'arguments'],
    ['read', {}, 'path'],
    ['submit', { ...submission, summary: 's'.repeat(4001) }, 'summary'],
    ['control', { runId: 'r', action: 'approve' }, 'action'],
    ['apply', { runId: 'r', taskId: 'A1', approve: true }, 'approve'],
    ['submit', { ...submission, claims: [{ ...claim, quote: 7 }] }, 'claims[0].quote'],
  ] as const) {
    expect(admit(name, given)).toMatchObject({
      code: 'arguments-not-admitted',
      message: expect.stringContaining(field),
    });
  }
});
