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
  shared: [
    'Only Qiongli’s lines are shown. The rest of the file stays as it is.',
    '只显示穷理的内容，文件其余部分保持不变。',
  ],
});

function Lines({ file }: { file: FileDiff }): ReactNode {
  const t = useText();
  function worded(line: string): string {
    if (line.startsWith('\\')) return t.unended;
    if (!line.startsWith('@')) return line;
    // A shared file's lines are counted among Qiongli's alone.
    return file.effect === 'change' && !file.shared ? t.from(/\d+/.exec(line)![0]) : '';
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

/** A file that is not only Qiongli's is always open. Paths under `folder` are shown without it. */
export function FileDiffs(props: { files: FileDiff[]; folder?: string; edited?: string[] }): ReactNode {
  const { files, folder, edited = [] } = props;
  const t = useText();
  const isWithin = (path: string): boolean => !!folder && path.startsWith(folder) && /[\\/]/.test(path[folder.length]!);
  const isOpen = ({ path, shared, caution }: FileDiff): boolean =>
    shared || !!caution || edited.includes(path) || files.length <= OPEN_UP_TO;
  const diff = (file: FileDiff, index: number): ReactNode => (
    <details key={index} open={isOpen(file)}>
      <summary>
        <span className="effect">{t[file.effect]}</span>{' '}
        {isWithin(file.path) ? file.path.slice(folder!.length + 1) : file.path}
      </summary>
      {file.shared && file.effect === 'change' && <p className="muted small">{t.shared}</p>}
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
