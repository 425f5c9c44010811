import type { ReactNode } from 'react';
import { useChange } from '../changes/ChangeDialog.tsx';
import { Confirm } from '../design/Confirm.tsx';
import { Button } from '../design/controls.tsx';
import { ProblemNotice } from '../design/status.tsx';
import { messages } from '../language/messages.ts';
import { useAction } from '../requests.ts';
import type { Host } from './HostStanding.tsx';

const useText = messages({
  install: ['Install…', '安装…'],
  repair: ['Repair…', '修复…'],
  update: ['Update…', '更新…'],
  finish: (host: string) => [`Finish in ${host}`, `在 ${host} 中完成`],
  finishEffect: (host: string) => [
    `Qiongli runs this one command, which has ${host} load the plugin:`,
    `穷理将运行下面这一条命令，让 ${host} 载入插件：`,
  ],
  run: ['Run it', '运行'],
});

/** The one thing to do next for a host, if there is one. */
export function NextStep({ host }: { host: Host }): ReactNode {
  const t = useText();
  const propose = useChange();
  const openFinish = useAction('host.openFinish');
  const { id, name, summary, finish } = host;
  const change = (action: 'install' | 'repair', label: string): ReactNode => (
    <Button kind={summary === 'not-detected' ? undefined : 'primary'} onClick={() => propose({ action, host: id })}>
      {label}
    </Button>
  );
  if (summary === 'needs-repair') return change('repair', t.repair);
  if (host.installedVersion === undefined) return change('install', t.install);
  if (host.updateAvailable) return change('install', t.update);
  if (!finish) return null;
  if (finish.canRun) {
    return (
      <Confirm
        label={`${t.finish(name)}…`}
        question={t.finish(name)}
        answer={t.run}
        kind="primary"
        channel="host.finish"
        input={{ host: id }}
      >
        <p>{t.finishEffect(name)}</p>
        <code>{finish.command}</code>
      </Confirm>
    );
  }
  return (
    <>
      <Button kind="primary" onClick={() => openFinish.mutate({ host: id })}>
        {t.finish(name)}
      </Button>
      <ProblemNotice problem={openFinish.error} />
    </>
  );
}
