import type { ReactNode } from 'react';
import type { Reply } from '../../src-main/app/contract.ts';
import { Facts } from '../shared/design/layout.tsx';
import { Badge, ProblemNotices, type Look, type Tone } from '../shared/design/status.tsx';
import { messages } from '../shared/language/messages.ts';
import { useAgo } from '../shared/language/time.tsx';

export type HostStatus = Reply<'hosts.status'>['hosts'][number];

const useText = messages({
  'not-detected': (host: string) => [`${host} was not found on this computer.`, `这台电脑上没有找到 ${host}。`],
  'not-installed': (host: string) => [`Qiongli is not installed in ${host} yet.`, `${host} 中尚未安装穷理。`],
  'needs-repair': (host: string) => [`Qiongli needs a repair in ${host}.`, `${host} 中的穷理需要修复。`],
  blocked: (host: string) => [`Something in ${host} is in Qiongli’s way.`, `${host} 中有问题妨碍穷理运行。`],
  'one-step-left': (host: string) => [
    `One step left: ${host} must load Qiongli.`,
    `还差一步：需要让 ${host} 载入穷理。`,
  ],
  'switched-off': (host: string) => [`Qiongli is switched off in ${host}.`, `穷理在 ${host} 中已被停用。`],
  ready: (host: string) => [
    `Installed. Start a new conversation in ${host} to use it.`,
    `已安装。在 ${host} 中开始新的对话即可使用。`,
  ],
  unseen: (host: string) => [
    `Installed, but Qiongli has seen no sign of ${host} yet.`,
    `已安装，但穷理还没有发现 ${host}。`,
  ],
  active: (host: string, when: string) => [
    `${host} last started Qiongli ${when}.`,
    `${host} 最近一次启动穷理：${when}。`,
  ],
});

const useStateWords = messages({
  detected: ['Host found', '找到宿主'],
  installed: ['Installed', '已安装'],
  registered: ['Registered', '已注册'],
  enabled: ['Switched on', '已启用'],
  trusted: ['Project trusted', '项目受信任'],
  mcpReady: ['Starts', '能够启动'],
  active: ['Used by the host', '宿主已使用'],
  yes: ['Yes', '是'],
  no: ['No', '否'],
  unknown: ['Unknown', '未知'],
  'not-applicable': ['Does not apply', '不适用'],
  folder: ['Folder', '文件夹'],
  version: ['Version installed', '已安装版本'],
  tested: ['Tested with', '已测试的宿主版本'],
});

const LOOKS: Record<HostStatus['summary'], Look> = {
  'not-detected': { tone: 'plain', icon: 'ring' },
  'not-installed': { tone: 'plain', icon: 'plug' },
  'needs-repair': { tone: 'bad' },
  blocked: { tone: 'bad' },
  'one-step-left': { tone: 'attention', icon: 'clock' },
  'switched-off': { tone: 'plain', icon: 'pause' },
  ready: { tone: 'good' },
  active: { tone: 'good' },
};

const VALUE_LOOKS = {
  yes: { tone: 'good' },
  no: { tone: 'attention', icon: 'stop' },
  unknown: { tone: 'plain' },
  'not-applicable': { tone: 'plain', icon: 'ring' },
} as const;

/** A host's status in one sentence. */
export function useHostSummary(): (host: HostStatus) => { look: Look; sentence: string } {
  const t = useText();
  const ago = useAgo();
  return ({ name, summary, states }) => {
    if (summary === 'active') return { look: LOOKS.active, sentence: t.active(name, ago(states.active.at!)) };
    if (states.detected.value === 'unknown' && (summary === 'ready' || summary === 'one-step-left')) {
      return { look: { tone: 'attention' }, sentence: t.unseen(name) };
    }
    return { look: LOOKS[summary], sentence: t[summary](name) };
  };
}

type HostProblem = HostStatus['problems'][number];

const TONES: Record<HostProblem['kind'], Tone> = {
  damage: 'bad',
  obstacle: 'bad',
  step: 'attention',
  choice: 'plain',
  note: 'plain',
};

function listProblems(host: HostStatus): HostProblem[] {
  return [...host.problems, ...host.notices];
}

/** The problems that several hosts have, such as a damaged database, each once. */
function findCommonProblems(hosts: HostStatus[]): HostProblem[] {
  const byMessage = Map.groupBy(hosts.flatMap(listProblems), ({ message }) => message);
  return [...byMessage.values()].filter((same) => same.length > 1).map(([first]) => first!);
}

export function CommonProblems({ hosts }: { hosts: HostStatus[] }): ReactNode {
  return <ProblemNotices problems={findCommonProblems(hosts)} toneOf={({ kind }) => TONES[kind]} />;
}

/** Leaves out what `CommonProblems` shows for the hosts in `among`. */
export function HostProblems({ host, among = [] }: { host: HostStatus; among?: HostStatus[] }): ReactNode {
  const common = findCommonProblems(among).map(({ message }) => message);
  const own = listProblems(host).filter(({ message }) => !common.includes(message));
  return <ProblemNotices problems={own} toneOf={({ kind }) => TONES[kind]} />;
}

/** The seven states, each with what was observed. */
export function HostStates({ host }: { host: HostStatus }): ReactNode {
  const words = useStateWords();
  const states = (Object.keys(host.states) as (keyof HostStatus['states'])[]).map((name): [string, ReactNode] => {
    const { value, basis, next } = host.states[name];
    return [
      words[name],
      <div key={name} className="row">
        <Badge {...VALUE_LOOKS[value]}>{words[value]}</Badge>
        <span className="grow">
          {basis} <span className="muted">{next}</span>
        </span>
      </div>,
    ];
  });
  return (
    <Facts
      rows={[
        ...states,
        [words.folder, host.folder],
        [words.version, host.installedVersion],
        [words.tested, host.qualifiedWith],
      ]}
    />
  );
}
