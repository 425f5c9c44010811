import type { Machine } from '../../src-core/machine.ts';
import { isDetached, openStore, type Store } from '../../src-core/store/store.ts';

const LOOK_EVERY_MS = 300;

/** The app's connection to the store. It outlives a database that is damaged, set aside or deleted. */
export class LiveStore {
  readonly #machine: Machine;
  #open: Store | undefined;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  get(): Store {
    if (this.#open && isDetached(this.#open)) this.close();
    return (this.#open ??= openStore(this.#machine));
  }

  /** Undefined if the store is unusable. The screens report an unusable store themselves. */
  attempt<Result>(read: (store: Store) => Result): Result | undefined {
    try {
      return read(this.get());
    } catch {
      return undefined;
    }
  }

  close(): void {
    this.#open?.db.close();
    this.#open = undefined;
  }

  /**
   * Calls back when any process has committed. It asks SQLite, which takes microseconds, because file events
   * come before a commit is visible, and on macOS and Windows not until the writer closes the file.
   */
  watch(changed: () => void): () => void {
    let seen = this.#version();
    const timer = setInterval(() => {
      const version = this.#version();
      if (version !== seen) changed();
      seen = version;
    }, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }

  #version(): string {
    const version = this.attempt(({ db }) => db.version());
    return `${this.#open?.inode} ${version}`;
  }
}
