import { faults, QiongliError } from '../../src-core/errors.ts';
import type { BrokenCause, ReferenceList } from './reference.ts';

const referenceFault = faults({
  'reference-broken': (path: string, line: number, cause: QiongliError) => ({
    en: [`The reference at line ${line} of ${path} is faulty: ${cause.message} The others were read.`, cause.fix],
    zh: [`${path} 第 ${line} 行的文献条目有误：${cause.in('zh').message}其余条目已读取。`, cause.in('zh').fix],
  }),
  'references-unread': (path: string) => ({
    en: [
      `${path} gave no record: its text is not in the format that its name says.`,
      'Export the references again as RIS or BibTeX, and keep the extension that the export gives.',
    ],
    zh: [
      `未能从 ${path} 读出任何文献条目：其内容与扩展名所示的格式不符。`,
      '请重新导出为 RIS 或 BibTeX，并保留导出时的扩展名。',
    ],
  }),
});

const CAUSES: Record<BrokenCause, Record<'en' | 'zh', [message: string, fix: string]>> = {
  malformed: {
    en: [
      'it is malformed or cut short.',
      'Look there for a missing brace, quote, comma or equals sign, or export the file again.',
    ],
    zh: ['格式有误或不完整。', '请检查该处是否缺少括号、引号、逗号或等号，或重新导出该文件。'],
  },
  'key-spaced': {
    en: ['its citation key has a space in it.', 'Take the space out of the key, there and wherever it is cited.'],
    zh: ['引用键中含有空格。', '请删除引用键中的空格，并同步修改引用它的地方。'],
  },
  'comma-missing': {
    en: ['a comma is missing after its key or one of its fields.', 'Add the comma. A full-width comma does not count.'],
    zh: ['引用键或某个字段之后缺少逗号。', '请补上半角逗号，全角逗号无效。'],
  },
  unclosed: {
    en: ['a brace or quotation mark is never closed.', 'Close it, or export the file again if it is cut short.'],
    zh: ['有花括号或引号未闭合。', '请补全；若文件不完整，请重新导出。'],
  },
  'end-tag-missing': {
    en: ['it has no ER line to end it, so it may be cut short.', 'Add the ER line, or export the file again.'],
    zh: ['缺少表示结束的 ER 行，内容可能不完整。', '请补上 ER 行，或重新导出该文件。'],
  },
  'type-tag-missing': {
    en: [
      'it has no line that gives its type, so other programs will skip it.',
      'Begin it with such a line (in RIS, "TY  - JOUR"), or export the file again.',
    ],
    zh: [
      '缺少表示文献类型的行，其他软件会跳过它。',
      '请在条目开头补上该行（RIS 中为“TY  - JOUR”），或重新导出该文件。',
    ],
  },
  'title-missing': {
    en: ['it has no title, so it may be cut short.', 'Add the title, or export the file again.'],
    zh: ['缺少题名，内容可能不完整。', '请补上题名，或重新导出该文件。'],
  },
};

/** A .txt or .json file may hold references too, but need not. */
export function isNamedAsReferences(path: string): boolean {
  return /\.(bib|bibtex|biblatex|ris|nbib|enw|ciw)$/i.test(path);
}

/** What is wrong in a file of references, so that no record is dropped in silence. */
export function listReferenceFaults(path: string, list: ReferenceList): { line: number; error: QiongliError }[] {
  if (list.isOtherText && isNamedAsReferences(path))
    return [{ line: 1, error: referenceFault('references-unread', path) }];
  return list.brokenLines.map((line) => {
    const { en, zh } = CAUSES[list.brokenCauses?.[line] ?? 'malformed'];
    const cause = new QiongliError('reference-broken', ...en, { message: zh[0], fix: zh[1] });
    return { line, error: referenceFault('reference-broken', path, line, cause) };
  });
}
