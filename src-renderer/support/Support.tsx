import { useState, type ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Diagnosis } from '../hosts/index.ts';
import { Button } from '../shared/design/controls.tsx';
import { Facts, Item, Page, Section } from '../shared/design/layout.tsx';
import { Badge, Loaded } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useSectionNames } from '../shared/language/section-names.ts';
import { useAppState } from '../shared/state/app-state.ts';
import { useChange } from '../shared/state/propose.ts';
import { useView } from '../shared/state/requests.ts';
import { BundleDialog } from './BundleDialog.tsx';
import { SidecarNotice } from './SidecarNotice.tsx';

const useText = messages({
  about: ['For when Qiongli does not show up, or something seems wrong.', '穷理没有出现，或情况不对时，从这里入手。'],
  diagnosis: ['Find the cause', '查找原因'],
  diagnosisAbout: [
    'Checks every host and starts Qiongli as they would. It changes nothing.',
    '检查每个宿主，并像宿主那样启动穷理。不会更改任何内容。',
  ],
  diagnose: ['Run the diagnosis', '运行诊断'],
  bundle: ['Ask for help', '寻求帮助'],
  bundleAbout: [
    'Make a file for your support staff. You see all of it before it is saved.',
    '生成一个交给技术支持的文件。保存之前你可以看到全部内容。',
  ],
  makeBundle: ['Make a support bundle…', '生成支持包…'],
  leftovers: ['Left by earlier versions', '旧版本的遗留内容'],
  cleanUp: ['Clean up…', '清理…'],
  conflict: ['In the way', '有冲突'],
  byHand: (command: string) => [`To remove it, run: ${command}`, `如需移除，请运行：${command}`],
  backend: ['Old model connection', '旧的模型连接'],
  disabled: ['Disabled', '已停用'],
  referenced: [
    'Your host runs the model now. The old settings still name a key in your keychain.',
    '现在由宿主运行模型。旧设置仍引用着钥匙串中的一个密钥。',
  ],
  none: ['Your host runs the model now. The old settings name no key.', '现在由宿主运行模型。旧设置没有引用任何密钥。'],
  unknown: ['Your host runs the model now. The old settings cannot be read.', '现在由宿主运行模型。旧设置无法读取。'],
  removeKey: ['Remove the key…', '删除密钥…'],
  thisApp: ['This app', '关于本应用'],
  version: ['Version', '版本'],
  data: ['Data folder', '数据文件夹'],
  service: ['Service', '服务'],
  running: (pid: number | null) => [`Running as process ${pid}`, `运行中，进程号 ${pid}`],
});

function EarlierVersions({ leftovers, backend }: Reply<'support.earlier'>): ReactNode {
  const t = useText();
  const propose = useChange();
  if (leftovers.length === 0 && !backend) return null;
  const cleanUp = leftovers.some(({ byHand }) => !byHand) && (
    <Button onClick={() => propose({ action: 'clean-up' })}>{t.cleanUp}</Button>
  );
  return (
    <Section title={t.leftovers} actions={cleanUp}>
      <ul className="card list">
        {backend && (
          <Item title={t.backend} about={t[backend.credential]}>
            <Badge tone="plain" icon="pause">
              {t.disabled}
            </Badge>
            {backend.credential === 'referenced' && (
              <Button onClick={() => propose({ action: 'remove-credential' })}>{t.removeKey}</Button>
            )}
          </Item>
        )}
        {leftovers.map(({ generation, path, key, conflict, byHand }, at) => (
          <Item
            key={at}
            title={`Qiongli ${generation}`}
            about={[path, key?.join('.'), byHand && t.byHand(byHand)].filter(Boolean).join(' · ')}
          >
            {conflict && <Badge tone="attention">{t.conflict}</Badge>}
          </Item>
        ))}
      </ul>
    </Section>
  );
}

export function Support(): ReactNode {
  const t = useText();
  const { version, data, sidecar } = useAppState();
  const [dialog, setDialog] = useState<'diagnosis' | 'bundle'>();
  const close = (): void => setDialog(undefined);
  return (
    <Page title={useSectionNames().support} about={t.about}>
      <SidecarNotice />
      <ul className="card list">
        <Item look={{ tone: 'good', icon: 'eye' }} title={t.diagnosis} about={t.diagnosisAbout}>
          <Button kind="primary" onClick={() => setDialog('diagnosis')}>
            {t.diagnose}
          </Button>
        </Item>
        <Item look={{ tone: 'good', icon: 'buoy' }} title={t.bundle} about={t.bundleAbout}>
          <Button onClick={() => setDialog('bundle')}>{t.makeBundle}</Button>
        </Item>
      </ul>
      <Loaded view={useView('support.earlier', undefined)}>{(earlier) => <EarlierVersions {...earlier} />}</Loaded>
      <Section title={t.thisApp}>
        <Facts
          rows={[
            [t.version, version],
            [t.data, data],
            [t.service, sidecar.state === 'running' && t.running(sidecar.pid)],
          ]}
        />
      </Section>
      {dialog === 'diagnosis' && <Diagnosis onClose={close} />}
      {dialog === 'bundle' && <BundleDialog onClose={close} />}
    </Page>
  );
}
