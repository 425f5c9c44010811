import type { Purpose, RecordedPurpose, Subject } from '../../src-core/changes/purpose.ts';

/** For tests of the write engine, which does not look at why a change is made. */
export function purposeFor(subject: Subject): Purpose {
  if (subject.kind === 'host') {
    const facts = { folder: '', installId: 'in-000000000001', version: '3.0.0', runtime: '0123456789abcdef' };
    return { kind: 'host-install', action: 'install', subject, facts };
  }
  const facts = { runId: 'run-000000000001', taskId: 'A1', step: 'main', preview: '', channel: 'app' };
  return { kind: 'approval', action: 'apply', subject, facts };
}

export function installIdOf(receipt: RecordedPurpose | undefined): string {
  if (receipt?.kind !== 'host-install') throw new Error(`Expected the receipt of an install, not ${receipt?.kind}.`);
  return receipt.facts.installId;
}
