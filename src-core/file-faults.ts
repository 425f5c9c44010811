import { faults, type Phrase } from './errors.ts';

/** What can be wrong with a file that Qiongli reads or edits. */
export const fileFault = faults({
  'not-a-file': (path: string) => ({
    location: { file: path },
    en: [`${path} should be an ordinary file, but is something else.`, 'Move it out of the way and try again.'],
    zh: [`${path} 应当是普通文件，但实际不是。`, '请将它移到别处后重试。'],
  }),
  'not-a-folder': (path: string) => ({
    location: { file: path },
    en: [`${path} should be a folder, but is something else.`, 'Move it out of the way and try again.'],
    zh: [`${path} 应当是文件夹，但实际不是。`, '请将它移到别处后重试。'],
  }),
  'not-utf8': (path: string) => ({
    location: { file: path },
    en: [`${path} is not UTF-8 text.`, 'Open it in an editor, save it with the UTF-8 encoding, and try again.'],
    zh: [`${path} 不是 UTF-8 文本。`, '请用编辑器打开，以 UTF-8 编码保存后重试。'],
  }),
  'file-unparsable': (path: string, line: number, column: number, cause: Phrase) => ({
    location: { file: path, line, column },
    en: [
      `${path} cannot be read at line ${line}, column ${column}: ${cause.en}`,
      'Correct that line in a text editor and try again. Qiongli has not changed the file.',
    ],
    zh: [
      `无法解析 ${path} 第 ${line} 行第 ${column} 列：${cause.zh}`,
      '请用文本编辑器改正该行后重试。穷理没有改动此文件。',
    ],
  }),
  'key-not-editable': (path: string, key: string) => ({
    location: { file: path },
    en: [
      `Qiongli cannot change ${key} in ${path} without changing something else. Nothing was changed.`,
      'Check that it, and the section it is in, is a table and appears only once. Then try again.',
    ],
    zh: [
      `穷理无法在不影响其他内容的前提下修改 ${path} 中的 ${key}，未做任何更改。`,
      '请确认它及其所在的部分都是表，且只出现一次，然后重试。',
    ],
  }),
});
