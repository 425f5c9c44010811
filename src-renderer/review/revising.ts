// What the researcher does to a draft's sentences before deciding: choices, edits under way, and comments.
import type { Input, Problem } from '../../src-main/app/contract.ts';
import { useKept } from '../shared/state/kept.ts';
import { useAction } from '../shared/state/requests.ts';
import { focusStop, readPart, type Draft, type Stop } from './stops.ts';

type Comment = Input<'review.sendBack'>['comments'][number];

export interface Revising {
  isBusy: boolean;
  problem: Problem | null;
  /** By stop, the wordings that are typed and not yet saved. */
  edits: Record<string, string>;
  comments: Record<string, Comment>;
  canChoose(stop: Stop): boolean;
  toggle(stop: Stop): void;
  restore(stop: Stop): void;
  /** Opens the editor, or changes what it holds. */
  edit(stop: Stop, wording?: string): void;
  saveEdit(stop: Stop): void;
  closeEdit(stop: Stop): void;
  comment(stop: Stop, text?: string): void;
}

export function nameDraft({ runId, taskId, drafted }: Draft): string {
  return `${runId} ${taskId} ${drafted.at}`;
}

export function useRevising(draft: Draft): Revising {
  const { runId, taskId, digest, project } = draft;
  const choose = useAction('review.choose');
  const [edits, setEdits] = useKept<Revising['edits']>(`edits ${nameDraft(draft)}`, {}, project.id);
  const [comments, setComments] = useKept<Revising['comments']>(`comments ${nameDraft(draft)}`, {}, project.id);
  function send({ file, part }: Stop, take: Input<'review.choose'>['choice']['take'], onSuccess?: () => void): void {
    if (choose.isPending) return;
    choose.mutate({ runId, taskId, digest, choice: { file, part: part.index, take } }, { onSuccess });
  }
  function closeEdit({ id }: Stop): void {
    const { [id]: _closed, ...others } = edits;
    setEdits(others);
    if (choose.isError) choose.reset();
    focusStop(id);
  }
  return {
    isBusy: choose.isPending,
    problem: choose.error,
    edits,
    comments,
    canChoose: ({ part }) => !!part.change && draft.state === 'awaiting-approval' && project.present,
    toggle: (stop) => send(stop, stop.part.choice === 'left-out' ? 'accept' : 'leave-out'),
    restore: (stop) => send(stop, 'drop-edit'),
    edit: ({ id, part }, wording = edits[id] ?? part.source!) => setEdits({ ...edits, [id]: wording }),
    saveEdit: (stop) => send(stop, { wording: edits[stop.id]! }, () => closeEdit(stop)),
    closeEdit,
    comment: ({ id, part }, text = comments[id]?.text ?? '') =>
      setComments({ ...comments, [id]: { on: readPart(part), text } }),
  };
}
