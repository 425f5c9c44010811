import { Component, type ReactNode } from 'react';
import { messages } from '../language/messages.ts';
import { Notice } from './status.tsx';

const useText = messages({
  failed: ['This could not be shown', '无法显示此内容'],
  fix: ['Nothing is lost, and the rest of the app still works.', '没有任何内容丢失，应用的其他部分仍可使用。'],
});

function Failure({ cause }: { cause: string }): ReactNode {
  const t = useText();
  return (
    <Notice tone="bad" title={t.failed}>
      <p>
        {t.fix} <code className="muted">{cause}</code>
      </p>
    </Notice>
  );
}

/** React empties the whole window when any part fails to draw. This keeps the failure to its children. */
export class Guarded extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: String(error) };
  }

  override render(): ReactNode {
    return this.state.cause ? <Failure cause={this.state.cause} /> : this.props.children;
  }
}
