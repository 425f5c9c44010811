import type { ReactNode } from 'react';
import { Button } from '../shared/design/controls.tsx';
import { Notice, ProblemNotice } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useAgo } from '../shared/language/time.tsx';
import { useAppState } from '../shared/state/app-state.ts';
import { useAction } from '../shared/state/requests.ts';

const useText = messages({
  restart: ['Start it now', '立即启动'],
  restarted: (when: string) => [
    `The Qiongli service stopped ${when}, and the app started it again.`,
    `穷理服务曾停止（${when}），应用已将它重启。`,
  ],
  carryOn: [
    'Nothing was lost, so you can carry on. If it keeps happening, run the diagnosis under Support.',
    '没有任何内容丢失，可以继续使用。若反复出现，请在“支持”中运行诊断。',
  ],
  dismiss: ['Got it', '知道了'],
});

/** Nothing, while the app's sidecar runs undisturbed. */
export function SidecarNotice(): ReactNode {
  const t = useText();
  const ago = useAgo();
  const { sidecar } = useAppState();
  const acknowledge = useAction('app.acknowledgeStop');
  const button = (label: string): ReactNode => <Button onClick={() => acknowledge.mutate(undefined)}>{label}</Button>;
  if (sidecar.state === 'stopped') return <ProblemNotice problem={sidecar.problem}>{button(t.restart)}</ProblemNotice>;
  if (sidecar.state === 'starting' || !sidecar.interruptedAt) return null;
  return (
    <Notice tone="plain" title={t.restarted(ago(sidecar.interruptedAt))}>
      <p>{t.carryOn}</p>
      <div className="row">{button(t.dismiss)}</div>
    </Notice>
  );
}
