import type { ReactNode } from 'react';
import { Button } from '../shared/design/controls.tsx';
import { Dialog } from '../shared/design/Dialog.tsx';
import { Notice, ProblemNotice } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { useAction } from '../shared/state/requests.ts';

const useText = messages({
  find: ['Find the folder…', '查找文件夹…'],
  question: (name: string) => [`Is this the folder of “${name}”?`, `这是“${name}”的文件夹吗？`],
  unlike: ['It does not look like that project', '它看起来不像该项目'],
  unlikeAbout: [
    'It has none of the project’s files as Qiongli last saw them. If it is another paper’s folder, drafts that you approve would be written into that paper.',
    '其中没有任何文件与穷理上次见到的该项目文件一致。若它属于另一篇论文，你批准的草稿将被写入那篇论文。',
  ],
  double: (runs: number) => [
    `This folder is already a project, with ${count(runs, 'run')}. The two become one, which keeps the runs, drafts and history of both. They cannot be parted again.`,
    `该文件夹已经是一个项目，有 ${runs} 次运行。两者将合并为一个项目，双方的运行记录、草稿和历史都会保留。合并后无法再分开。`,
  ],
  join: ['Join the two', '合并两个项目'],
  joinAnyway: ['Join them anyway', '仍然合并'],
  useAnyway: ['Use it anyway', '仍然使用'],
});

/** Asks where a project's folder went, and asks again if the answer is doubtful or joins two projects. */
export function FindFolder({ project }: { project: { id: string; name: string } }): ReactNode {
  const t = useText();
  const projectId = project.id;
  const relocate = useAction('project.relocate');
  const confirm = useAction('project.confirmMove', () => relocate.reset());
  const outlook = relocate.data;
  function close(): void {
    relocate.reset();
    confirm.reset();
  }
  const answer = outlook && (
    <Button kind={outlook.isUnlike ? 'danger' : 'primary'} onClick={() => confirm.mutate({ projectId })}>
      {outlook.double ? (outlook.isUnlike ? t.joinAnyway : t.join) : t.useAnyway}
    </Button>
  );
  return (
    <>
      <Button onClick={() => relocate.mutate({ projectId })}>{t.find}</Button>
      <ProblemNotice problem={relocate.error} />
      {outlook && (
        <Dialog title={t.question(project.name)} confirm={answer} busy={confirm.isPending} onClose={close}>
          <p className="written muted">{outlook.root}</p>
          {outlook.isUnlike && (
            <Notice tone="attention" title={t.unlike}>
              <p>{t.unlikeAbout}</p>
            </Notice>
          )}
          {outlook.double && <p>{t.double(outlook.double.runs)}</p>}
          <ProblemNotice problem={confirm.error} />
        </Dialog>
      )}
    </>
  );
}
