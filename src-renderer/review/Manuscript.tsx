// The sentence checks on the researcher's own document, with no run and no model.
import { useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Button } from '../shared/design/controls.tsx';
import { Empty, Page } from '../shared/design/layout.tsx';
import { Loaded, Notice, ProblemNotice } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { useAction, useSnapshot } from '../shared/state/requests.ts';
import { Desk } from './Desk.tsx';

type Audit = Reply<'manuscript.read'>;

const useText = messages({
  title: ['Manuscript', '稿件'],
  project: ['The project', '返回项目'],
  about: ['No model is used, and no file is changed.', '不使用模型，也不改动任何文件。'],
  checking: ['Reading your manuscript and sources…', '正在读取稿件和资料…'],
  again: ['Check again', '重新核查'],
  lookUp: ['Look up the references', '联网核对参考文献'],
  lookingUp: [
    'Looking up each reference. A long bibliography takes minutes…',
    '正在逐条查询参考文献，条目较多时需要几分钟…',
  ],
  offline: ['Check without look-ups', '不联网核查'],
  lookedUp: ['References looked up', '联网核对的参考文献'],
  confirmed: ['confirmed', '已确认'],
  different: ['different', '不一致'],
  retracted: ['retracted', '已撤稿'],
  'not-found': ['not found', '未找到'],
  unchecked: ['unchecked', '未核查'],
  save: ['Save the report…', '保存报告…'],
  saved: (file: string) => [`Saved as ${file}`, `已保存为 ${file}`],
  nothing: ['There is no manuscript in this folder', '此文件夹中没有稿件'],
  nothingFix: [
    'Put your manuscript in the project’s folder, with its bibliography and the PDFs that it cites.',
    '请把稿件连同参考文献库和所引用的 PDF 一起放入项目文件夹。',
  ],
  found: (findings: number) => [
    `${count(findings, 'problem')} with citations, references or files`,
    `引用、参考文献或文件有 ${findings} 处问题`,
  ],
  checked: (n: Audit['checked']) => [
    `Checked ${count(n.documents, 'document')}, ${count(n.citations, 'citation')}, ${count(n.references, 'reference')} and ${count(n.quotes, 'quote')}.`,
    `已核查 ${n.documents} 份文档、${n.citations} 处引用、${n.references} 条参考文献和 ${n.quotes} 条引文。`,
  ],
  notChecked: ['These Word files cannot be read, and so were not checked', '这些 Word 文件无法读取，因此未核查'],
  place: (path: string, line: number) => [`${path}, line ${line}`, `${path} 第 ${line} 行`],
});

/** More than these would push the text out of view. */
const OPEN_UP_TO = 3;

function LookUps({ entries }: { entries: NonNullable<Audit['online']> }): ReactNode {
  const t = useText();
  const counts = [...Map.groupBy(entries, ({ status }) => status)].map(
    ([status, some]) => `${some.length} ${t[status]}`,
  );
  return (
    <details className="problems" data-tone="plain">
      <summary>{[t.lookedUp, ...counts].join(' · ')}</summary>
      <ul className="stack small">
        {entries.map(({ key, status, reason }, at) => (
          <li key={at}>
            <strong>{key}</strong> {t[status]} <span className="muted">{reason?.message}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Problems({ audit: { checked, findings, notChecked, documents, online } }: { audit: Audit }): ReactNode {
  const t = useText();
  return (
    <div className="preface">
      <p className="muted">{t.checked(checked)}</p>
      {notChecked.length > 0 && (
        <Notice tone="plain" title={t.notChecked}>
          {notChecked.join(' · ')}
        </Notice>
      )}
      {findings.length > 0 && (
        <details className="problems" data-tone="attention" open={findings.length <= OPEN_UP_TO}>
          <summary>{t.found(findings.length)}</summary>
          <ul className="stack small">
            {findings.map(({ path, line, error }, at) => (
              <li key={at}>
                <strong>{t.place(path, line)}</strong>
                <p>
                  {error.message} <span className="muted">{error.fix}</span>
                </p>
              </li>
            ))}
          </ul>
        </details>
      )}
      {online && <LookUps entries={online} />}
      {documents.length === 0 && <Empty icon="file" title={t.nothing} about={t.nothingFix} />}
    </div>
  );
}

export function Manuscript({ projectId }: { projectId: string }): ReactNode {
  const t = useText();
  const [online, setOnline] = useState(false);
  const view = useSnapshot('manuscript.read', { projectId, online });
  const save = useAction('manuscript.saveReport');
  const actions = (
    <>
      <Button disabled={view.isFetching} onClick={() => void view.refetch()}>
        {t.again}
      </Button>
      <Button onClick={() => setOnline(!online)}>{online ? t.offline : t.lookUp}</Button>
      <Button
        icon="file"
        disabled={!view.isSuccess || save.isPending}
        onClick={() => save.mutate({ projectId, online })}
      >
        {t.save}
      </Button>
    </>
  );
  return (
    <div className="desk">
      <Page
        title={t.title}
        about={[view.data?.projectName, t.about].filter(Boolean).join(' · ')}
        back={[`#/projects/${projectId}`, t.project]}
        actions={actions}
      >
        <ProblemNotice problem={save.error} />
        {save.data && <Notice tone="good" title={t.saved(save.data)} />}
      </Page>
      <Loaded view={view} doing={online ? t.lookingUp : t.checking}>
        {(audit) => <Desk projectId={projectId} documents={audit.documents} preface={<Problems audit={audit} />} />}
      </Loaded>
    </div>
  );
}
