// A task that answers feedback must account for every open comment in the Word files that it works from.
import { QiongliError } from '../../src-core/errors.ts';
import { findTask } from '../catalogue/catalogue.ts';
import type { Candidate } from '../contract/candidate.ts';
import { MANUSCRIPT } from '../contract/task.ts';
import { loadWordManuscript } from '../library/word-files.ts';
import { readOutputBytes } from '../projects/existing.ts';
import { isSavedOrProposed } from '../projects/includes.ts';
import { resolveTarget } from '../runs/graph.ts';
import { isWordFile } from '../text/formats.ts';
import type { Submitting } from './submitting.ts';

const MAX_NAMED = 10;
const LONGEST_NAMED = 120;
/** A long comment is often answered in parts, so only its opening is looked for. */
const OPENING_WORDS = 8;

function listWords(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? []
  );
}

/** Each word between spaces of its own, so that a search finds whole words, also repeated ones. */
function joinWords(words: string[]): string {
  return words.map((word) => ` ${word} `).join('');
}

export async function requireCommentsAnswered(
  { store, project, run, task, evidence }: Submitting,
  { files, gaps }: Candidate,
): Promise<void> {
  const { answersComments, creates } = findTask(task.taskId);
  if (!answersComments || run.version === 1) return;
  const read = evidence.filter(
    ({ taskId, tool, origin }) => taskId === task.taskId && tool === 'read' && origin === 'file',
  );
  const paths = [resolveTarget(run.targets, MANUSCRIPT), ...[...files, ...read].map(({ path }) => path)];
  const commented = [...new Set(paths)].filter(
    (path) => isWordFile(path) && isSavedOrProposed(project, path, new Map()),
  );
  if (commented.length === 0) return;

  const account = resolveTarget(run.targets, creates[0]!);
  const written =
    files.find(({ path }) => path === account)?.after ?? (isWordFile(account) ? '' : readOutputBytes(project, account));
  const answers = joinWords(listWords([written ?? '', ...gaps].join('\n')));
  const missing: string[] = [];
  for (const path of commented) {
    // Two copies of a draft may hold the same comments, so each file is counted alone.
    const needed = new Map<string, number>();
    for (const [at, { text, words, isResolved }] of (
      await loadWordManuscript(store, project, path)
    ).comments.entries()) {
      const quoted = listWords(text).length > 0 ? text : words;
      const opening = joinWords(listWords(quoted).slice(0, OPENING_WORDS));
      if (isResolved || !opening) continue;
      needed.set(opening, (needed.get(opening) ?? 0) + 1);
      if (answers.split(opening).length <= needed.get(opening)!)
        missing.push(`comment ${at + 1} of ${path}, ${JSON.stringify(quoted.slice(0, LONGEST_NAMED).toWellFormed())}`);
    }
  }
  if (missing.length > 0)
    throw new QiongliError(
      'comments-unanswered',
      `${account} leaves out open comments (${missing.length}): ${missing.slice(0, MAX_NAMED).join('; ')}.`,
      'Quote each there word for word, a repeated one each time, with its answer. If one does not belong there, quote it under gaps with the reason. read lists the comments after the text.',
    );
}
