// Wraps node:fs and SQLite from outside, so that the shipped program needs no hook.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

type Call = (this: unknown, ...args: unknown[]) => unknown;

export interface Step {
  name: string;
  /** Does the part of the step that can be left half-done: the first half of a file. */
  begin: () => void;
}

const FILE_WRITES = 'appendFile chmod chown fsync link mkdir rename rm rmdir symlink truncate unlink writeFile'.split(
  ' ',
);

/** Calls `around` for every write, which it must `run` unless it throws. Returns the way to stop. */
export function watchWrites(around: (step: Step, run: () => unknown) => unknown): () => void {
  const sqlite = process.getBuiltinModule('node:sqlite');
  const restorers: (() => void)[] = [];
  let isInside = false;

  function wrap(owner: object, name: string, isWrite: (args: unknown[]) => boolean = () => true): void {
    const real = Reflect.get(owner, name) as Call;
    const wrapped: Call = function (...args) {
      if (isInside || !isWrite(args)) return real.apply(this, args);
      const [target, content, ...rest] = args;
      const begin = (): void => {
        if (name !== 'writeFileSync') return;
        const bytes = Buffer.from(content as string);
        real.call(this, target, bytes.subarray(0, bytes.length >> 1), ...rest);
      };
      isInside = true;
      try {
        return around({ name: `${name} ${String(target)}`, begin }, () => real.apply(this, args));
      } finally {
        isInside = false;
      }
    };
    Reflect.set(owner, name, wrapped);
    restorers.push(() => Reflect.set(owner, name, real));
  }

  for (const name of FILE_WRITES) wrap(fs, `${name}Sync`);
  wrap(fs, 'openSync', ([, flags = 'r']) => flags !== 'r');
  wrap(sqlite.DatabaseSync.prototype, 'exec', ([sql]) => /^\s*(COMMIT|CREATE|ALTER)/.test(String(sql)));
  wrap(sqlite.StatementSync.prototype, 'run');
  syncBuiltinESMExports();
  return () => {
    for (const restore of restorers) restore();
    syncBuiltinESMExports();
  };
}
