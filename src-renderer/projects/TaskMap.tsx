import { useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { LOOKS, stateOf, useVocabulary } from '../runs/index.ts';
import { Copyable } from '../shared/design/controls.tsx';
import { Dialog } from '../shared/design/Dialog.tsx';
import { Icon } from '../shared/design/Icon.tsx';
import { Section } from '../shared/design/layout.tsx';
import { Badge, type Look } from '../shared/design/status.tsx';
import { messages, useLanguage } from '../shared/language/messages.ts';
import './task-map.css';

type Detail = Reply<'project.read'>;
type Standing = Detail['standings'][number];

const useStageNames = messages({
  A: ['Framing', '选题'],
  B: ['Literature', '文献'],
  C: ['Study design', '研究设计'],
  D: ['Ethics', '伦理'],
  E: ['Synthesis', '证据综合'],
  F: ['Manuscript', '稿件'],
  G: ['Compliance', '规范核查'],
  H: ['Submission', '投稿与修改'],
  I: ['Research code', '研究代码'],
  J: ['Proofreading', '校对'],
  K: ['Presentation', '报告演示'],
  L: ['Coursework', '课程作业'],
  M: ['Dissertation', '学位论文'],
});

const useText = messages({
  next: (title: string) => [`Suggested next: ${title}`, `建议的下一步：${title}`],
  prompt: (taskId: string, title: string, project: string) => [
    `Use Qiongli to do task ${taskId} (${title}) in the project “${project}”.`,
    `请用 Qiongli 在项目“${project}”中完成任务 ${taskId}（${title}）。`,
  ],
  map: ['Tasks by stage', '各阶段的任务'],
  mapAbout: [
    'Take any task, in any order. Choose one to see what it does.',
    '任务可以任选，顺序不限。点选任一任务可查看说明。',
  ],
  paperType: ['Kind of paper', '论文类型'],
  all: ['All tasks', '全部任务'],
  applied: ['Done', '已完成'],
  files: ['Done: its files exist', '已完成：文件已存在'],
  ready: ['Ready', '可以开始'],
  after: (all: string[], any: string[]) => [
    `After ${[...all, any.join(' or ')].filter(Boolean).join(', ')}`,
    `建议先做 ${[...all, any.join(' 或 ')].filter(Boolean).join('、')}`,
  ],
  buildsOn: ['It builds on', '它基于以下任务'],
  openRun: ['Open its run', '查看运行'],
});

function useStanding(): (task: Standing) => Required<Look> & { label: string } {
  const t = useText();
  const words = useVocabulary();
  return ({ inRun, done, unmet }) => {
    if (inRun) return { ...LOOKS[stateOf(inRun)], label: words[stateOf(inRun)] };
    if (done) return { ...LOOKS.applied, label: t[done] };
    if (unmet.all.length + unmet.any.length > 0) return { ...LOOKS.waiting, label: t.after(unmet.all, unmet.any) };
    return { tone: 'plain', icon: 'ring', label: t.ready };
  };
}

function TaskPrompt({ task, project }: { task: Standing; project: Detail }): ReactNode {
  const t = useText();
  const language = useLanguage();
  return <Copyable text={t.prompt(task.taskId, task.title[language], project.name)} />;
}

function TaskDialog({ task, project, onClose }: { task: Standing; project: Detail; onClose: () => void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const standingOf = useStanding();
  const needs = project.standings.filter(({ taskId }) => [...task.needs.all, ...task.needs.any].includes(taskId));
  return (
    <Dialog title={task.title[language]} onClose={onClose}>
      <p>{task.purpose[language]}</p>
      {needs.length > 0 && <h3>{t.buildsOn}</h3>}
      {needs.map((need) => (
        <p key={need.taskId} className="row">
          {need.taskId} {need.title[language]} <Badge {...standingOf(need)}>{standingOf(need).label}</Badge>
        </p>
      ))}
      {task.inRun ? (
        <a href={`#/runs/${task.inRun.runId}`}>{t.openRun}</a>
      ) : (
        <TaskPrompt task={task} project={project} />
      )}
    </Dialog>
  );
}

export function TaskMap({ project }: { project: Detail }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const standingOf = useStanding();
  const stageNames: Record<string, string> = useStageNames();
  const { id, standings, paperTypes } = project;
  const [typeId, setTypeId] = useState(localStorage.getItem(id) ?? paperTypes[0]!.id);
  const [chosen, choose] = useState<string>();
  const type = paperTypes.find((known) => known.id === typeId);
  const shown = standings.filter(({ taskId, done, inRun }) => !type || type.path.includes(taskId) || done || inRun);
  const next = standings.find(({ taskId }) => taskId === (type ?? paperTypes[0]!).next);
  const opened = standings.find(({ taskId }) => taskId === chosen);

  function node(task: Standing): ReactNode {
    const { tone, icon, label } = standingOf(task);
    return (
      <button key={task.taskId} type="button" className="node" data-tone={tone} onClick={() => choose(task.taskId)}>
        <Icon name={icon} />
        <strong>{task.title[language]}</strong>
        <small>
          {task.taskId} · {label}
        </small>
      </button>
    );
  }
  const picker = (
    <select
      aria-label={t.paperType}
      value={typeId}
      onChange={({ target }) => {
        localStorage.setItem(id, target.value);
        setTypeId(target.value);
      }}
    >
      {paperTypes.map((option) => (
        <option key={option.id} value={option.id}>
          {option.title[language]}
        </option>
      ))}
      <option value="all">{t.all}</option>
    </select>
  );
  return (
    <>
      {next && (
        <div className="card">
          <Section title={t.next(next.title[language])} about={next.purpose[language]}>
            <TaskPrompt task={next} project={project} />
          </Section>
        </div>
      )}
      <Section title={t.map} about={t.mapAbout} actions={picker}>
        <ol className="stages">
          {[...Map.groupBy(shown, ({ stage }) => stage)].map(([stage, tasks]) => (
            <li key={stage} data-tone={tasks.every(({ done }) => done) ? 'good' : 'plain'}>
              <span className="letter">{stage}</span>
              <h3>{stageNames[stage]}</h3>
              <div className="nodes">{tasks.map(node)}</div>
            </li>
          ))}
        </ol>
      </Section>
      {opened && <TaskDialog task={opened} project={project} onClose={() => choose(undefined)} />}
    </>
  );
}
