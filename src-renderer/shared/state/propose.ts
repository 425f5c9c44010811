import { createContext, use } from 'react';
import type { Intent } from '../../../src-main/app/contract.ts';

export const ProposeContext = createContext<(intent: Intent) => void>(() => {});

/** Opens the preview of a change. */
export function useChange(): (intent: Intent) => void {
  return use(ProposeContext);
}
