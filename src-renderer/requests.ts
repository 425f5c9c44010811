import {
  keepPreviousData,
  QueryClient,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Bridge, Channel, Input, Problem, Reply } from '../src-main/app/contract.ts';

declare global {
  const qiongli: Bridge;
}

export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

/** Asks again for everything on the screen. */
export function refresh(): Promise<void> {
  return queries.invalidateQueries({ queryKey: ['view'] });
}

async function ask<Name extends Channel>(channel: Name, input: Input<Name>): Promise<Reply<Name>> {
  const answer = await qiongli.ask(channel, input);
  if ('error' in answer) throw answer.error;
  return answer.value;
}

export type View<Name extends Channel> = UseQueryResult<Reply<Name>, Problem>;
export type Action<Name extends Channel> = UseMutationResult<Reply<Name>, Problem, Input<Name>>;

/** Asks ahead of the screen that will show the answer. */
export function prefetch<Name extends Channel>(channel: Name, input: Input<Name>): Promise<void> {
  return queries.prefetchQuery({ queryKey: ['view', channel, input], queryFn: () => ask(channel, input) });
}

/** Follows the state of the machine. */
export function useView<Name extends Channel>(channel: Name, input: Input<Name>): View<Name> {
  return useQuery({
    queryKey: ['view', channel, input],
    queryFn: () => ask(channel, input),
    placeholderData: keepPreviousData,
  });
}

/** Asked once and then held still: a preview must not change while someone is reading it. */
export function useSnapshot<Name extends Channel>(channel: Name, input: Input<Name>): View<Name> {
  return useQuery({ queryKey: ['snapshot', channel, input], queryFn: () => ask(channel, input), gcTime: 0 });
}

/** `onSuccess` runs before the screen is refreshed, so it may leave a screen whose subject is gone. */
export function useAction<Name extends Channel>(channel: Name, onSuccess?: (reply: Reply<Name>) => void): Action<Name> {
  return useMutation({ mutationFn: (input) => ask(channel, input), onSuccess, onSettled: refresh });
}
