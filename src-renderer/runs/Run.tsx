import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Confirm } from '../design/Confirm.tsx';
import { Button, Copyable } from '../design/controls.tsx';
import { Item, Page, PageOf, Section } from '../design/layout.tsx';
import { ProblemNotice } from '../design/status.tsx';
import { messages, useLanguage } from '../language/messages.ts';
import { useAgo } from '../language/time.tsx';
import { MissingFolder } from '../projects/MissingFolder.tsx';
import { useAction, useView } from '../requests.ts';
import { useHostName } from '../shell/app-state.ts';
import { useRunTitle } from './RunList.tsx';
import { Timeline } from './Timeline.tsx';
import { LOOKS, reviewLink, StateBadge, useVocabulary, type RunView, type TaskView } from './vocabulary.tsx';

const useText = messages({
  run: ['Run', '运行'],
  started: (when: string) => [`started ${when}`, `${when}开始`],
  pause: ['Pause', '暂停'],
  resume: ['Resume', '继续'],
  recover: ['Recover', '恢复'],
  cancel: ['Cancel run…', '取消运行…'],
  cancelQuestion: ['Cancel this run?', '取消这次运行？'],
  cancelAnswer: ['Cancel the run', '取消运行'],
  cancelEffect: [
    'Its unfinished tasks stop. Approved changes stay, and drafts can be brought back for 30 days.',
    '未完成的任务将停止。已批准的更改会保留，草稿在 30 天内仍可找回。',
  ],
  lastActive: (when: string, host?: string) => [
    `${host ?? 'A host'} last worked on this ${when}`,
    `${host ?? '宿主'} 最近一次处理：${when}`,
  ],
  idle: (when: string) => [`Idle: the last activity was ${when}`, `暂无进展：最近一次活动在${when}`],
  howToContinue: [
    'If the conversation has ended, say this in any host. If the old one is stuck, press Recover first: it loses its hold on the run, and finished work is kept.',
    '若对话已经结束，请在任一宿主中发送下面这句话。若原对话卡住了，请先点“恢复”：原对话将不能再提交，已完成的工作会保留。',
  ],
  prompt: (runId: string, project: string) => [
    `Use Qiongli to continue ${runId} in the project “${project}”.`,
    `请用 Qiongli 继续项目“${project}”中的 ${runId}。`,
  ],
  yourTurn: ['Your turn', '轮到你了'],
  haveDone: ['I have done this', '我已完成'],
  tasks: ['Tasks', '任务'],
  step: (number: number, of: number, title: string) => [
    `Step ${number} of ${of}: ${title}`,
    `第 ${number}/${of} 步：${title}`,
  ],
  nextUp: (roles: string) => [`Next: ${roles}`, `下一步：${roles}`],
  after: (tasks: string) => [`Waits for ${tasks}`, `等待 ${tasks}`],
  without: (tasks: string) => [`Started without ${tasks}`, `开始时尚缺 ${tasks}`],
  brief: ['What you asked for', '你的要求'],
});

function TaskLine({ run, task }: { run: RunView; task: TaskView }): ReactNode {
  const [t, words, language] = [useText(), useVocabulary(), useLanguage()];
  const { taskId, state, step, open, wait, verdicts } = task;
  const gaps = [...task.gaps.all, task.gaps.any.join('/')].filter(Boolean);
  const about = [
    taskId,
    step && t.step(step.number, step.of, step.title[language]),
    state !== 'waiting' && words.attempt(task.attempt),
    open.length > 0 && t.nextUp(words.list([...new Set(open.map(({ role }) => words[role]))])),
    wait && wait.for !== 'researcher' && t.after(words.list(wait.taskIds)),
    ...verdicts.map(({ role, verdict }) => verdict && `${words[role]}: ${words[verdict]}`),
    gaps.length > 0 && t.without(words.list(gaps)),
  ];
  return (
    <Item
      look={LOOKS[state]}
      title={task.title[language]}
      about={about.filter(Boolean).join(' · ')}
      href={task.hasDraft ? reviewLink(run.runId, taskId) : undefined}
    >
      <StateBadge state={state} />
    </Item>
  );
}

function RunPage({ run }: { run: Reply<'run.read'> }): ReactNode {
  const [t, words, language] = [useText(), useVocabulary(), useLanguage()];
  const [ago, hostName, titleOf] = [useAgo(), useHostName(), useRunTitle()];
  const control = useAction('run.control');
  const { runId, status, project, tasks } = run;
  const button = (action: 'pause' | 'resume' | 'recover', label: string, kind?: 'primary'): ReactNode => (
    <Button kind={kind} onClick={() => control.mutate({ runId, action })}>
      {label}
    </Button>
  );
  const controls = (status === 'active' || status === 'paused') && (
    <>
      {status === 'active' ? button('pause', t.pause) : button('resume', t.resume, 'primary')}
      <Confirm
        label={t.cancel}
        question={t.cancelQuestion}
        answer={t.cancelAnswer}
        channel="run.control"
        input={{ runId, action: 'cancel' }}
      >
        <p>{t.cancelEffect}</p>
      </Confirm>
    </>
  );
  const requests = status === 'active' ? tasks.flatMap(({ wait }) => wait?.request?.[language] ?? []) : [];
  const when = ago(run.lastActivityAt);
  return (
    <Page
      title={titleOf(run)}
      about={`${words[status]} · ${words[run.mode]} · ${t.started(ago(run.startedAt))}`}
      back={[`#/projects/${project.id}`, project.name]}
      actions={controls}
    >
      <ProblemNotice problem={control.error} />
      <MissingFolder project={project} />
      {requests.length > 0 && (
        <div className="card">
          <Section title={t.yourTurn} actions={button('resume', t.haveDone, 'primary')}>
            {requests.map((request) => (
              <p key={request}>{request}</p>
            ))}
          </Section>
        </div>
      )}
      <Section title={t.tasks}>
        <ul className="card list">
          {tasks.map((task) => (
            <TaskLine key={task.taskId} run={run} task={task} />
          ))}
        </ul>
      </Section>
      {status === 'active' && tasks.some(({ open }) => open.length > 0) && (
        <div className="card">
          <Section
            title={run.isIdle ? t.idle(when) : t.lastActive(when, run.lastHost && hostName(run.lastHost))}
            about={t.howToContinue}
            actions={button('recover', t.recover)}
          >
            <Copyable text={t.prompt(runId, project.name)} />
          </Section>
        </div>
      )}
      <Timeline run={run} />
      {run.brief && (
        <details>
          <summary>{t.brief}</summary>
          <p className="card written">{run.brief}</p>
        </details>
      )}
    </Page>
  );
}

export function Run({ runId }: { runId: string }): ReactNode {
  return (
    <PageOf view={useView('run.read', { runId })} title={useText().run}>
      {(run) => <RunPage run={run} />}
    </PageOf>
  );
}
