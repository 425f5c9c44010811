import type { ReactNode } from 'react';
import { Notice } from '../shared/design/status.tsx';
import { useView } from '../shared/state/requests.ts';
import { Finish } from './Finish.tsx';
import { HostProblems, useHostSummary, type HostStatus } from './HostStanding.tsx';

/** A host as it was just verified. If a step was left, this offers it and notices when it has been taken. */
export function Standing({ verified, among }: { verified: HostStatus; among?: HostStatus[] }): ReactNode {
  const status = useView('hosts.status', undefined);
  const now = status.isFetchedAfterMount && status.data?.hosts.find(({ id }) => id === verified.id);
  const host = (verified.summary === 'one-step-left' && now) || verified;
  const { look, sentence } = useHostSummary()(host);
  return (
    <>
      {host.problems.length === 0 ? <Notice {...look} title={sentence} /> : <strong>{sentence}</strong>}
      <HostProblems host={host} among={among} />
      {host.summary === 'one-step-left' && (
        <div className="row">
          <Finish host={host} />
        </div>
      )}
    </>
  );
}
