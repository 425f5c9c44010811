export { Diagnosis } from './Diagnosis.tsx';
export { Hosts } from './Hosts.tsx';
export { useFinishWords } from './Finish.tsx';
export { useHostSummary, type HostStatus } from './HostStanding.tsx';
export { NextStep } from './NextStep.tsx';
export { Standing } from './Standing.tsx';
