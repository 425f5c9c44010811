import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { count, messages } from '../shared/language/messages.ts';
import './file-diffs.css';

type FileDiff = Reply<'receipt.files'>[number];

const OPEN_UP_TO = 3;

const useText = messages({
  title: ['The exact change', '具体更改'],
  files: (files: number) => [count(files, 'file'), `${files} 个文件`],
  from: (line: string) => [`From line ${line}`, `自第 ${line} 行起`],
  unended: ['(no line break at the end)', '（末尾没有换行）'],
  create: ['New', '新建'],
  change: ['Edit', '修改'],
  delete: ['Delete', '删除'],
  shared: ['Only what changes is shown.', '只显示改动的内容。'],
  elided: [' “…” stands for other text on the same line.', '“…”代表同一行中的其他文字。'],
  rest: [' The rest of the file stays as it is.', '文件其余部分保持不变。'],
  withheld: [
    'The values are hidden, because they may be secret. Comments that belong to these entries go with them. Your other settings keep their values.',
    '这些值可能含有机密，因此不显示。属于这些条目的注释会随之改动，你的其他设置保持不变。',
  ],
});

function Lines({ file }: { file: FileDiff }): ReactNode {
  const t = useText();
  function worded(line: string): string {
    if (line.startsWith('\\')) return t.unended;
    if (!line.startsWith('@')) return line;
    // Withheld lines are not the file's own, so their numbers mean nothing.
    return file.effect === 'change' && !file.isWithheld ? t.from(/\d+/.exec(line)![0]) : '';
  }
  return (
    <pre>
      {file.lines.map((line, at) => (
        <span key={at} data-mark={line[0]}>
          {worded(line)}
        </span>
      ))}
    </pre>
  );
}

/**
 * A file that is not only Qiongli's is always open. Paths under `folder` are shown without it. The host is about to
 * reformat `rewritten`, so nothing is promised about the rest of that file.
 */
export function FileDiffs(props: {
  files: FileDiff[];
  folder?: string;
  edited?: string[];
  rewritten?: string;
}): ReactNode {
  const { files, folder, edited = [], rewritten } = props;
  const t = useText();
  function describeShared({ path, lines, isWithheld }: FileDiff): string {
    if (isWithheld) return t.withheld;
    const isElided = lines.some((line) => line.startsWith('-…'));
    return t.shared + (isElided ? t.elided : '') + (path === rewritten ? '' : t.rest);
  }
  const isWithin = (path: string): boolean => !!folder && path.startsWith(folder) && /[\\/]/.test(path[folder.length]!);
  const isOpen = ({ path, shared, caution }: FileDiff): boolean =>
    shared || !!caution || edited.includes(path) || files.length <= OPEN_UP_TO;
  const diff = (file: FileDiff, index: number): ReactNode => (
    <details key={index} open={isOpen(file)}>
      <summary>
        <span className="effect">{t[file.effect]}</span>{' '}
        {isWithin(file.path) ? file.path.slice(folder!.length + 1) : file.path}
      </summary>
      {file.shared && file.effect === 'change' && <p className="muted small">{describeShared(file)}</p>}
      {file.caution && (
        <p className="muted small">
          {file.caution.message} {file.caution.fix}
        </p>
      )}
      <Lines file={file} />
    </details>
  );
  const folded = files.filter((file) => !isOpen(file));
  return (
    <div className="diffs">
      <h3>{t.title}</h3>
      {folder && <p className="muted small">{folder}</p>}
      <div className="card list">
        {files
          .filter(isOpen)
          .sort((one, other) => Number(one.shared) - Number(other.shared))
          .map(diff)}
        {[...Map.groupBy(folded, ({ effect }) => effect)].map(([effect, group]) => (
          <details key={effect}>
            <summary>
              <span className="effect">{t[effect]}</span> {t.files(group.length)}
            </summary>
            {group.map(diff)}
          </details>
        ))}
      </div>
    </div>
  );
}
