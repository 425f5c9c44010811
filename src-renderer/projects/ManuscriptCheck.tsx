import type { ReactNode } from 'react';
import { Dialog } from '../shared/design/Dialog.tsx';
import { Loaded, Notice, type Tone } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { useSnapshot } from '../shared/state/requests.ts';

const useText = messages({
  title: ['Citation check', '引用核查'],
  about: [
    'Looks for unknown citation keys, duplicate references, sentences that do not match their sources, and recorded quotes whose source has changed. No model is used, and no file is changed.',
    '查找未知的引用键、重复的参考文献、与来源不符的句子，以及来源已变动的已记录引文。不使用模型，也不改动任何文件。',
  ],
  checking: ['Reading your manuscript and sources…', '正在读取稿件和资料…'],
  nothing: ['There was nothing to check in this folder', '此文件夹中没有可核查的内容'],
  clean: ['No problems found', '未发现问题'],
  found: (findings: number) => [`${count(findings, 'thing')} to look at`, `有 ${findings} 处需要查看`],
  checked: (n: Record<'documents' | 'citations' | 'references' | 'quotes', number>) => [
    `Checked ${count(n.documents, 'document')}, ${count(n.citations, 'citation')}, ${count(n.references, 'reference')} and ${count(n.quotes, 'quote')}.`,
    `已核查 ${n.documents} 份文档、${n.citations} 处引用、${n.references} 条参考文献和 ${n.quotes} 条引文。`,
  ],
  notChecked: ['These Word files cannot be read, and so were not checked', '这些 Word 文件无法读取，因此未核查'],
  place: (path: string, line: number) => [`${path}, line ${line}`, `${path} 第 ${line} 行`],
});

export function ManuscriptCheck({ projectId, onClose }: { projectId: string; onClose: () => void }): ReactNode {
  const t = useText();
  function verdict(findings: number, checked: number): { tone: Tone; title: string } {
    if (findings > 0) return { tone: 'attention', title: t.found(findings) };
    return checked > 0 ? { tone: 'good', title: t.clean } : { tone: 'plain', title: t.nothing };
  }
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p className="muted">{t.about}</p>
      <Loaded view={useSnapshot('project.check', { projectId })} doing={t.checking}>
        {({ findings, marks, checked, notChecked }) => (
          <>
            <Notice
              {...verdict(findings.length + marks.length, checked.citations + checked.references + checked.quotes)}
            >
              {t.checked(checked)}
            </Notice>
            {notChecked.length > 0 && (
              <Notice tone="plain" title={t.notChecked}>
                {notChecked.join(' · ')}
              </Notice>
            )}
            {[...findings.map((one) => ({ ...one, text: '' })), ...marks].map(({ path, line, text, error }, at) => (
              <div key={at}>
                <h3>{t.place(path, line)}</h3>
                {text && <p className="written">{text}</p>}
                <p>{error.message}</p>
                <p className="muted small">{error.fix}</p>
              </div>
            ))}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
