import { useId, type ReactNode } from 'react';
import { messages } from '../language/messages.ts';
import { useAction } from '../state/requests.ts';
import { Icon, type IconName } from './Icon.tsx';

const useText = messages({
  say: ['Say this in your host', '在宿主中发送这句话'],
  copy: ['Copy', '复制'],
  copied: ['Copied', '已复制'],
});

interface ButtonProps {
  kind?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: IconName;
  disabled?: boolean;
  onClick: () => void;
  children: ReactNode;
}

/** A disabled button stays focusable, or pressing it from the keyboard would lose the reader's place. */
export function Button({ kind = 'plain', icon, disabled, onClick, children }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${kind}`} aria-disabled={disabled} onClick={() => disabled || onClick()}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}): ReactNode {
  const name = useId();
  return (
    <fieldset className="choice" aria-label={props.label}>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {props.options[value]}
        </label>
      ))}
    </fieldset>
  );
}

export function Check(props: {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={props.checked} onChange={(event) => props.onChange(event.target.checked)} />
      <strong>{props.label}</strong>
      <span className="muted small written">{props.hint}</span>
    </label>
  );
}

/** Something to say in the host. */
export function Copyable({ text }: { text: string }): ReactNode {
  const t = useText();
  const copy = useAction('app.copy');
  const copied = copy.isSuccess && copy.variables.text === text;
  return (
    <div className="copyable row">
      <div className="grow">
        <span className="muted small">{t.say}</span>
        <p>{text}</p>
      </div>
      <Button icon={copied ? 'done' : 'copy'} onClick={() => copy.mutate({ text })}>
        {copied ? t.copied : t.copy}
      </Button>
    </div>
  );
}
