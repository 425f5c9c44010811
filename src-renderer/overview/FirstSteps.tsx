import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import type { HostStatus } from '../hosts/index.ts';
import { AddProject } from '../projects/index.ts';
import { Copyable } from '../shared/design/controls.tsx';
import { Icon } from '../shared/design/Icon.tsx';
import { Item, Section } from '../shared/design/layout.tsx';
import { messages } from '../shared/language/messages.ts';
import './first-steps.css';

const useText = messages({
  connect: ['Add Qiongli to your assistant', '把穷理添加到你的助手'],
  connectAbout: [
    'One is enough. Elsewhere in this app, an assistant is called a host.',
    '穷理把它们称为“宿主”，装好一个即可。',
  ],
  choose: ['Choose a paper', '选择一篇论文'],
  chooseAbout: [
    'Begin with a small sample, or add the folder of your own.',
    '先从一个小示例开始，或添加你自己的论文文件夹。',
  ],
  ask: ['Ask for the first task', '交代第一项任务'],
  askAbout: [
    'Open that folder in your assistant and start a new conversation. The draft will appear here for your review.',
    '在助手中打开该文件夹，开始新的对话。草稿会出现在这里，等你审阅。',
  ],
  askLater: ['You get a sentence to copy once the steps above are done.', '完成上面两步后，这里会给出一句可复制的话。'],
  prompt: (project: string) => [
    `Use Qiongli to look at the project “${project}” and suggest the first task.`,
    `请用 Qiongli 查看项目“${project}”，并建议第一项任务。`,
  ],
  samplePrompt: [
    'Use Qiongli to read the three studies in this project and compare what they found.',
    '用穷理（Qiongli）阅读这个项目里的三项研究，并比较它们的发现。',
  ],
  done: ['Done', '已完成'],
});

interface FirstStepsProps {
  hosts: HostStatus[];
  hostLines: ReactNode;
  project: Reply<'projects.overview'>['newest'];
}

export function FirstSteps({ hosts, hostLines, project }: FirstStepsProps): ReactNode {
  const t = useText();
  const isInstalled = hosts.some(
    ({ summary, states }) => ['ready', 'active'].includes(summary) && states.detected.value === 'yes',
  );
  const mark = (number: number, isDone: boolean): ReactNode => (
    <span className="step-mark" data-tone={isDone ? 'good' : 'plain'}>
      {isDone ? <Icon name="tick" /> : number}
      {isDone && <span className="unseen">{t.done}</span>}
    </span>
  );
  return (
    <ol className="first-steps">
      <li>
        {mark(1, isInstalled)}
        <Section title={t.connect} about={t.connectAbout}>
          {hostLines}
        </Section>
      </li>
      <li>
        {mark(2, !!project)}
        <Section title={t.choose} about={t.chooseAbout}>
          {project ? (
            <ul className="card list">
              <Item
                look={{ tone: 'good', icon: 'folder' }}
                title={project.name}
                about={project.root}
                href={`#/projects/${project.id}`}
              />
            </ul>
          ) : (
            <div className="row">
              <AddProject sample={isInstalled ? 'primary' : 'plain'} />
            </div>
          )}
        </Section>
      </li>
      <li>
        {mark(3, false)}
        <Section title={t.ask} about={isInstalled && project ? t.askAbout : t.askLater}>
          {isInstalled && project && <Copyable text={project.isSample ? t.samplePrompt : t.prompt(project.name)} />}
        </Section>
      </li>
    </ol>
  );
}
