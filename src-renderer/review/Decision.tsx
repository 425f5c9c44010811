import { useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { useChange } from '../changes/ChangeDialog.tsx';
import { Confirm } from '../design/Confirm.tsx';
import { Button } from '../design/controls.tsx';
import { ProblemNotice } from '../design/status.tsx';
import { messages } from '../language/messages.ts';
import { useAction } from '../requests.ts';

const useText = messages({
  decision: ['Your decision', '你的决定'],
  'awaiting-approval': ['Nothing is written until you approve.', '批准之前不会写入任何内容。'],
  applied: ['Approved and written to your project.', '已批准并写入你的项目。'],
  drafting: ['Back with the author. Ask your host to continue.', '已退回起草者。请让宿主继续。'],
  'in-review': ['The review is not finished yet.', '评审尚未完成。'],
  waiting: ['This task is waiting for its turn.', '此任务正在等待。'],
  blocked: ['Stopped in review. Say how to go on, or reject it.', '评审未通过。请说明如何继续，或拒绝它。'],
  rejected: ['Rejected. The draft is kept for 30 days.', '已拒绝。草稿会保留 30 天。'],
  cancelled: ['Cancelled. The draft is kept for 30 days.', '已取消。草稿会保留 30 天。'],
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
    'The task ends and your files stay as they are. For 30 days you can still send the draft back for another try.',
    '任务将结束，你的文件保持不变。30 天内仍可退回草稿，让它再试一次。',
  ],
});

export function Decision({ draft }: { draft: Reply<'review.read'> }): ReactNode {
  const t = useText();
  const [note, setNote] = useState('');
  const approve = useAction('review.approve');
  const propose = useChange();
  const { runId, taskId, digest, state, receiptId } = draft;
  const cannotApprove = approve.isPending || !draft.project.present || draft.changedOutputs.length > 0;
  return (
    <section className="decision stack" aria-label={t.decision}>
      <ProblemNotice problem={approve.error} />
      <div className="row">
        <output className="grow muted">{t[state]}</output>
        {(state === 'awaiting-approval' || state === 'blocked') && (
          <Confirm
            label={t.reject}
            question={t.rejectQuestion}
            answer={t.rejectAnswer}
            channel="review.reject"
            input={{ runId, taskId }}
          >
            <p>{t.rejectEffect}</p>
          </Confirm>
        )}
        {draft.canSendBack && (
          <Confirm
            label={t.sendBack}
            question={t.sendBackQuestion}
            answer={t.sendBackAnswer}
            kind="primary"
            channel="review.sendBack"
            input={{ runId, taskId, note }}
            incomplete={!note.trim()}
          >
            <label>
              {t.note}
              <textarea rows={5} value={note} onChange={(event) => setNote(event.target.value)} />
            </label>
          </Confirm>
        )}
        {state === 'awaiting-approval' && (
          <Button kind="primary" disabled={cannotApprove} onClick={() => approve.mutate({ runId, taskId, digest })}>
            {t.approve}
          </Button>
        )}
        {receiptId && (
          <Button icon="undo" onClick={() => propose({ action: 'undo', receiptId })}>
            {t.undo}
          </Button>
        )}
      </div>
    </section>
  );
}
