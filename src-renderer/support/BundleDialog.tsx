import type { ReactNode } from 'react';
import { Button } from '../shared/design/controls.tsx';
import { Dialog } from '../shared/design/Dialog.tsx';
import { Loaded, Notice, ProblemNotice } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useAction, useSnapshot } from '../shared/state/requests.ts';

const useText = messages({
  title: ['Support bundle', '支持包'],
  about: [
    'This is all that the file will hold: no names, paths, keys or research text. Qiongli sends it nowhere.',
    '文件将包含的全部内容如下，其中没有姓名、路径、密钥或研究文本。穷理不会把它发送到任何地方。',
  ],
  save: ['Save…', '保存…'],
  saved: (file: string) => [`Saved as ${file}`, `已保存为 ${file}`],
});

export function BundleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  const bundle = useSnapshot('support.gather', undefined);
  const save = useAction('support.save');
  const confirm = bundle.isSuccess && !save.data && (
    <Button kind="primary" disabled={save.isPending} onClick={() => save.mutate(undefined)}>
      {t.save}
    </Button>
  );
  return (
    <Dialog title={t.title} confirm={confirm} onClose={onClose}>
      <p>{t.about}</p>
      {save.data && <Notice tone="good" title={t.saved(save.data)} />}
      <ProblemNotice problem={save.error} />
      <Loaded view={bundle}>
        {(files) =>
          files.map(({ name, text }, at) => (
            <details key={name} open={at === 0}>
              <summary>{name}</summary>
              <pre className="copyable">{text}</pre>
            </details>
          ))
        }
      </Loaded>
    </Dialog>
  );
}
