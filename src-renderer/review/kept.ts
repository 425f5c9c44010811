import { useState } from 'react';

const kept = new Map<string, unknown>();

/** State that outlives a look at another screen, such as what the researcher has half written. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(kept.has(key) ? (kept.get(key) as Value) : initial);
  function keep(next: Value): void {
    kept.set(key, next);
    setValue(next);
  }
  return [value, keep];
}
