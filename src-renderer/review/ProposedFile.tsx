import { useMemo, useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Choice } from '../shared/design/controls.tsx';
import { Guarded } from '../shared/design/Guarded.tsx';
import { Icon } from '../shared/design/Icon.tsx';
import { ProblemNotice } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { Prose, Table } from './formatted.tsx';
import { wordDiff } from './word-diff.ts';

const useText = messages({
  isNew: ['new file', '新文件'],
  size: (added: number, removed: number) => [
    `${count(added, 'line')} added, ${removed} removed`,
    `增 ${added} 行，删 ${removed} 行`,
  ],
  show: (path: string) => [`How to show ${path}`, `${path} 的显示方式`],
  changes: ['Changes', '改动'],
  formatted: ['Formatted', '排版效果'],
  unchanged: (lines: number) => [count(lines, 'unchanged line'), `${lines} 行未改动`],
});

/** Direction overrides could make the text on the screen differ from the text that is approved. */
function plain(text: string): string {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `⟨U+${mark.charCodeAt(0).toString(16)}⟩`);
}

function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const t = useText();
  const pieces = useMemo(() => wordDiff(plain(before), plain(after)), [before, after]);
  return pieces.map(({ kind, text }, at) => {
    if (kind === 'added') return <ins key={at}>{text}</ins>;
    if (kind === 'removed') return <del key={at}>{text}</del>;
    if (kind === 'same') return text;
    return (
      <details key={at}>
        <summary>{t.unchanged(text.match(/\n|.$/g)!.length)}</summary>
        {text}
      </details>
    );
  });
}

export function ProposedFile({ file }: { file: Reply<'review.read'>['files'][number] }): ReactNode {
  const t = useText();
  const { path, before, after } = file;
  // The formatted view leaves out comments and definitions, so the exact text comes first.
  const [view, setView] = useState<'changes' | 'formatted'>('changes');
  const isMarkdown = /\.(q?md|rmd|markdown)$/i.test(path);
  const isTable = /\.csv$/i.test(path);
  const isCode = !isMarkdown && !/\.(tex|txt)$/i.test(path);
  return (
    <article className="card list">
      <header className="item">
        <Icon name="file" />
        <h3>{path}</h3>
        <span className="grow muted small">
          {before === null ? t.isNew : t.size(file.linesAdded, file.linesRemoved)}
        </span>
        {(isMarkdown || isTable) && (
          <Choice
            label={t.show(path)}
            value={view}
            options={{ changes: t.changes, formatted: t.formatted }}
            onChange={setView}
          />
        )}
      </header>
      <ProblemNotice tone="plain" problem={file.caution} />
      {view === 'changes' ? (
        <div className="manuscript written" data-new={before === null} data-code={isCode}>
          <WordDiff before={before ?? ''} after={after} />
        </div>
      ) : (
        <div className="manuscript formatted">
          <Guarded>{isTable ? <Table text={plain(after)} /> : <Prose text={plain(after)} />}</Guarded>
        </div>
      )}
    </article>
  );
}
