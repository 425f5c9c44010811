import { parse } from 'csv-parse/browser/esm/sync';
import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

function Wide({ children }: { children?: ReactNode }): ReactNode {
  return (
    <div className="wide">
      <table>{children}</table>
    </div>
  );
}

/** Raw HTML stays text, and so do links and images: what a model wrote can neither load nor open anything. */
const INERT: Components = {
  a: ({ children, href }) => (
    <span>
      {children}
      {href && !href.startsWith('#') && href !== children && <span className="muted"> ({href})</span>}
    </span>
  ),
  img: ({ alt, src }) => <span className="muted">{`[${alt}] (${src})`}</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  table: Wide,
  h1: 'h4',
  h2: 'h5',
  h3: 'h6',
  h4: 'h6',
  h5: 'h6',
};

export const Prose = memo(({ text }: { text: string }) => (
  <Markdown remarkPlugins={[remarkGfm]} components={INERT} urlTransform={(url) => url}>
    {text}
  </Markdown>
));

export const Table = memo(({ text }: { text: string }) => {
  const [header, ...rows] = parse(text, { bom: true, relax_quotes: true, relax_column_count: true });
  const line = (Cell: 'th' | 'td', cells: string[] = [], key = 0): ReactNode => (
    <tr key={key}>
      {cells.map((cell, at) => (
        <Cell key={at}>{cell}</Cell>
      ))}
    </tr>
  );
  return (
    <Wide>
      <thead>{line('th', header)}</thead>
      <tbody>{rows.map((cells, at) => line('td', cells, at))}</tbody>
    </Wide>
  );
});
