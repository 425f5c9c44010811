import type { ReactNode } from 'react';
import { Button } from '../shared/design/controls.tsx';
import { Dialog } from '../shared/design/Dialog.tsx';
import { Loaded } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useChange } from '../shared/state/propose.ts';
import { useSnapshot } from '../shared/state/requests.ts';
import { CommonProblems, HostStates } from './HostStanding.tsx';
import { Standing } from './Standing.tsx';

const useText = messages({
  title: ['Diagnosis', '诊断'],
  checking: ['Checking Qiongli’s files and starting it…', '正在检查穷理的文件并尝试启动…'],
  repair: ['Repair…', '修复…'],
  details: ['What was checked', '检查了什么'],
  checked: (user: string, home: string) => [
    `Checked for the user ${user}, whose home is ${home}.`,
    `检查的是用户 ${user}，主目录为 ${home}。`,
  ],
});

/** Verifies one host or all of them: unlike the status, this also starts what the host would start. */
export function Diagnosis({ host: id, onClose }: { host?: string; onClose: () => void }): ReactNode {
  const t = useText();
  const propose = useChange();
  function repair(host: string): void {
    onClose();
    propose({ action: 'repair', host });
  }
  return (
    <Dialog title={t.title} onClose={onClose}>
      <Loaded view={useSnapshot('hosts.verify', { host: id })} doing={t.checking}>
        {({ hosts, checked }) => (
          <>
            <CommonProblems hosts={hosts} />
            {hosts.map((host) => (
              <section key={host.id} className="stack" aria-label={host.name}>
                <Standing verified={host} among={hosts} />
                {host.summary === 'needs-repair' && (
                  <div className="row">
                    <Button kind="primary" onClick={() => repair(host.id)}>
                      {t.repair}
                    </Button>
                  </div>
                )}
                <details open={hosts.length === 1}>
                  <summary>{t.details}</summary>
                  <HostStates host={host} />
                </details>
              </section>
            ))}
            <p className="muted small">{t.checked(checked.user, checked.home)}</p>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
