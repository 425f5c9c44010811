import type { ReactNode } from 'react';
import { Confirm } from '../shared/design/Confirm.tsx';
import { Button } from '../shared/design/controls.tsx';
import { ProblemNotice } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useAction } from '../shared/state/requests.ts';
import type { HostStatus } from './HostStanding.tsx';

export const useFinishWords = messages({
  waiting: (host: string) => [
    `Waiting for ${host} to load Qiongli. This can take up to a minute…`,
    `正在等待 ${host} 载入穷理，最多需要一分钟…`,
  ],
  rewrites: (host: string, file: string) => [
    `${host} then rewrites ${file} in its own layout. Your settings keep their values, but line ends and permissions may change.`,
    `随后 ${host} 会按自己的格式重写 ${file}。你的各项设置不变，但换行符和文件权限可能改变。`,
  ],
});

const useText = messages({
  finish: (host: string) => [`Finish in ${host}`, `在 ${host} 中完成`],
  finishEffect: (host: string) => [
    `Qiongli runs this one command, which has ${host} load the plugin:`,
    `穷理将运行下面这一条命令，让 ${host} 载入插件：`,
  ],
  run: ['Run it', '运行'],
  opened: (host: string, menu: string) => [
    `Install the plugin in the window that ${host} opens. If none does, type ${menu} in ${host} and install Qiongli there.`,
    `请在 ${host} 打开的窗口中安装插件。若没有窗口打开，请在 ${host} 中输入 ${menu} 并安装 Qiongli。`,
  ],
});

/** The step that the host itself must take, if one is left. */
export function Finish({ host: { id, name, finish, finishMenu, finishRewrites } }: { host: HostStatus }): ReactNode {
  const t = useText();
  const words = useFinishWords();
  const openFinish = useAction('host.openFinish');
  if (!finish) return null;
  if (finish.canRun) {
    return (
      <Confirm
        label={`${t.finish(name)}…`}
        question={t.finish(name)}
        answer={t.run}
        kind="primary"
        doing={words.waiting(name)}
        request="host.finish"
        input={{ host: id }}
      >
        <p>{t.finishEffect(name)}</p>
        <code>{finish.command}</code>
        <p className="muted small">{words.rewrites(name, finishRewrites!)}</p>
      </Confirm>
    );
  }
  return (
    <>
      <Button kind="primary" onClick={() => openFinish.mutate({ host: id })}>
        {t.finish(name)}
      </Button>
      <ProblemNotice problem={openFinish.error} />
      {(openFinish.isSuccess || openFinish.isError) && (
        <output className="own-line muted small">{t.opened(name, finishMenu!)}</output>
      )}
    </>
  );
}
