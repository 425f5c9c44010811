import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Section } from '../shared/design/layout.tsx';
import { Badge, Notice, type Tone } from '../shared/design/status.tsx';
import { messages, useLanguage } from '../shared/language/messages.ts';

type Draft = Reply<'review.read'>;
type Sentence = Draft['sentences'][number];
type Claim = Draft['claims'][number];

const useText = messages({
  title: ['Sentences and their sources', '句子及其来源'],
  totals: (traced: number, of: number) => [
    `${traced} of ${of} sentences that need evidence are traced. `,
    `需要证据的 ${of} 句中有 ${traced} 句已溯源。`,
  ],
  about: [
    'Traced means that source, page and numbers match, not that the meaning does. That is yours to judge.',
    '“已溯源”只表示来源、页码和数字相符，不表示含义相符。含义是否相符，由你判断。',
  ],
  unaudited: [
    'An earlier Qiongli began this run, so its sentences were not checked.',
    '此次运行由较早版本的穷理开始，未做逐句核查。',
  ],
  traced: ['Traced', '已溯源'],
  marked: ['Marked', '有标记'],
  excused: ['Marked, with a reason', '有标记，已说明理由'],
  contradicted: ['Contradicted, says the model', '模型认为与来源相悖'],
  unchecked: ['Unchecked', '未核查'],
  reworded: ['Reworded', '已改写'],
  stated: ['Stated by you', '由你提供'],
  repeated: ['Repeated from the manuscript', '与稿件别处一致'],
  unbound: ['A claim tied to no sentence', '未对应到句子的论断'],
  reason: ['The model’s reason: ', '模型给出的理由：'],
  was: ['Was: ', '原句：'],
  proposed: ['Proposed: ', '建议改为：'],
  uncheckedPage: (work: string) => [`The page of ${work} was not checked.`, `未核对 ${work} 的页码。`],
  printedPage: (page: string) => [`p. ${page}`, `第 ${page} 页`],
  page: (page: number) => [`page ${page} of the PDF`, `PDF 第 ${page} 页`],
  nearest: ['Nearest passage', '最接近的段落'],
  brief: ['Rests on your brief', '仅依据你的任务说明'],
  generated: ['Rests on text that a model wrote', '依据是模型生成的文本'],
  draft: ['Rests on a draft', '依据是草稿'],
  changed: ['This file has changed since', '此文件之后有改动'],
  gone: ['No longer in this file', '已不在此文件中'],
  notChecked: ['Not checked', '未能核查'],
  dropped: ['Dropped after a refusal', '被拒后删去的引用和数字'],
  droppedFrom: (subject: string, from: string) => [`${subject}, from “${from}”`, `${subject}，原句为“${from}”`],
  reading: ['What was read of each cited work', '每篇被引文献的阅读情况'],
  pagesRead: (read: string, of: number) => [`page ${read} of ${of}`, `共 ${of} 页中的第 ${read} 页`],
  textRead: ['its text', '正文'],
  glimpsed: ['search hits only', '仅检索片段'],
  unread: ['nothing', '未读'],
});

/** The most serious first. */
const TONES: Record<Sentence['state'], Tone> = {
  contradicted: 'bad',
  marked: 'bad',
  excused: 'attention',
  unchecked: 'plain',
  reworded: 'plain',
  stated: 'plain',
  repeated: 'plain',
  traced: 'good',
};

/** Always the source's whole sentence, never the model's fragment alone. */
function Passage({ source, claim }: { source: Sentence['sources'][number]; claim?: Claim }): ReactNode {
  const t = useText();
  const { path, page, printedPage, lead, before, quote, after, trail, isRow } = source;
  const place = [!quote && t.nearest, path, printedPage ? t.printedPage(printedPage) : page && t.page(page)];
  return (
    <figure>
      <blockquote>
        {lead}
        {isRow && lead ? <br /> : ' '}
        <span className="source-sentence">
          {before}
          {quote && <mark>{quote}</mark>}
          {after}
        </span>{' '}
        {trail}
      </blockquote>
      <figcaption className="row muted small">
        {!path.startsWith('qiongli:') && place.filter(Boolean).join(' · ')}
        {claim && claim.basis !== 'source' && <Badge tone="attention">{t[claim.basis]}</Badge>}
        {claim?.sourceChanged && <Badge tone="bad">{claim.isGone ? t.gone : t.changed}</Badge>}
      </figcaption>
    </figure>
  );
}

function ClaimPassage({ claim }: { claim: Claim }): ReactNode {
  const { source, passage, path, page } = claim;
  const shown = source ?? { ...passage, path, page, start: 0, end: 0, lead: '', trail: '', isRow: false };
  return <Passage source={shown} claim={claim} />;
}

function SentenceEntry({ sentence, claims }: { sentence: Sentence; claims: Claim[] }): ReactNode {
  const t = useText();
  const { state, text, problems, reason, was, uncheckedPages, sources } = sentence;
  const remarks = [
    ...problems.map(({ message }) => message),
    ...uncheckedPages.map(t.uncheckedPage),
    ...claims.flatMap(({ contradicts }) => (contradicts ? t.proposed + contradicts : [])),
    ...(reason ? [t.reason + reason] : []),
    ...(was ? [t.was + was] : []),
  ];
  return (
    <li className="claim">
      <div className="stack">
        <div className="row">
          <Badge tone={TONES[state]}>{t[state]}</Badge>
        </div>
        <p>{text}</p>
        {remarks.map((remark, at) => (
          <p key={at} className="small muted">
            {remark}
          </p>
        ))}
      </div>
      <div className="stack">
        {claims.length > 0
          ? claims.map((claim, at) => <ClaimPassage key={at} claim={claim} />)
          : sources.map((source, at) => <Passage key={at} source={source} />)}
      </div>
    </li>
  );
}

function Remarks({ tone, title, items }: { tone: Tone; title: string; items: string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Notice tone={tone} title={title}>
      <ul className="bullets">
        {items.map((item, at) => (
          <li key={at}>{item}</li>
        ))}
      </ul>
    </Notice>
  );
}

export function Sentences({ draft }: { draft: Draft }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { audit, sentences, claims, notChecked, dropped, reading } = draft;
  const order = Object.keys(TONES);
  const bySentence = Map.groupBy(claims, ({ sentence }) => sentence);
  const totals = audit?.sentences ? t.totals(audit.traced, audit.sentences) : '';
  if (sentences.length + claims.length + notChecked.length + dropped.length === 0) return null;
  return (
    <Section title={t.title} about={audit ? totals + t.about : t.unaudited}>
      <Remarks tone="bad" title={t.notChecked} items={notChecked.map(({ cause }) => cause[language])} />
      <Remarks tone="attention" title={t.dropped} items={dropped.map((one) => t.droppedFrom(one.subject, one.from))} />
      <ol className="card list">
        {sentences
          .toSorted((one, other) => order.indexOf(one.state) - order.indexOf(other.state))
          .map((sentence, at) => (
            <SentenceEntry key={at} sentence={sentence} claims={bySentence.get(sentence.id) ?? []} />
          ))}
        {bySentence.get(undefined)?.map((claim, at) => (
          <li key={at} className="claim">
            <div className="stack">
              <div className="row">{audit && <Badge tone="plain">{t.unbound}</Badge>}</div>
              <p>{claim.text}</p>
            </div>
            <ClaimPassage claim={claim} />
          </li>
        ))}
      </ol>
      <Remarks
        tone="plain"
        title={t.reading}
        items={reading.map(({ key, pages, read, glimpsed }) => {
          const seen = glimpsed.length > 0 ? t.glimpsed : t.unread;
          return `${key}: ${read.length === 0 ? seen : pages ? t.pagesRead(read.join(', '), pages) : t.textRead}`;
        })}
      />
    </Section>
  );
}
