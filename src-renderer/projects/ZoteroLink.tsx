import type { ReactNode } from 'react';
import { Button } from '../shared/design/controls.tsx';
import { Item, Section } from '../shared/design/layout.tsx';
import { Notice, ProblemNotice } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { useAction } from '../shared/state/requests.ts';

const useText = messages({
  about: [
    'Qiongli reads a library or a collection on this computer, with its PDFs, highlights and notes. It never changes Zotero.',
    '穷理可读取本机的文库或分类，包括其中的 PDF、高亮和笔记，绝不修改 Zotero。',
  ],
  choose: ['Link Zotero…', '关联 Zotero…'],
  link: ['Link', '关联'],
  linked: (items: number, pdfs: number) => [
    `Linked ${count(items, 'item')} and ${count(pdfs, 'PDF')}`,
    `已关联 ${items} 个条目和 ${pdfs} 个 PDF`,
  ],
  lacking: (keys: number, pdfs: number) => [
    `Items with no citation key: ${keys}. PDFs that are not on this computer: ${pdfs}.`,
    `没有引用键的条目：${keys}。不在本机的 PDF：${pdfs}。`,
  ],
});

export function ZoteroLink({ projectId }: { projectId: string }): ReactNode {
  const t = useText();
  const list = useAction('project.listZotero');
  const link = useAction('project.linkZotero', () => list.reset());
  const choose = (
    <Button icon="plus" onClick={() => list.mutate(undefined)}>
      {t.choose}
    </Button>
  );
  return (
    <Section title="Zotero" about={t.about} actions={choose}>
      <ProblemNotice problem={list.error ?? link.error} />
      {link.data && (
        <Notice tone="good" title={t.linked(link.data.items, link.data.pdfs)}>
          {link.data.withoutKey + link.data.missingPdfs > 0 && t.lacking(link.data.withoutKey, link.data.missingPdfs)}
        </Notice>
      )}
      {list.data && (
        <ul className="card list">
          {list.data.map(({ id, name }) => (
            <Item key={id} title={name}>
              <Button disabled={link.isPending} onClick={() => link.mutate({ projectId, scope: id })}>
                {t.link}
              </Button>
            </Item>
          ))}
        </ul>
      )}
    </Section>
  );
}
