import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Item } from '../shared/design/layout.tsx';
import { useLanguage } from '../shared/language/messages.ts';

type Edits = NonNullable<NonNullable<Reply<'change.preview'>>['edits']>;

export function KeptEdits({ edits }: { edits: Edits }): ReactNode {
  const language = useLanguage();
  return (
    <ul className="card list">
      {edits.map(({ receiptId, path, at }) => (
        <Item
          key={receiptId + path}
          look={{ tone: 'plain', icon: 'file' }}
          title={path}
          about={`${new Date(at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })} · ${receiptId}`}
        />
      ))}
    </ul>
  );
}
