// The workflow's words, as a researcher would say them.
import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Badge, type Look } from '../design/status.tsx';
import { messages } from '../language/messages.ts';

export type RunView = Reply<'runs.list'>['runs'][number];
export type TaskView = RunView['tasks'][number];
type State = TaskView['state'] | RunView['status'];
type Verdict = NonNullable<TaskView['verdicts'][number]['verdict']>;

export const useVocabulary = messages({
  waiting: ['Waiting', '等待中'],
  drafting: ['Drafting', '起草中'],
  'in-review': ['In review', '评审中'],
  'awaiting-approval': ['Needs your approval', '待你批准'],
  applied: ['Approved', '已批准'],
  rejected: ['Rejected', '已拒绝'],
  blocked: ['Blocked', '受阻'],
  cancelled: ['Cancelled', '已取消'],
  active: ['Under way', '进行中'],
  paused: ['Paused', '已暂停'],
  done: ['Finished', '已结束'],

  primary: ['Author', '起草者'],
  worker: ['Contributor', '协作者'],
  reviewer: ['Reviewer', '评审者'],
  verifier: ['Verifier', '核验者'],

  solo: ['One author, no reviewer', '仅起草，无评审'],
  duo: ['Author and reviewer', '起草并评审'],
  triad: ['Author, reviewer and verifier', '起草、评审并核验'],

  pass: ['Passed', '通过'],
  'changes-requested': ['Changes requested', '要求修改'],
  'same-host': ['in the same host', '与起草在同一宿主'],
  'another-host': ['in another host', '与起草在不同宿主'],
  unknown: ['host not known', '宿主未知'],

  attempt: (number: number) => [`Attempt ${number}`, `第 ${number} 稿`],
  list: (items: string[]) => [items.join(', '), items.join('、')],
});

export const LOOKS: Record<State | Verdict, Required<Look>> = {
  waiting: { tone: 'plain', icon: 'clock' },
  drafting: { tone: 'busy', icon: 'pen' },
  'in-review': { tone: 'busy', icon: 'eye' },
  'awaiting-approval': { tone: 'attention', icon: 'eye' },
  applied: { tone: 'good', icon: 'done' },
  rejected: { tone: 'plain', icon: 'stop' },
  blocked: { tone: 'bad', icon: 'alert' },
  cancelled: { tone: 'plain', icon: 'stop' },
  active: { tone: 'busy', icon: 'pen' },
  paused: { tone: 'plain', icon: 'pause' },
  done: { tone: 'good', icon: 'done' },
  pass: { tone: 'good', icon: 'done' },
  'changes-requested': { tone: 'attention', icon: 'undo' },
};

export function StateBadge({ state }: { state: State | Verdict }): ReactNode {
  return <Badge {...LOOKS[state]}>{useVocabulary()[state]}</Badge>;
}

export function reviewLink(runId: string, taskId: string): string {
  return `#/review/${runId}/${taskId}`;
}
