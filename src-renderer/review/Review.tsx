import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { MissingFolder } from '../project-folder/index.ts';
import { StateBadge, useVocabulary } from '../runs/index.ts';
import { Page, PageOf, Section } from '../shared/design/layout.tsx';
import { Badge, Notice, type Tone } from '../shared/design/status.tsx';
import { count, messages, useLanguage } from '../shared/language/messages.ts';
import { useAgo } from '../shared/language/time.tsx';
import { useHostName } from '../shared/state/app-state.ts';
import { useView } from '../shared/state/requests.ts';
import { Decision } from './Decision.tsx';
import { ProposedFile } from './ProposedFile.tsx';
import { Sentences } from './Sentences.tsx';
import './review.css';

type Draft = Reply<'review.read'>;

const useText = messages({
  review: ['Review', '审阅'],
  wholeRun: ['The whole run', '查看全部进展'],
  drafted: (when: string, host?: string) => [
    `drafted ${host ? `in ${host} ` : ''}${when}`,
    `${when}${host ? `在 ${host} 中` : ''}起草`,
  ],
  edited: ['These files were edited after the draft was made', '起草之后，这些文件被修改过'],
  editedFix: [
    'Your edits are safe. Send the draft back, and it will be redone on top of them.',
    '你的修改不会丢失。请退回草稿，它会在你的修改之上重做。',
  ],
  unverified: ['Unverified: not found in any source that was read', '未核实：在已读资料中找不到以下内容'],
  unverifiedFix: [
    'A model may have invented these. Check them before you approve.',
    '它们可能是模型编造的，请在批准前核实。',
  ],
  reference: (text: string, path: string) => [`The reference ${text}, in ${path}`, `${path} 中的参考文献 ${text}`],
  quotation: (text: string, path: string) => [`“${text}”, quoted in ${path}`, `${path} 中的引文“${text}”`],
  marked: (sentences: number) => [
    `${count(sentences, 'sentence')} could not be traced. See below the change.`,
    `有 ${sentences} 句未能溯源，详见更改内容下方。`,
  ],
  opened: (opened: number, of: number) => [
    `opened ${opened} of ${count(of, 'passage')}`,
    `打开了 ${of} 处引文中的 ${opened} 处`,
  ],
  conflicts: ['Where the sources disagree', '资料之间的分歧'],
  gaps: ['What no source supports', '缺少资料支持之处'],
  yourNote: ['Your note', '你的意见'],
  unreviewed: ['No reviewer has seen this draft.', '这份草稿没有经过评审。'],
  change: ['The change', '更改内容'],
  ledger: (rows: number, path: string) => [
    `Approving also records ${count(rows, 'claim')} in ${path}.`,
    `批准后还会在 ${path} 中记录 ${rows} 条论断。`,
  ],
});

function Bullets({ items }: { items: string[] }): ReactNode {
  return (
    <ul className="bullets">
      {items.map((item, at) => (
        <li key={at}>{item}</li>
      ))}
    </ul>
  );
}

/** Everything that speaks for or against the draft, above the draft itself. */
function Assessment({ draft }: { draft: Draft }): ReactNode {
  const t = useText();
  const words = useVocabulary();
  const marked = draft.sentences.filter(({ marks }) => marks.length > 0).length;
  const caution = (title: string, items: string[], advice?: string, tone: Tone = 'attention'): ReactNode =>
    items.length > 0 && (
      <Notice tone={tone} title={title}>
        <Bullets items={items} />
        {advice}
      </Notice>
    );
  return (
    <div className="stack">
      <p className="lead written">{draft.summary}</p>
      <MissingFolder project={draft.project} />
      {draft.state === 'awaiting-approval' && caution(t.edited, draft.changedOutputs, t.editedFix)}
      {marked > 0 && <Notice tone="bad" title={t.marked(marked)} />}
      {caution(
        t.unverified,
        draft.unverified.map(({ kind, path, text }) => t[kind](text, path)),
        t.unverifiedFix,
        'bad',
      )}
      <div className="columns">
        {caution(t.conflicts, draft.conflicts)}
        {caution(t.gaps, draft.gaps)}
      </div>
      {draft.reviews.length === 0 && <Notice tone="plain" title={t.unreviewed} />}
      {draft.reviews.map(({ role, verdict, by, summary, findings, opened }) => (
        <div key={role} className="card verdict">
          <div className="row">
            <strong>{words[role]}</strong>
            {verdict && <StateBadge state={verdict} />}
            <span className="muted small">{words[by]}</span>
            {opened !== undefined && draft.claims.length > 0 && (
              <Badge tone={opened < draft.claims.length ? 'attention' : 'plain'}>
                {t.opened(opened, draft.claims.length)}
              </Badge>
            )}
          </div>
          <p className="written">{summary}</p>
          <Bullets items={findings} />
        </div>
      ))}
      {draft.note && (
        <Notice tone="plain" icon="pen" title={t.yourNote}>
          <p className="written">{draft.note}</p>
        </Notice>
      )}
    </div>
  );
}

function ReviewPage({ draft }: { draft: Draft }): ReactNode {
  const t = useText();
  const words = useVocabulary();
  const language = useLanguage();
  const ago = useAgo();
  const hostName = useHostName();
  const { project, drafted, ledger } = draft;
  const about = [
    project.name,
    draft.stepTitle?.[language],
    t.drafted(ago(drafted.at), drafted.host && hostName(drafted.host)),
    draft.state === 'awaiting-approval' && words.attempt(draft.attempt),
  ];
  return (
    <div className="review">
      <div className="sheet">
        <Page
          title={draft.title[language]}
          about={about.filter(Boolean).join(' · ')}
          back={[`#/runs/${draft.runId}`, t.wholeRun]}
          actions={<StateBadge state={draft.state} />}
        >
          <Assessment draft={draft} />
          <Section
            title={t.change}
            about={
              draft.state === 'awaiting-approval' && ledger.rows.length > 0 && t.ledger(ledger.rows.length, ledger.path)
            }
          >
            {draft.files.map((file) => (
              <ProposedFile key={file.path} file={file} />
            ))}
          </Section>
          <Sentences draft={draft} />
        </Page>
      </div>
      <Decision draft={draft} />
    </div>
  );
}

export function Review({ runId, taskId }: { runId: string; taskId: string }): ReactNode {
  return (
    <PageOf view={useView('review.read', { runId, taskId })} title={useText().review}>
      {(draft) => <ReviewPage key={draft.drafted.at} draft={draft} />}
    </PageOf>
  );
}
