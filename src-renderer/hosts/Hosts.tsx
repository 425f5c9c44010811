import { useState, type ReactNode } from 'react';
import { Button } from '../shared/design/controls.tsx';
import { Item, Page, Section } from '../shared/design/layout.tsx';
import { Badge, Emblem, Loaded, Notice, ProblemNotice, Working } from '../shared/design/status.tsx';
import { count, messages } from '../shared/language/messages.ts';
import { useSectionNames } from '../shared/language/section-names.ts';
import { formatSize } from '../shared/language/size.ts';
import { useChange } from '../shared/state/propose.ts';
import { useAction, useView } from '../shared/state/requests.ts';
import { Diagnosis } from './Diagnosis.tsx';
import { CommonProblems, HostProblems, HostStates, useHostSummary, type HostStatus } from './HostStanding.tsx';
import { NextStep } from './NextStep.tsx';

const useText = messages({
  about: [
    'A host is the AI assistant that you talk to. Qiongli works inside it.',
    '宿主就是你与之对话的 AI 助手，穷理在其中工作。',
  ],
  unqualified: ['Not yet qualified', '尚未经实测'],
  update: ['Update available', '有可用更新'],
  verify: ['Verify', '验证'],
  remove: ['Remove…', '移除…'],
  details: ['Details', '详细信息'],
  remains: (size: string) => [
    `No host uses Qiongli now. ${size} of its copies and backups can be cleared.`,
    `现在没有宿主使用穷理，可以清除 ${size} 的程序副本和备份。`,
  ],
  clear: ['Clear…', '清除…'],
  keptEdits: (edits: number) => [
    `Qiongli keeps ${count(edits, 'backup')} of files that you edited or added in a host. History shows them.`,
    `穷理保留着 ${edits} 份备份，是你在宿主中修改过或添加的文件。可在“历史”中查看。`,
  ],
  deleteEdits: ['Delete my edits…', '删除我的修改…'],
  elsewhere: ['Other places', '其他环境'],
  remoteOnly: ['Remote only', '仅限远程'],
  remoteAbout: [
    'These run on other computers, where Qiongli cannot see or install anything. A repository can carry it there.',
    '它们运行在别的电脑上，穷理无法查看或安装。可以通过代码仓库把穷理带过去。',
  ],
  exportRepository: ['Export to a repository…', '导出到代码仓库…'],
  extension: ['Claude Desktop extension', 'Claude Desktop 扩展'],
  extensionAbout: [
    'One file to open in Claude Desktop, in place of installing above.',
    '一个可在 Claude Desktop 中打开的文件，可代替上面的安装。',
  ],
  exportExtension: ['Save the extension…', '保存扩展…'],
  saving: ['Saving…', '正在保存…'],
  saved: (file: string) => [`Saved as ${file}`, `已保存为 ${file}`],
});

function HostCard({ host, among }: { host: HostStatus; among: HostStatus[] }): ReactNode {
  const t = useText();
  const { look, sentence } = useHostSummary()(host);
  const [isVerifying, setVerifying] = useState(false);
  const propose = useChange();
  return (
    <section className="card stack" aria-label={host.name}>
      <div className="row">
        <Emblem {...look} />
        <div className="grow">
          <div className="row">
            <h2>{host.name}</h2>
            {host.updateAvailable && <Badge tone="busy">{t.update}</Badge>}
            {host.qualifiedWith === null && <Badge tone="plain">{t.unqualified}</Badge>}
          </div>
          <p className="muted small">{sentence}</p>
        </div>
        {host.canRemove && (
          <Button kind="quiet" onClick={() => propose({ action: 'remove', host: host.id })}>
            {t.remove}
          </Button>
        )}
        {host.installedVersion !== undefined && <Button onClick={() => setVerifying(true)}>{t.verify}</Button>}
        <NextStep host={host} />
      </div>
      <HostProblems host={host} among={among} />
      <details>
        <summary>{t.details}</summary>
        <HostStates host={host} />
      </details>
      {isVerifying && <Diagnosis host={host.id} onClose={() => setVerifying(false)} />}
    </section>
  );
}

function Elsewhere({ remote }: { remote: string[] }): ReactNode {
  const t = useText();
  const propose = useChange();
  const extension = useAction('hosts.exportExtension');
  return (
    <Section title={t.elsewhere}>
      <ul className="card list">
        <Item look={{ tone: 'plain', icon: 'cloud' }} title={remote.join(' · ')} about={t.remoteAbout}>
          <Badge tone="plain" icon="cloud">
            {t.remoteOnly}
          </Badge>
          <Button onClick={() => propose({ action: 'export-repository' })}>{t.exportRepository}</Button>
        </Item>
        <Item look={{ tone: 'plain', icon: 'file' }} title={t.extension} about={t.extensionAbout}>
          <Button disabled={extension.isPending} onClick={() => extension.mutate(undefined)}>
            {t.exportExtension}
          </Button>
        </Item>
      </ul>
      {extension.isPending && <Working>{t.saving}</Working>}
      {extension.data && <Notice tone="good" title={t.saved(extension.data)} />}
      <ProblemNotice problem={extension.error} />
    </Section>
  );
}

export function Hosts(): ReactNode {
  const t = useText();
  const propose = useChange();
  const extras = useView('hosts.extras', undefined).data;
  return (
    <Page title={useSectionNames().hosts} about={t.about}>
      <div className="stack">
        <Loaded view={useView('hosts.status', undefined)}>
          {({ hosts }) => (
            <>
              <CommonProblems hosts={hosts} />
              {hosts.map((host) => (
                <HostCard key={host.id} host={host} among={hosts} />
              ))}
            </>
          )}
        </Loaded>
        {!!extras?.remainingBytes && (
          <Notice tone="plain" title={t.remains(formatSize(extras.remainingBytes))}>
            <div className="row">
              <Button onClick={() => propose({ action: 'clear-remains' })}>{t.clear}</Button>
            </div>
          </Notice>
        )}
        {!!extras?.keptEdits && (
          <Notice tone="plain" title={t.keptEdits(extras.keptEdits)}>
            <div className="row">
              <Button onClick={() => propose({ action: 'delete-edits' })}>{t.deleteEdits}</Button>
            </div>
          </Notice>
        )}
      </div>
      {extras && <Elsewhere remote={extras.remote} />}
    </Page>
  );
}
