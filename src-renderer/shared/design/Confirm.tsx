import { useState, type ReactNode } from 'react';
import type { RequestName, Input } from '../../../src-main/app/contract.ts';
import { useAction } from '../state/requests.ts';
import { Button } from './controls.tsx';
import { Dialog } from './Dialog.tsx';
import { ProblemNotice, Working } from './status.tsx';

interface ConfirmProps<Name extends RequestName> {
  /** On the button that asks. */
  label: string;
  question: string;
  /** On the button that goes ahead. */
  answer: string;
  request: Name;
  input: Input<Name>;
  kind?: 'primary' | 'danger';
  incomplete?: boolean;
  /** Shown with a progress bar, for work that takes a while. */
  doing?: string;
  onDone?: () => void;
  children: ReactNode;
}

/** A button that says what will happen before it does it. */
export function Confirm<Name extends RequestName>(props: ConfirmProps<Name>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const action = useAction(props.request, props.onDone);
  function close(): void {
    setOpen(false);
    action.reset();
  }
  const confirm = (
    <Button
      kind={props.kind ?? 'danger'}
      disabled={props.incomplete || action.isPending}
      onClick={() => action.mutate(props.input, { onSuccess: close })}
    >
      {props.answer}
    </Button>
  );
  return (
    <>
      <Button onClick={() => setOpen(true)}>{props.label}</Button>
      {isOpen && (
        <Dialog title={props.question} confirm={confirm} busy={action.isPending} onClose={close}>
          {props.children}
          {action.isPending && props.doing && <Working>{props.doing}</Working>}
          <ProblemNotice problem={action.error} />
        </Dialog>
      )}
    </>
  );
}
