// Claude Code's desktop app starts each session in a git worktree, which lacks the project's uncommitted sources.
import fs from 'node:fs';
import path from 'node:path';
import type { Store } from '../../src-core/store/store.ts';
import { findListedProjectAt, resolveRealPath, type Project } from './projects.ts';

/** Follows one of git's one-line files, whose path may be relative to the file's own folder. */
function followPointer(file: string): string {
  const target = fs
    .readFileSync(file, 'utf8')
    .replace(/^gitdir: /, '')
    .trimEnd();
  return resolveRealPath(path.resolve(path.dirname(file), target));
}

function findMainCheckout(worktree: string): string | undefined {
  const pointer = path.join(worktree, '.git');
  try {
    const record = followPointer(pointer);
    // The repository must name this worktree too, or a copied .git file would open the project to any folder.
    if (followPointer(path.join(record, 'gitdir')) !== pointer) return undefined;
    const repository = followPointer(path.join(record, 'commondir'));
    return path.basename(repository) === '.git' ? path.dirname(repository) : undefined;
  } catch {
    // A submodule, or a worktree whose repository has gone.
    return undefined;
  }
}

/** The same folder in the main checkout, if this one is inside a worktree. */
function findFolderInMainCheckout(folder: string): string | undefined {
  for (let top = folder; path.dirname(top) !== top; top = path.dirname(top)) {
    const git = path.join(top, '.git');
    if (!fs.existsSync(git)) continue;
    const main = fs.statSync(git).isFile() ? findMainCheckout(top) : undefined;
    return main && path.join(main, path.relative(top, folder));
  }
  return undefined;
}

/** The listed project that a folder is a worktree of, unless the folder is itself a listed project. */
export function findProjectOfWorktree(store: Store, folder: string): Project | undefined {
  const real = resolveRealPath(folder);
  const original = findFolderInMainCheckout(real);
  if (!original || !fs.existsSync(original) || findListedProjectAt(store, real)) return undefined;
  return findListedProjectAt(store, original);
}
