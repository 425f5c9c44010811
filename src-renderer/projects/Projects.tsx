import { useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Button } from '../shared/design/controls.tsx';
import { Empty, Item, Page } from '../shared/design/layout.tsx';
import { Badge, Loaded, ProblemNotice } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useSectionNames } from '../shared/language/section-names.ts';
import { useChange } from '../shared/state/propose.ts';
import { useAction, useView } from '../shared/state/requests.ts';

const SEARCH_FROM = 8;

const useText = messages({
  about: ['A project is the folder of one paper.', '一个项目就是一篇论文所在的文件夹。'],
  add: ['Add a folder…', '添加文件夹…'],
  sample: ['Try the sample project', '试用示例项目'],
  none: ['No projects yet', '还没有项目'],
  noneAbout: [
    'Add the folder that holds your manuscript, or begin with a small sample. Nothing in a folder changes until you approve it.',
    '添加稿件所在的文件夹，或先从一个小示例开始。未经你批准，文件夹中的内容不会改变。',
  ],
  search: ['Find a project', '查找项目'],
  noMatch: ['No project matches.', '没有匹配的项目。'],
  missing: ['Folder missing', '找不到文件夹'],
  waiting: ['Waiting for you', '等你处理'],
  underWay: (runs: number) => [`${runs} under way`, `${runs} 项进行中`],
  paused: (runs: number) => [`${runs} paused`, `${runs} 项已暂停`],
});

/** The two ways to a first project. */
export function AddProject({ sample }: { sample?: 'primary' | 'plain' }): ReactNode {
  const t = useText();
  const propose = useChange();
  const add = useAction('project.add', (added) => added && location.assign(`#/projects/${added.id}`));
  return (
    <>
      {sample && (
        <Button kind={sample} onClick={() => propose({ action: 'sample' })}>
          {t.sample}
        </Button>
      )}
      <Button icon="plus" onClick={() => add.mutate(undefined)}>
        {t.add}
      </Button>
      <ProblemNotice problem={add.error} />
    </>
  );
}

function ProjectList({ projects }: { projects: Reply<'projects.list'> }): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const matches = projects.filter(({ root }) => root.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <div className="stack">
      {projects.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {matches.length === 0 ? (
        <p className="muted">{t.noMatch}</p>
      ) : (
        <ul className="card list">
          {matches.map(({ id, name, root, present, underWay, paused, waiting }) => (
            <Item key={id} look={{ tone: 'plain', icon: 'folder' }} title={name} about={root} href={`#/projects/${id}`}>
              {!present && <Badge tone="bad">{t.missing}</Badge>}
              {waiting > 0 && (
                <Badge tone="attention" icon="eye">
                  {t.waiting}
                </Badge>
              )}
              {underWay > 0 && <Badge tone="busy">{t.underWay(underWay)}</Badge>}
              {paused > 0 && (
                <Badge tone="plain" icon="pause">
                  {t.paused(paused)}
                </Badge>
              )}
            </Item>
          ))}
        </ul>
      )}
    </div>
  );
}

export function Projects(): ReactNode {
  const t = useText();
  const view = useView('projects.list', undefined);
  const actions = !!view.data?.length && <AddProject />;
  return (
    <Page title={useSectionNames().projects} about={t.about} actions={actions}>
      <Loaded view={view}>
        {(projects) =>
          projects.length > 0 ? (
            <ProjectList projects={projects} />
          ) : (
            <Empty icon="folder" title={t.none} about={t.noneAbout} actions={<AddProject sample="primary" />} />
          )
        }
      </Loaded>
    </Page>
  );
}
