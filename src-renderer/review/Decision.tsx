import { useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { BringBack, ContinuePrompt, openTask } from '../runs/index.ts';
import { Confirm } from '../shared/design/Confirm.tsx';
import { Button } from '../shared/design/controls.tsx';
import { Badge, ProblemNotice } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useAppState } from '../shared/state/app-state.ts';
import { useChange } from '../shared/state/propose.ts';
import { useAction, useView } from '../shared/state/requests.ts';

const useText = messages({
  decision: ['Your decision', '你的决定'],
  'awaiting-approval': ['Nothing is written until you approve.', '批准之前不会写入任何内容。'],
  applied: ['Approved and written to your project.', '已批准并写入你的项目。'],
  drafting: ['Back with the author.', '已退回起草者。'],
  'in-review': ['The review is not finished yet.', '评审尚未完成。'],
  waiting: ['This task is waiting for its turn.', '此任务正在等待。'],
  blocked: ['Stopped in review. Say how to go on, or reject it.', '评审未通过。请说明如何继续，或拒绝它。'],
  rejected: ['Rejected. The draft is kept for 30 days.', '已拒绝。草稿会保留 30 天。'],
  cancelled: ['Cancelled. The draft is kept for 30 days.', '已取消。草稿会保留 30 天。'],
  outdated: ['This draft cannot be approved, because a file has changed.', '文件已有改动，这份草稿无法批准。'],
  missing: ['Find the project’s folder before you approve.', '请先找到项目的文件夹，再批准。'],
  redo: ['Please redo this on top of my edits.', '请在我修改后的文件上重做。'],
  unverified: (items: number) => [`${items} unverified`, `${items} 处未核实`],
  others: (tasks: number) => [`${tasks} more waiting`, `还有 ${tasks} 项等你处理`],
  approve: ['Approve', '批准'],
  undo: ['Undo…', '撤销…'],
  sendBack: ['Send back…', '退回…'],
  sendBackQuestion: ['Send the draft back', '退回草稿'],
  sendBackAnswer: ['Send back', '退回'],
  note: ['What should change?', '需要怎样修改？'],
  reject: ['Reject…', '拒绝…'],
  rejectQuestion: ['Reject this draft?', '拒绝这份草稿？'],
  rejectAnswer: ['Reject', '拒绝'],
  rejectEffect: [
    'The task ends and your files stay as they are. For 30 days you can still bring the draft back.',
    '任务将结束，你的文件保持不变。30 天内仍可找回这份草稿。',
  ],
});

/** A half-written note outlives a look at another screen. */
const notes = new Map<string, string>();

export function Decision({ draft }: { draft: Reply<'review.read'> }): ReactNode {
  const t = useText();
  const { runId, taskId, digest, state, receiptId } = draft;
  const [written, setWritten] = useState(notes.get(digest));
  const approve = useAction('review.approve');
  const propose = useChange();
  const run = useView('run.read', { runId }).data;
  const { waiting } = useAppState();
  const isOpen = state === 'awaiting-approval' || state === 'blocked';
  const isOutdated = state === 'awaiting-approval' && draft.changedOutputs.length > 0;
  const obstacle = isOutdated ? t.outdated : state === 'awaiting-approval' && !draft.project.present && t.missing;
  const note = written ?? (isOutdated ? t.redo : '');
  function write(text: string): void {
    notes.set(digest, text);
    setWritten(text);
  }
  return (
    <section className="decision stack" aria-label={t.decision}>
      <ProblemNotice problem={approve.error} />
      <div className="row">
        <output className="grow">
          {state === 'applied' ? <Badge tone="good">{t.applied}</Badge> : obstacle || t[state]}
        </output>
        {isOpen && draft.unverified.length > 0 && <Badge tone="bad">{t.unverified(draft.unverified.length)}</Badge>}
        {isOpen && (
          <Confirm
            label={t.reject}
            question={t.rejectQuestion}
            answer={t.rejectAnswer}
            request="review.reject"
            input={{ runId, taskId }}
          >
            <p>{t.rejectEffect}</p>
          </Confirm>
        )}
        {(state === 'rejected' || state === 'cancelled') && <BringBack runId={runId} taskId={taskId} />}
        {draft.canSendBack && (
          <Confirm
            label={t.sendBack}
            question={t.sendBackQuestion}
            answer={t.sendBackAnswer}
            kind="primary"
            request="review.sendBack"
            input={{ runId, taskId, note }}
            incomplete={!note.trim()}
          >
            <label>
              {t.note}
              <textarea rows={5} value={note} onChange={(event) => write(event.target.value)} />
            </label>
          </Confirm>
        )}
        {state === 'awaiting-approval' && (
          <Button
            kind="primary"
            disabled={approve.isPending || !!obstacle}
            onClick={() => approve.mutate({ runId, taskId, digest })}
          >
            {t.approve}
          </Button>
        )}
        {receiptId && (
          <Button icon="undo" onClick={() => propose({ action: 'undo', receiptId })}>
            {t.undo}
          </Button>
        )}
        {!isOpen && waiting > 0 && (
          <a className="button" href="#/">
            {t.others(waiting)}
          </a>
        )}
      </div>
      {!isOpen && state !== 'in-review' && run && openTask(run) && <ContinuePrompt run={run} />}
    </section>
  );
}
