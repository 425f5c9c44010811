import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Notice, ProblemNotice } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';

type Rebuild = NonNullable<Reply<'change.apply'>['rebuilt']>;

const useText = messages({
  damaged: [
    'Qiongli’s database is damaged. It will be set aside, not deleted, and rebuilt.',
    '穷理的数据库已损坏。它会被另存（不会删除），并重建。',
  ],
  deleted: ['Qiongli’s database was deleted. It will be rebuilt.', '穷理的数据库已被删除，将会重建。'],
  done: ['Qiongli’s database was rebuilt.', '穷理的数据库已重建。'],
  kept: ({ projects, runs, receipts }: Rebuild['kept']) => [
    `Recovered: ${count(projects, 'project')}, ${count(runs, 'run')} and ${count(receipts, 'receipt')}.`,
    `已找回 ${projects} 个项目、${runs} 次运行和 ${receipts} 张回执。`,
  ],
  whole: ['No project, run, draft, receipt or setting is lost.', '项目、运行、草稿、回执和设置均无丢失。'],
});

export function RebuildNotice({ kept, losses, stage }: Rebuild & { stage: 'damaged' | 'deleted' | 'done' }): ReactNode {
  const t = useText();
  return (
    <>
      <Notice tone={stage === 'done' ? 'good' : 'attention'} title={t[stage]}>
        <p>
          {t.kept(kept)} {losses.length === 0 && t.whole}
        </p>
      </Notice>
      {losses.map((loss) => (
        <ProblemNotice key={loss.code} tone="attention" problem={loss} />
      ))}
    </>
  );
}
