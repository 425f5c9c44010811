import type { ReactNode } from 'react';
import { messages } from '../language/messages.ts';
import { Button } from './controls.tsx';

const useText = messages({
  newer: ['Newer', '较新'],
  older: ['Older', '较早'],
  page: (number: number) => [`Page ${number}`, `第 ${number} 页`],
});

export function Pager(props: { page: number; hasMore: boolean; onPage: (page: number) => void }): ReactNode {
  const t = useText();
  const { page, hasMore, onPage } = props;
  if (page === 0 && !hasMore) return null;
  return (
    <div className="row">
      <output className="grow muted small">{t.page(page + 1)}</output>
      <Button disabled={page === 0} onClick={() => onPage(page - 1)}>
        {t.newer}
      </Button>
      <Button disabled={!hasMore} onClick={() => onPage(page + 1)}>
        {t.older}
      </Button>
    </div>
  );
}
