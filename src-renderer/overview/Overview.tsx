import type { ReactNode } from 'react';
import { useHostSummary, type HostStatus, NextStep } from '../hosts/index.ts';
import { MissingFolder } from '../project-folder/index.ts';
import { RunList } from '../runs/index.ts';
import { Item, Page, Section } from '../shared/design/layout.tsx';
import { Badge, ProblemNotice } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { useSectionNames } from '../shared/language/section-names.ts';
import { useAppState } from '../shared/state/app-state.ts';
import { useView } from '../shared/state/requests.ts';
import { SidecarNotice } from '../support/index.ts';
import { FirstSteps } from './FirstSteps.tsx';

const MISSING_SHOWN = 3;

const useText = messages({
  welcome: ['Welcome to Qiongli', '欢迎使用穷理'],
  promise: [
    'Your AI assistant drafts. Qiongli checks its quotes against your sources, and changes a file only when you approve.',
    'AI 助手负责起草。穷理对照你的资料核对引文，只有你批准后才会改动文件。',
  ],
  calm: ['Nothing needs you right now', '目前没有需要你处理的事'],
  needed: (things: number) => [`${count(things, 'thing needs', 'things need')} you`, `有 ${things} 件事需要你处理`],
  waiting: ['Waiting for you', '等你处理'],
  underWay: ['Under way', '进行中'],
  paused: ['Paused', '已暂停'],
  idle: [
    'No task is under way. Open a project to see what could come next.',
    '当前没有进行中的任务。打开一个项目，看看下一步可以做什么。',
  ],
  nothingElse: ['Nothing else is under way.', '没有其他进行中的任务。'],
  openProjects: ['Go to your projects', '前往项目'],
  update: ['Update available', '有可用更新'],
  seeWhy: ['See why', '查看原因'],
});

function HostLines({ hosts }: { hosts: HostStatus[] }): ReactNode {
  const t = useText();
  const summaryOf = useHostSummary();
  return (
    <ul className="card list">
      {hosts.map((host) => (
        <Item key={host.id} look={summaryOf(host).look} title={host.name} about={summaryOf(host).sentence}>
          {host.updateAvailable && <Badge tone="busy">{t.update}</Badge>}
          {host.problems.length > 0 && (
            <a className="button quiet" href="#/hosts">
              {t.seeWhy}
            </a>
          )}
          <NextStep host={host} />
        </Item>
      ))}
    </ul>
  );
}

export function Overview(): ReactNode {
  const t = useText();
  const names = useSectionNames();
  const { waiting, sidecar } = useAppState();
  const status = useView('hosts.status', undefined);
  const projects = useView('projects.overview', undefined);
  if (status.isPending || projects.isPending) return null;
  const hosts = status.data?.hosts ?? [];
  const error = status.error ?? projects.error;
  const { data } = projects;
  const found = hosts.filter(({ summary }) => summary !== 'not-detected');
  const hostLines = <HostLines hosts={found.length > 0 ? found : hosts} />;
  const missing = data?.missing ?? [];
  const notices = (
    <>
      <SidecarNotice />
      {missing.slice(0, MISSING_SHOWN).map((project) => (
        <MissingFolder key={project.id} project={{ ...project, present: false }} />
      ))}
    </>
  );
  if (!error && data && !data.hasRuns) {
    return (
      <Page key="welcome" title={t.welcome} about={t.promise}>
        {notices}
        <FirstSteps hosts={hosts} hostLines={hostLines} project={data.newest} />
      </Page>
    );
  }
  const troubled = hosts.filter(({ problems, updateAvailable }) => problems.length > 0 || updateAvailable);
  const needed = waiting + troubled.length + missing.length + Number(sidecar.state === 'stopped');
  const hostSection = <Section title={names.hosts}>{hostLines}</Section>;
  const idle = (
    <ul className="card list">
      <Item
        look={{ tone: 'plain', icon: 'folder' }}
        title={t.openProjects}
        about={waiting > 0 ? t.nothingElse : t.idle}
        href="#/projects"
      />
    </ul>
  );
  return (
    <Page title={error ? names.overview : needed > 0 ? t.needed(needed) : t.calm}>
      {notices}
      <ProblemNotice problem={error} />
      {waiting > 0 && (
        <Section title={t.waiting}>
          <RunList only="needs-person" empty={null} />
        </Section>
      )}
      {troubled.length > 0 && hostSection}
      {!error && (
        <Section title={t.underWay}>
          <RunList only="unattended" empty={idle} />
        </Section>
      )}
      {data?.hasPausedRuns && (
        <Section title={t.paused}>
          <RunList only="paused" empty={null} />
        </Section>
      )}
      {troubled.length === 0 && hostSection}
    </Page>
  );
}
