import { createContext, use } from 'react';
import type { Reply } from '../../../src-main/app/contract.ts';

export const AppStateContext = createContext<Reply<'app.state'> | undefined>(undefined);

export function useAppState(): Reply<'app.state'> {
  return use(AppStateContext)!;
}

/** A host's name from its id. A newer sidecar may have recorded an id that this app does not know. */
export function useHostName(): (id: string) => string {
  const { hostNames } = useAppState();
  return (id) => hostNames[id] ?? id;
}
