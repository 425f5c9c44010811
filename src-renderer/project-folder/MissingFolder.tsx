import type { ReactNode } from 'react';
import { Notice } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { FindFolder } from './FindFolder.tsx';
import { ForgetProject } from './ForgetProject.tsx';

const useText = messages({
  gone: (name: string) => [`The folder of “${name}” is no longer where it was`, `“${name}”的文件夹已不在原来的位置`],
  fix: [
    'If it is on a drive, reconnect the drive. If you moved or renamed it, show Qiongli where: its runs and drafts will follow.',
    '若它在外接磁盘上，请重新连接。若已移动或改名，请告诉穷理新的位置，运行记录和草稿会随之迁移。',
  ],
});

export function MissingFolder({ project }: { project: { id: string; name: string; present: boolean } }): ReactNode {
  const t = useText();
  if (project.present) return null;
  return (
    <Notice tone="attention" title={t.gone(project.name)}>
      <p>{t.fix}</p>
      <div className="row">
        <FindFolder project={project} />
        <ForgetProject project={project} />
      </div>
    </Notice>
  );
}
