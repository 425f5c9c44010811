// The workflow's words, as a researcher would say them.
import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Badge, type Look } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useMinutesSince } from '../shared/language/time.tsx';

export type RunView = Reply<'runs.list'>['runs'][number];
export type TaskView = RunView['tasks'][number];
type State = TaskView['state'] | RunView['standing'] | 'idle' | 'your-turn';
type Verdict = NonNullable<TaskView['verdicts'][number]['verdict']>;

const IDLE_AFTER_MINUTES = 10;

export const useVocabulary = messages({
  waiting: ['Waiting', '等待中'],
  drafting: ['Drafting', '起草中'],
  'in-review': ['In review', '评审中'],
  'awaiting-approval': ['Needs your approval', '待你批准'],
  applied: ['Approved', '已批准'],
  rejected: ['Rejected', '已拒绝'],
  blocked: ['Blocked', '受阻'],
  cancelled: ['Cancelled', '已取消'],
  'under-way': ['Under way', '进行中'],
  'waiting-for-you': ['Waiting for you', '等你处理'],
  stopped: ['Cannot go on', '无法继续'],
  paused: ['Paused', '已暂停'],
  'all-approved': ['Finished', '已完成'],
  'partly-approved': ['Ended, partly approved', '已结束，部分获批'],
  'none-approved': ['Ended, nothing approved', '已结束，均未批准'],
  idle: ['Idle', '暂无进展'],
  'your-turn': ['Your turn', '轮到你了'],

  primary: ['Author', '起草者'],
  worker: ['Contributor', '协作者'],
  reviewer: ['Reviewer', '评审者'],
  verifier: ['Verifier', '核验者'],

  solo: ['One author, no reviewer', '仅起草，无评审'],
  duo: ['Author and reviewer', '起草并评审'],
  triad: ['Author, reviewer and verifier', '起草、评审并核验'],

  pass: ['Passed', '通过'],
  'changes-requested': ['Changes requested', '要求修改'],
  'same-host': ['in the same host', '与起草者使用同一宿主'],
  'another-host': ['in another host', '与起草者使用不同宿主'],
  unknown: ['host not known', '宿主未知'],

  attempt: (number: number) => [`Attempt ${number}`, `第 ${number} 稿`],
  step: (number: number, of: number, title: string) => [
    `Step ${number} of ${of}: ${title}`,
    `第 ${number}/${of} 步：${title}`,
  ],
  pair: (name: string, value: string) => [`${name}: ${value}`, `${name}：${value}`],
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
  'under-way': { tone: 'busy', icon: 'pen' },
  'waiting-for-you': { tone: 'attention', icon: 'clock' },
  stopped: { tone: 'attention', icon: 'alert' },
  paused: { tone: 'plain', icon: 'pause' },
  'all-approved': { tone: 'good', icon: 'done' },
  'partly-approved': { tone: 'plain', icon: 'info' },
  'none-approved': { tone: 'plain', icon: 'stop' },
  idle: { tone: 'attention', icon: 'clock' },
  'your-turn': { tone: 'attention', icon: 'pen' },
  pass: { tone: 'good', icon: 'done' },
  'changes-requested': { tone: 'attention', icon: 'undo' },
};

/** Nobody drafts or reviews in a paused run. */
export function stateOf(
  task: Pick<TaskView, 'state' | 'needsPerson' | 'lostPrerequisites'> & { isPaused?: boolean },
): State {
  const { state, needsPerson, lostPrerequisites, isPaused } = task;
  if (lostPrerequisites.length > 0) return 'stopped';
  if (isPaused && (state === 'drafting' || state === 'in-review')) return 'paused';
  return state === 'waiting' && needsPerson ? 'your-turn' : state;
}

/** The task that a host should be working on, if there is one. */
export function openTask({ status, tasks }: RunView): TaskView | undefined {
  return status === 'active' ? tasks.find(({ open }) => open.length > 0) : undefined;
}

/** What a run is doing. Hosts do not report the end of a conversation, so a long silence counts as idle. */
export function useRunState(run: RunView): State {
  const task = openTask(run);
  const silence = useMinutesSince()(run.lastActivityAt);
  if (!task) return run.standing;
  return silence > IDLE_AFTER_MINUTES ? 'idle' : task.state;
}

export function StateBadge({ state }: { state: State | Verdict }): ReactNode {
  return <Badge {...LOOKS[state]}>{useVocabulary()[state]}</Badge>;
}

export function reviewLink(runId: string, taskId: string): string {
  return `#/review/${runId}/${taskId}`;
}
