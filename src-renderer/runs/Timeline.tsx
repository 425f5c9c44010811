import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Section } from '../shared/design/layout.tsx';
import { messages, useLanguage } from '../shared/language/messages.ts';
import { Moment } from '../shared/language/time.tsx';
import { useHostName } from '../shared/state/app-state.ts';
import { StateBadge, useVocabulary } from './vocabulary.tsx';
import './timeline.css';

const useText = messages({
  timeline: ['Timeline', '时间线'],
  started: ['The run started', '运行开始'],
  submitted: (role: string) => [`${role} handed in their work`, `${role}已提交`],
  outdated: ['A file was edited, so the draft must be redone', '文件已被修改，需要重新起草'],
  'sent-back': ['You sent the draft back', '你退回了草稿'],
  rejected: ['You rejected the draft', '你拒绝了草稿'],
  applied: ['The change was approved and written', '更改已批准并写入'],
  undone: ['The change was undone', '更改已撤销'],
  released: ['The wait ended', '等待结束'],
  paused: ['Paused', '已暂停'],
  resumed: ['Resumed', '已继续'],
  broughtBack: ['You brought the task back', '你找回了任务'],
  recovered: ['Recovered for a new conversation', '已恢复，可在新对话中继续'],
  cancelled: ['Cancelled', '已取消'],
});

export const useChannelNames = messages({
  app: ['approved in this app', '在本应用中批准'],
  cli: ['approved in a terminal', '在终端中批准'],
  elicitation: ['approved in a form in the host', '在宿主的表单中批准'],
});

export function Timeline({ run }: { run: Reply<'run.read'> }): ReactNode {
  const t = useText();
  const words = useVocabulary();
  const channels = useChannelNames();
  const language = useLanguage();
  const hostName = useHostName();
  const entries = run.timeline.map((event, at) => {
    const { kind, taskId, attempt, host, channel, verdict } = event;
    const happening = kind === 'resumed' && taskId ? 'broughtBack' : kind;
    const facts = [
      run.tasks.length > 1 && run.tasks.find((task) => task.taskId === taskId)?.title[language],
      attempt && words.attempt(attempt),
      event.worker,
      host && hostName(host),
      channel && channels[channel],
    ];
    return (
      <li key={at}>
        <div className="row">
          <strong>{happening === 'submitted' ? t.submitted(words[event.role ?? 'primary']) : t[happening]}</strong>
          {verdict && <StateBadge state={verdict} />}
        </div>
        <p className="muted small">
          <Moment at={event.at} />
          {facts.map((fact) => (fact ? ` · ${fact}` : ''))}
        </p>
        <p className="written">{event.summary}</p>
        <ul className="bullets">
          {event.findings?.map((finding, index) => (
            <li key={index}>{finding}</li>
          ))}
        </ul>
      </li>
    );
  });
  return (
    <Section title={t.timeline}>
      <ol className="timeline">{entries.toReversed()}</ol>
    </Section>
  );
}
