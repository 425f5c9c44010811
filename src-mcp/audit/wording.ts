// The words in which reports give an audit.
import type { Language } from '../../src-core/errors.ts';
import type { AuditedSentence, SourceSentence } from '../contract/audit.ts';
import { explainMark, isCounted } from './summary.ts';

const en = {
  title: 'Sentence check',
  states: {
    contradicted: 'Contradicted',
    marked: 'Marked',
    excused: 'Marked, with a reason',
    unchecked: 'Unchecked',
    reworded: 'Reworded',
    stated: 'Stated by the researcher',
    repeated: 'Repeated from the manuscript',
    traced: 'Traced',
  } satisfies Record<AuditedSentence['state'], string>,
  total: (count: number): string => `Sentences that need evidence: ${count}`,
  uncheckedMeans: 'An unchecked sentence has no claim. It was compared only with the whole text of what it cites.',
  contradictedMeans: 'Contradicted is a model’s judgement.',
  notChecked: 'Not checked',
  findings: 'Problems with citations, references and the ledger',
  place: (path: string, line: number): string => `${path}, line ${line}`,
  page: (page: string): string => `p. ${page}`,
  pdfPage: (page: number): string => `page ${page} of the PDF`,
  uncheckedPage: (work: string): string => `The page of ${work} was not checked: its printed pages are unknown.`,
  reason: 'Reason given: ',
  proposed: 'Proposed: ',
  nearest: 'Nearest passage in ',
  noSource: 'No passage to show.',
  wordFiles: 'Word files that cannot be read: ',
};

const zh: typeof en = {
  title: '逐句核查',
  states: {
    contradicted: '与来源相悖',
    marked: '有标记',
    excused: '有标记，已说明理由',
    unchecked: '未核查',
    reworded: '已改写',
    stated: '研究者自述',
    repeated: '与稿件别处一致',
    traced: '已溯源',
  },
  total: (count) => `需要证据的句子：${count} 句`,
  uncheckedMeans: '未核查的句子没有对应的论断，只与所引文献的全文做过比对。',
  contradictedMeans: '“与来源相悖”是模型的判断。',
  notChecked: '未能核查',
  findings: '引用、参考文献和证据台账的问题',
  place: (path, line) => `${path} 第 ${line} 行`,
  page: (page) => `第 ${page} 页`,
  pdfPage: (page) => `PDF 第 ${page} 页`,
  uncheckedPage: (work) => `未核对 ${work} 的页码：无法确定其印刷页码。`,
  reason: '所给理由：',
  proposed: '建议改为：',
  nearest: '最接近的段落，出自 ',
  noSource: '没有可显示的段落。',
  wordFiles: '无法读取的 Word 文件：',
};

export const reportWording: Record<Language, typeof en> = { en, zh };

export function describePlace({ path, page, printedPage }: SourceSentence, language: Language): string {
  const words = reportWording[language];
  return [path, printedPage ? words.page(printedPage) : page && words.pdfPage(page)].filter(Boolean).join(', ');
}

/** The sentences that need evidence or have a mark, by state, the most serious first. */
export function groupByState(sentences: AuditedSentence[]): [AuditedSentence['state'], AuditedSentence[]][] {
  const groups = Map.groupBy(sentences.filter(isCounted), ({ state }) => state);
  return (Object.keys(en.states) as AuditedSentence['state'][]).flatMap((state) =>
    groups.has(state) ? [[state, groups.get(state)!]] : [],
  );
}

/** Everything that is said of a sentence besides its state. */
export function listRemarks(
  { marks, uncheckedPages, reason, proposal }: AuditedSentence,
  language: Language,
): string[] {
  const words = reportWording[language];
  return [
    ...marks.map((mark) => explainMark(mark).in(language).message),
    ...uncheckedPages.map(words.uncheckedPage),
    ...(reason ? [words.reason + reason] : []),
    ...(proposal ? [words.proposed + proposal] : []),
  ];
}
