// State that outlives the window, such as what the researcher has half written.
import { useState } from 'react';

const PREFIX = 'kept ';

function readKept<Value>(name: string): { value: Value; projectId?: string } | null {
  return JSON.parse(localStorage.getItem(name) ?? 'null');
}

/** With a `projectId`, it goes when that project is forgotten. */
export function useKept<Value>(key: string, initial: Value, projectId?: string): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => readKept<Value>(PREFIX + key)?.value ?? initial);
  function keep(next: Value): void {
    setValue(next);
    localStorage.setItem(PREFIX + key, JSON.stringify({ value: next, projectId }));
  }
  return [value, keep];
}

export function forgetKept(projectId: string): void {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(PREFIX) && readKept(name)!.projectId === projectId) localStorage.removeItem(name);
  }
}
