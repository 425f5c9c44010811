// From evidence to the seven states and one summary. Pure.
import type { Language, QiongliError } from '../../src-core/errors.ts';
import type { Finding, StateName } from '../hosts/host.ts';
import type { Evidence } from './examine.ts';

export interface State {
  value: 'yes' | 'no' | 'unknown' | 'not-applicable';
  /** What was observed, as a sentence. */
  basis: string;
  next?: string;
  /** For `active`: when the host last started this install. */
  at?: string;
}

export type Summary =
  | 'not-detected'
  | 'not-installed'
  /** Repair mends at least one problem. */
  | 'needs-repair'
  /** Only the user or an administrator can clear a problem. */
  | 'blocked'
  | 'one-step-left'
  | 'switched-off'
  /** Installed and sound, but the host has not started this install yet. */
  | 'ready'
  | 'active';

type Wording = Record<Language, [basis: string, next?: string]>;
type Verdict = [State['value'], Wording];

function detected({ host, place: { folder }, isDetected }: Evidence): Verdict {
  if (isDetected) return ['yes', { en: [`${folder} exists.`], zh: [`${folder} 存在。`] }];
  return [
    'no',
    {
      en: [`${folder} does not exist.`, `Start ${host.name} once, or choose its folder.`],
      zh: [`${folder} 不存在。`, `请先启动一次 ${host.name}，或选择它的文件夹。`],
    },
  ];
}

function trusted({ host: { name }, project, trusted: projects }: Evidence): Verdict {
  if (!projects)
    return ['not-applicable', { en: [`${name} has no trusted folders.`], zh: [`${name} 没有信任文件夹的机制。`] }];
  if (!project) return ['unknown', { en: ['Trust is given to each project.'], zh: ['信任是按项目分别授予的。'] }];
  if (projects.includes(project))
    return ['yes', { en: [`${name} trusts ${project}.`], zh: [`${name} 信任 ${project}。`] }];
  return [
    'no',
    {
      en: [`${name} has no record of trusting ${project}.`, `If ${name} asks whether to trust your project, say yes.`],
      zh: [`${name} 没有信任 ${project} 的记录。`, `${name} 询问是否信任你的项目时，请选择信任。`],
    },
  ];
}

function mcpReady({ host: { id }, hasAnswered }: Evidence): Verdict {
  if (hasAnswered) return ['yes', { en: ['Qiongli started and listed its tools.'], zh: ['穷理已启动并列出了工具。'] }];
  return [
    'unknown',
    {
      en: ['Qiongli was not started for this check.', `Press Verify in the app, or run "qiongli verify ${id}".`],
      zh: ['本次检查没有启动穷理。', `请在应用中点击“验证”，或运行 "qiongli verify ${id}"。`],
    },
  ];
}

function active({ host: { name } }: Evidence): Verdict {
  return [
    'no',
    {
      en: [`There is no record that ${name} has started this install.`, `Start a new conversation in ${name}.`],
      zh: [`没有 ${name} 启动过本次安装的记录。`, `请在 ${name} 中开始新的对话。`],
    },
  ];
}

/** What each state is when Qiongli is installed and nothing speaks against it. */
const unopposed: Record<Exclude<StateName, 'detected'>, (evidence: Evidence) => Verdict> = {
  installed: () => ['yes', { en: ["Qiongli's files are as it wrote them."], zh: ['穷理的文件与写入时一致。'] }],
  registered: ({ host: { name } }) => [
    'yes',
    { en: [`Qiongli is where ${name} looks for it.`], zh: [`穷理位于 ${name} 查找的位置。`] },
  ],
  enabled: () => [
    'yes',
    { en: ['Qiongli found no setting that switches it off.'], zh: ['穷理没有发现停用它的设置。'] },
  ],
  trusted,
  mcpReady,
  active,
};

function notInstalled({ host: { id } }: Evidence, name: StateName): Verdict {
  return [
    name === 'enabled' || name === 'trusted' ? 'not-applicable' : 'no',
    {
      en: ['Qiongli is not installed.', `Press Install in the app, or run "qiongli install ${id}".`],
      zh: ['穷理尚未安装。', `请在应用中点击“安装”，或运行 "qiongli install ${id}"。`],
    },
  ];
}

function because(value: State['value'], cause: QiongliError): Verdict {
  const { message, fix } = cause.in('zh');
  return [value, { en: [cause.message, cause.fix], zh: [message, fix] }];
}

function relevant({ findings, project }: Evidence): Finding[] {
  return findings.filter(
    (finding) => (!finding.project || finding.project === project) && !finding.except?.some((one) => one === project),
  );
}

function verdictOn(evidence: Evidence, name: StateName): Verdict {
  const { host, install, lastActive } = evidence;
  if (name === 'detected') return detected(evidence);
  // A record of the past, which later damage does not make untrue.
  if (name === 'active' && lastActive) {
    return ['yes', { en: [`${host.name} has started this install.`], zh: [`${host.name} 已启动过本次安装。`] }];
  }
  const denial = relevant(evidence).find(({ denies }) => denies?.includes(name));
  const doubt = relevant(evidence).find(({ clouds }) => clouds?.includes(name));
  if (denial) return because('no', denial.cause);
  if (doubt) return because('unknown', doubt.cause);
  return install ? unopposed[name](evidence) : notInstalled(evidence, name);
}

export function statesOf(evidence: Evidence, language: Language): Record<StateName, State> {
  function state(name: StateName): State {
    const [value, wording] = verdictOn(evidence, name);
    const [basis, next] = wording[language];
    return { value, basis, next, at: name === 'active' ? evidence.lastActive : undefined };
  }
  return {
    detected: state('detected'),
    installed: state('installed'),
    registered: state('registered'),
    enabled: state('enabled'),
    trusted: state('trusted'),
    mcpReady: state('mcpReady'),
    active: state('active'),
  };
}

export function summaryOf(evidence: Evidence): Summary {
  const has = (kind: Finding['kind']): boolean => relevant(evidence).some((finding) => finding.kind === kind);
  if (has('damage')) return 'needs-repair';
  if (has('obstacle')) return 'blocked';
  if (!evidence.install) return evidence.isDetected ? 'not-installed' : 'not-detected';
  if (has('choice')) return 'switched-off';
  if (has('step')) return 'one-step-left';
  return evidence.lastActive ? 'active' : 'ready';
}
