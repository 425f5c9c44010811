import { useEffect, useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { messages } from '../language/messages.ts';
import { Button } from './controls.tsx';

const useText = messages({ cancel: ['Cancel', '取消'], close: ['Close', '关闭'] });

interface DialogProps {
  title: string;
  /** The button that goes ahead. Without one, there is only something to read. */
  confirm?: ReactNode;
  /** Work is under way, and its outcome must be seen. */
  busy?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open while it is rendered. The focus starts on the title or in a box to write in, so that Enter confirms nothing unread. */
export function Dialog({ title, confirm, busy, onClose, children }: DialogProps): ReactNode {
  const t = useText();
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing gives the focus back to whatever opened it.
    return () => element.close();
  }, []);
  useEffect(() => (dialog.current!.querySelector('textarea') ?? heading.current!).focus(), [title]);
  // React passes the closing of an inner dialog up to this one.
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      closedby={busy ? 'none' : 'closerequest'}
      onClose={({ target }) => target === dialog.current && onClose()}
    >
      <div className="stack">
        <h2 id={id} ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {children}
      </div>
      <footer className="row">
        <Button disabled={busy} onClick={onClose}>
          {confirm ? t.cancel : t.close}
        </Button>
        {confirm}
      </footer>
    </dialog>
  );
}
