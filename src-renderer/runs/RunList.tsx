import { useState, type ReactNode } from 'react';
import type { Input } from '../../src-main/app/contract.ts';
import { Item } from '../shared/design/layout.tsx';
import { Pager } from '../shared/design/Pager.tsx';
import { Loaded, Notice } from '../shared/design/status.tsx';
import { messages, useLanguage } from '../shared/language/messages.ts';
import { useAgo } from '../shared/language/time.tsx';
import { useHostName } from '../shared/state/app-state.ts';
import { useView } from '../shared/state/requests.ts';
import { LOOKS, reviewLink, StateBadge, stateOf, useRunState, type RunView } from './vocabulary.tsx';

const useText = messages({
  andMore: (title: string, others: number) => [`${title} and ${others} more`, `${title}等 ${others + 1} 项任务`],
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

/** A run appears as its tasks that wait for the researcher, or else as one line. */
function RunLines({ run, withProject }: { run: RunView; withProject: boolean }): ReactNode {
  const language = useLanguage();
  const ago = useAgo();
  const hostName = useHostName();
  const titleOf = useRunTitle();
  const about = [withProject && run.project.name, run.lastHost && hostName(run.lastHost), ago(run.lastActivityAt)]
    .filter(Boolean)
    .join(' · ');
  const doing = useRunState(run);
  const href = `#/runs/${run.runId}`;
  const waiting = run.tasks.filter((task) => task.needsPerson);
  if (waiting.length === 0) {
    return (
      <Item look={LOOKS[doing]} title={titleOf(run)} about={about} href={href}>
        <StateBadge state={doing} />
      </Item>
    );
  }
  return waiting.map(({ taskId, title, state, wait, needsPerson }) => (
    <Item
      key={taskId}
      look={{ tone: state === 'blocked' ? 'bad' : 'attention', icon: 'file' }}
      title={title[language]}
      about={wait?.request ? `${about} · ${wait.request[language]}` : about}
      href={state === 'waiting' ? href : reviewLink(run.runId, taskId)}
    >
      <StateBadge state={stateOf({ state, needsPerson })} />
    </Item>
  ));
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
