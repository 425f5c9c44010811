import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Section } from '../shared/design/layout.tsx';
import { Badge } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';

const useText = messages({
  title: ['Claims and their evidence', '论断与证据'],
  about: [
    'Qiongli found each marked quote in its source. Whether the quote supports the claim is yours to judge.',
    '穷理已在来源中找到每一处标出的引文。引文能否支持论断，由你判断。',
  ],
  page: (page: number) => [`page ${page}`, `第 ${page} 页`],
  brief: ['Rests on your brief', '仅依据你的任务说明'],
  generated: ['Rests on text that a model wrote', '依据是模型生成的文本'],
  draft: ['Rests on a draft', '依据是草稿'],
  changed: ['This file has changed since', '此文件之后有改动'],
});

/** A PDF ends its lines inside words, where a space would be a mistake. */
function unwrapped(text: string, page: number | undefined): string {
  return page ? text.replace(/(?<=\p{L}-|\p{Script=Han})\r?\n/gu, '') : text;
}

export function Claims({ claims }: Pick<Reply<'review.read'>, 'claims'>): ReactNode {
  const t = useText();
  return (
    <Section title={t.title} about={t.about}>
      <ol className="card list">
        {claims.map(({ text, passage, basis, path, page, citationKey, sourceChanged }, at) => (
          <li key={at} className="claim">
            <p>{text}</p>
            <figure>
              <blockquote>
                {unwrapped(passage.before, page)}
                <mark>{unwrapped(passage.quote, page)}</mark>
                {unwrapped(passage.after, page)}
              </blockquote>
              <figcaption className="row muted small">
                {basis !== 'brief' &&
                  [path, page && t.page(page), citationKey && `@${citationKey}`].filter(Boolean).join(' · ')}
                {basis !== 'source' && <Badge tone="attention">{t[basis]}</Badge>}
                {sourceChanged && <Badge tone="bad">{t.changed}</Badge>}
              </figcaption>
            </figure>
          </li>
        ))}
      </ol>
    </Section>
  );
}
