import type { UseQueryResult } from '@tanstack/react-query';
import { Fragment, useEffect, useId, useRef, type ReactNode } from 'react';
import type { Problem } from '../../../src-main/app/contract.ts';
import { Icon, type IconName } from './Icon.tsx';
import { Emblem, Loaded, type Look } from './status.tsx';

interface Titled {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A screen. Its heading takes the focus, so the keyboard and screen readers start there. */
export function Page({ title, about, actions, back, children }: Titled & { back?: [string, string] }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="page">
      <header className="row">
        <div className="grow">
          {back && (
            <a className="back" href={back[0]}>
              <Icon name="left" />
              {back[1]}
            </a>
          )}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, about, actions, children }: Titled): ReactNode {
  const id = useId();
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="row">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {about && <p className="muted small">{about}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** A line of a `card list`. With `href`, the whole line is a link. A nested line is part of the one above. */
export function Item(props: Omit<Titled, 'actions'> & { look?: Look; href?: string; isNested?: boolean }): ReactNode {
  const { look, title, about, href, isNested, children } = props;
  const Line = href ? 'a' : 'div';
  return (
    <li className={isNested ? 'nested' : undefined}>
      <Line className="item" href={href}>
        {look && <Emblem {...look} />}
        <div className="grow">
          <strong>{title}</strong>
          <div className="muted small">{about}</div>
        </div>
        {children}
        {href && <Icon name="right" />}
      </Line>
    </li>
  );
}

export function Empty({ icon, title, about, actions }: Titled & { icon: IconName }): ReactNode {
  return (
    <div className="empty">
      <Emblem tone="plain" icon={icon} />
      <strong>{title}</strong>
      <p className="muted">{about}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** A row without a value is left out. */
export function Facts({ rows }: { rows: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {rows
        .filter(([, value]) => !!value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

/** A screen about one thing, which may not exist. `title` heads the explanation then. */
export function PageOf<Data>(props: {
  view: UseQueryResult<Data, Problem>;
  title: string;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { view, title, children } = props;
  if (view.isSuccess) return children(view.data);
  return (
    <Page title={view.isError ? title : '…'}>
      <Loaded view={view}>{children}</Loaded>
    </Page>
  );
}
