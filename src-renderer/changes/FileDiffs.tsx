import type { ReactNode } from 'react';
import type { FileDiff } from '../../src-main/app/contract.ts';
import { count, messages } from '../language/messages.ts';
import './file-diffs.css';

const OPEN_UP_TO = 3;

const useText = messages({
  title: (files: number) => [`The exact change: ${count(files, 'file')}`, `具体更改：${files} 个文件`],
  create: ['New', '新建'],
  change: ['Edit', '修改'],
  delete: ['Delete', '删除'],
  shared: [
    'Only Qiongli’s lines are shown. The rest of the file stays as it is.',
    '只显示穷理的内容，文件其余部分保持不变。',
  ],
});

/** Paths under `folder` are shown without it. A file that is not only Qiongli's comes first, and open. */
export function FileDiffs({ files, folder }: { files: FileDiff[]; folder?: string }): ReactNode {
  const t = useText();
  const isWithin = (path: string): boolean => !!folder && path.startsWith(folder) && /[\\/]/.test(path[folder.length]!);
  return (
    <div className="diffs">
      <h3>{t.title(files.length)}</h3>
      {folder && <p className="muted small">{folder}</p>}
      <div className="card list">
        {files
          .toSorted((one, other) => Number(other.shared) - Number(one.shared))
          .map(({ path, effect, shared, lines }, index) => (
            <details key={index} open={shared || files.length <= OPEN_UP_TO}>
              <summary>
                <span className="effect">{t[effect]}</span> {isWithin(path) ? path.slice(folder!.length + 1) : path}
              </summary>
              {shared && <p className="muted small">{t.shared}</p>}
              <pre>
                {lines.map((line, at) => (
                  <span key={at} data-mark={line[0]}>
                    {line}
                  </span>
                ))}
              </pre>
            </details>
          ))}
      </div>
    </div>
  );
}
