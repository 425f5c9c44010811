import { faults, type QiongliError } from '../../src-core/errors.ts';
import type { Parsed } from './parser/protocol.ts';

const LONGEST_QUOTED = 160;

export const wordFault = faults({
  'word-edit-field': (path: string, words: string) => ({
    en: [
      `In ${path}, “${words}” is a field, such as a live citation or a cross-reference. Changing or moving it would break it.`,
      'Keep its text exactly and in its order, and write beside it. The field itself is changed in Word.',
    ],
    zh: [
      `${path} 中的“${words}”是一个域（如文献管理软件的引用或交叉引用），修改或移动会使它失效。`,
      '请原样保留它的文字和顺序，在它旁边修改。域本身请在 Word 中修改。',
    ],
  }),
  'word-edit-equation': (path: string, words: string) => ({
    en: [
      `In ${path}, “${words}” is an equation, which Qiongli cannot change, move or delete.`,
      'Keep its text exactly, and write beside it. The equation itself is changed in Word.',
    ],
    zh: [
      `${path} 中的“${words}”是公式，穷理无法修改、移动或删除。`,
      '请原样保留它，在它旁边修改。公式本身请在 Word 中修改。',
    ],
  }),
  'word-edit-note': (path: string, words: string) => ({
    en: [
      `In ${path}, “${words}” is the mark of a note. Qiongli cannot add, move or delete a note.`,
      'Keep the marks as they are. The text of a note can be edited.',
    ],
    zh: [
      `${path} 中的“${words}”是注释标记。穷理无法添加、移动或删除脚注和尾注。`,
      '请原样保留这些标记。注释的文字可以修改。',
    ],
  }),
  'word-edit-table': (path: string, words: string) => ({
    en: [
      `An edit of ${path} at “${words}” would change the rows or cells of a table.`,
      'Change only the text within a cell, on one line. Rows and columns are added or deleted in Word.',
    ],
    zh: [
      `对 ${path} 中“${words}”处的修改会改变表格的行或单元格。`,
      '请只修改单元格内的文字，且不要换行。行和列请在 Word 中增删。',
    ],
  }),
  'word-edit-markup': (path: string, words: string) => ({
    en: [
      `“${words}” would stand in ${path} as markup or a control character, which Word does not understand.`,
      'Write plain text, and cite as (Author, year). Only a new paragraph of its own can start with # to be a heading.',
    ],
    zh: [
      `“${words}”会以标记或控制字符的形式写入 ${path}，Word 无法识别。`,
      '请使用纯文本，引用写成（作者，年份）。只有新增的独立段落才能以 # 开头作为标题。',
    ],
  }),
  'word-edit-layout': (path: string, words: string) => ({
    en: [
      `An edit of ${path} at “${words}” cannot be tracked safely. It touches a picture, a text box, a link, a section break, raised text or other layout.`,
      'Make a smaller edit beside it, or make this change in Word.',
    ],
    zh: [
      `对 ${path} 中“${words}”处的修改无法安全地记为修订：它涉及图片、文本框、链接、分节符、上下标或其他版式。`,
      '请在它旁边做更小的修改，或在 Word 中完成这处修改。',
    ],
  }),
  'word-changes-tracked': (path: string, author: string, editedAuthor: string) => ({
    en: [
      `These edits go into ${path} as tracked changes by “${author}”, which you accept or reject in Word. Those that you edit are by “${editedAuthor}”.`,
      'A new citation is plain text. To make it live, accept it, select it, and insert that work with Zotero, EndNote or Mendeley.',
    ],
    zh: [
      `这些修改会以“${author}”的修订写入 ${path}，由你在 Word 中接受或拒绝。你修改过措辞的修订署名为“${editedAuthor}”。`,
      '新增的引用是纯文本。要把它变成域，请先接受修订，选中它，再用 Zotero、EndNote 或 Mendeley 插入该文献。',
    ],
  }),
});

export function explainUnsafeEdit(path: string, { obstacle, words }: NonNullable<Parsed['unsafe']>): QiongliError {
  const line = words.replace(/\s+/g, ' ').trim();
  const quoted = line.length > LONGEST_QUOTED ? `${line.slice(0, LONGEST_QUOTED)}…` : line;
  return wordFault(`word-edit-${obstacle}`, path, quoted.toWellFormed());
}
