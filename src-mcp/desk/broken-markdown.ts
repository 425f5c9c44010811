// Any text parses as Markdown, so no parser reports the markup that a choice has cut in two.
import { approvalFault } from '../approval/faults.ts';
import type { CandidateFile } from '../contract/candidate.ts';
import type { Bilingual } from '../contract/task.ts';
import { findFormat } from '../text/formats.ts';

const QUOTED_CHARACTERS = 60;
/** Rows, of which the second is not the rule under a header. */
const HEADLESS_TABLE = /^\|.*(?:$|\r?\n(?![ :|]*-[-|: ]*\r?(?:\n|$))\|)/;

function listBrokenBlocks(text: string): string[] {
  const blocks = text.split(/\n\s*\n/).map((block) => block.trim());
  return blocks.filter((block) => HEADLESS_TABLE.test(block) || block.split('**').length % 2 === 0);
}

/** The first table or bold text that is broken in `revised`, and was whole in the file and in the model's draft. */
export function findBrokenMarkdown(drafted: CandidateFile[], revised: CandidateFile[]): Bilingual | undefined {
  for (const { path, before, after } of revised.filter((file) => findFormat(file.path) === 'markdown')) {
    const earlier = [before ?? '', drafted.find((file) => file.path === path)!.after].map(listBrokenBlocks);
    const broken = listBrokenBlocks(after);
    if (earlier.some(({ length }) => length >= broken.length)) continue;
    const block = broken.find((one) => !earlier.flat().includes(one)) ?? broken[0]!;
    const error = approvalFault('markup-cut', path, block.slice(0, QUOTED_CHARACTERS).replace(/\s+/g, ' '));
    return { en: error.message, zh: error.in('zh').message };
  }
  return undefined;
}
