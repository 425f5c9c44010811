// Ways to show how something stands. Each has an icon and words, so colour never carries it alone.
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Problem } from '../../../src-main/app/contract.ts';
import { messages } from '../language/messages.ts';
import { Icon, type IconName } from './Icon.tsx';

const useText = messages({
  loading: ['Loading…', '正在加载…'],
  more: (others: number) => [`And ${others} more like it`, `另有 ${others} 个同类问题`],
});

export type Tone = 'good' | 'attention' | 'bad' | 'busy' | 'plain';
export interface Look {
  tone: Tone;
  icon?: IconName;
}
type Toned = Look & { children?: ReactNode };

const ICONS: Record<Tone, IconName> = { good: 'done', attention: 'alert', bad: 'alert', busy: 'clock', plain: 'info' };

export function Badge({ tone, icon = ICONS[tone], children }: Toned): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      <Icon name={icon} />
      {children}
    </span>
  );
}

export function Emblem({ tone, icon = ICONS[tone] }: Look): ReactNode {
  return (
    <span className="emblem" data-tone={tone}>
      <Icon name={icon} />
    </span>
  );
}

export function Notice({ tone, icon = ICONS[tone], title, children }: Toned & { title: string }): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={icon} />
      <div>
        <strong>{title}</strong>
        {children}
      </div>
    </div>
  );
}

/** What happened, what to do, and the code that support staff look up. */
export function ProblemNotice(props: { problem?: Problem | null; tone?: Tone; children?: ReactNode }): ReactNode {
  const { problem, tone = 'bad', children } = props;
  if (!problem) return null;
  return (
    <Notice tone={tone} title={problem.message}>
      <p>
        {problem.fix} <code className="muted">{problem.code}</code>
      </p>
      {children && <div className="row">{children}</div>}
    </Notice>
  );
}

/** Problems with the same code and fix share one notice. */
export function ProblemNotices<Of extends Problem>(props: {
  problems: Of[];
  toneOf: (problem: Of) => Tone;
}): ReactNode {
  const t = useText();
  return [...Map.groupBy(props.problems, ({ code, fix }) => code + fix)].map(([key, [first, ...others]]) => (
    <ProblemNotice key={key} problem={first} tone={props.toneOf(first!)}>
      {others.length > 0 && (
        <details>
          <summary>{t.more(others.length)}</summary>
          <ul className="bullets">
            {others.map(({ message }) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        </details>
      )}
    </ProblemNotice>
  ));
}

export function Working({ children }: { children: string }): ReactNode {
  return (
    <label className="loading muted">
      <output>{children}</output>
      <progress />
    </label>
  );
}

/** The loading and failed states of anything that comes from the main process. */
export function Loaded<Data>(props: {
  view: UseQueryResult<Data, Problem>;
  /** For work that takes a while. */
  doing?: string;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const t = useText();
  const { view, doing = t.loading, children } = props;
  if (view.error) return <ProblemNotice problem={view.error} />;
  return view.isPending ? <Working>{doing}</Working> : children(view.data);
}
