// What a person must know before saying yes to a draft.
import type { Language } from '../../src-core/errors.ts';
import type { Review } from './review.ts';

type ModelReview = Review['reviews'][number];

const en = {
  unreviewed: 'No reviewer has seen this draft.',
  verdict: ({ role, by, verdict }: ModelReview): string =>
    `A model ${role} in ${{ 'same-host': 'the same', 'another-host': 'another', unknown: 'an unknown' }[by]} host said: ${verdict}.`,
  claims: (count: number, of: number): string => `${count} of ${of} claims `,
  brief: 'rest on your brief, not on a source.',
  generated: 'rest on text that a model wrote.',
  changed: 'quote a file that has changed since.',
  unverified: (kind: string, path: string): string => `Unverified ${kind} in ${path}: `,
  finding: 'Review: ',
  conflict: 'Conflict: ',
  gap: 'Gap: ',
};

const zh: typeof en = {
  unreviewed: '这份草稿未经评审。',
  verdict: ({ role, by, verdict = 'pass' }) =>
    `${{ 'same-host': '同一', 'another-host': '另一', unknown: '未知' }[by]}宿主中的模型${role === 'verifier' ? '核验' : '评审'}结论：${{ pass: '通过', 'changes-requested': '需要修改', blocked: '受阻' }[verdict]}。`,
  claims: (count, of) => `${of} 条论断中有 ${count} 条`,
  brief: '依据的是你的说明，而非文献。',
  generated: '依据的是模型写的文字。',
  changed: '所引的文件此后已被修改。',
  unverified: (kind, path) => `${path} 中未经核实的${kind === 'reference' ? '文献' : '引文'}：`,
  finding: '评审意见：',
  conflict: '分歧：',
  gap: '缺口：',
};

/** One sentence each. Model-written text is kept to one line. */
export function listCautions(
  { reviews, files, claims, unverified, conflicts, gaps }: Review,
  language: Language,
): string[] {
  const words = { en, zh }[language];
  const line = (label: string, text: string): string => label + text.replace(/\s+/g, ' ');
  const counted = (what: string, test: (claim: Review['claims'][number]) => boolean): string[] =>
    claims.some(test) ? [words.claims(claims.filter(test).length, claims.length) + what] : [];
  return [
    ...(reviews.length === 0 ? [words.unreviewed] : reviews.map(words.verdict)),
    ...files.flatMap(({ caution }) => caution?.in(language).message ?? []),
    ...counted(words.brief, ({ basis }) => basis === 'brief'),
    ...counted(words.generated, ({ basis }) => basis === 'generated'),
    ...counted(words.changed, ({ sourceChanged }) => sourceChanged),
    ...unverified.map(({ kind, path, text }) => line(words.unverified(kind, path), text)),
    ...conflicts.map((conflict) => line(words.conflict, conflict)),
    ...gaps.map((gap) => line(words.gap, gap)),
    ...reviews.flatMap(({ findings }) => findings.map((finding) => line(words.finding, finding))),
  ];
}
