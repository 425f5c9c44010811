import { useState, type ReactNode } from 'react';
import type { Input } from '../../src-main/app/contract.ts';
import { Item } from '../shared/design/layout.tsx';
import { Pager } from '../shared/design/Pager.tsx';
import { Loaded, Notice } from '../shared/design/status.tsx';
import { messages, useLanguage } from '../shared/language/messages.ts';
import { useAgo } from '../shared/language/time.tsx';
import { useHostName } from '../shared/state/app-state.ts';
import { useView } from '../shared/state/requests.ts';
import {
  LOOKS,
  reviewLink,
  StateBadge,
  stateOf,
  useRunState,
  useVocabulary,
  type RunView,
  type TaskView,
} from './vocabulary.tsx';

const useText = messages({
  andMore: (title: string, others: number) => [`${title} and ${others} more`, `${title}等 ${others + 1} 项任务`],
  progress: (approved: number, all: number) => [`${approved} of ${all} approved`, `已批准 ${approved}/${all} 项`],
  needs: (tasks: string) => [`Needs ${tasks}, which ended unapproved`, `所需的${tasks}未获批准就已结束`],
  unreadable: (ids: string[]) => [
    `These runs cannot be read: ${ids.join(', ')}`,
    `以下运行无法读取：${ids.join('、')}`,
  ],
  unreadableFix: [
    'A newer Qiongli may have written them. Update the app; your files are not affected.',
    '它们可能由更新版本的穷理写入。请更新应用；你的文件不受影响。',
  ],
});

export function useRunTitle(): (run: RunView) => string {
  const t = useText();
  const language = useLanguage();
  return ({ tasks }) => {
    const first = tasks[0]!.title[language];
    return tasks.length > 1 ? t.andMore(first, tasks.length - 1) : first;
  };
}

/** A run's line, and under it each task that waits for the researcher. A lone task that waits stands for its run. */
function RunLines({ run, withProject }: { run: RunView; withProject: boolean }): ReactNode {
  const t = useText();
  const words = useVocabulary();
  const language = useLanguage();
  const ago = useAgo();
  const hostName = useHostName();
  const titleOf = useRunTitle();
  const doing = useRunState(run);
  const { runId, tasks, status } = run;
  const approved = tasks.filter(({ state }) => state === 'applied').length;
  const facts = [
    withProject && run.project.name,
    tasks.length > 1 && t.progress(approved, tasks.length),
    run.lastHost && hostName(run.lastHost),
    ago(run.lastActivityAt),
  ];
  const href = `#/runs/${runId}`;
  const waiting = tasks.filter((task) => task.needsPerson);
  const isLone = tasks.length === 1 && waiting.length === 1 && status === 'active';

  function showTask(task: TaskView): ReactNode {
    const { taskId, title, state, step, wait, lostPrerequisites } = task;
    const lost = tasks.filter((other) => lostPrerequisites.includes(other.taskId));
    const about = [
      ...(isLone ? facts : []),
      step && words.step(step.number, step.of, step.title[language]),
      wait?.request?.[language],
      lost.length > 0 && t.needs(words.list(lost.map((other) => `“${other.title[language]}”`))),
    ];
    return (
      <Item
        key={taskId}
        isNested={!isLone}
        look={{ tone: state === 'blocked' ? 'bad' : 'attention', icon: 'file' }}
        title={title[language]}
        about={about.filter(Boolean).join(' · ')}
        href={state === 'waiting' ? href : reviewLink(runId, taskId)}
      >
        <StateBadge state={stateOf(task)} />
      </Item>
    );
  }

  return (
    <>
      {!isLone && (
        <Item look={LOOKS[doing]} title={titleOf(run)} about={facts.filter(Boolean).join(' · ')} href={href}>
          <StateBadge state={doing} />
        </Item>
      )}
      {waiting.map(showTask)}
    </>
  );
}

export function RunList({ empty, ...filter }: Omit<Input<'runs.list'>, 'page'> & { empty: ReactNode }): ReactNode {
  const t = useText();
  const [page, setPage] = useState(0);
  return (
    <Loaded view={useView('runs.list', { ...filter, page })}>
      {({ runs, unreadable, hasMore }) => (
        <>
          {unreadable.length > 0 && (
            <Notice tone="attention" title={t.unreadable(unreadable)}>
              {t.unreadableFix}
            </Notice>
          )}
          {runs.length === 0 ? (
            empty
          ) : (
            <ul className="card list">
              {runs.map((run) => (
                <RunLines key={run.runId} run={run} withProject={!filter.projectId} />
              ))}
            </ul>
          )}
          <Pager page={page} hasMore={hasMore} onPage={setPage} />
        </>
      )}
    </Loaded>
  );
}
