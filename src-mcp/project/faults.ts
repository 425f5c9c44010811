import { faults } from '../../src-core/errors.ts';
import { LIMITS } from './formats.ts';

export const sourceFault = faults({
  'path-absolute': () => ({
    en: [
      'The path is absolute.',
      'Give it from the project folder, as list_files shows it. Only the researcher can grant another folder, in the Qiongli app.',
    ],
    zh: ['该路径是绝对路径。', '请使用相对于项目文件夹的路径。其他文件夹需先在穷理应用中添加为资料文件夹。'],
  }),
  'path-outside': () => ({
    en: [
      'The path leaves the project and its source folders.',
      'Use a path that list_files shows. Only the researcher can grant another folder, in the Qiongli app.',
    ],
    zh: ['该路径超出了项目及其资料文件夹。', '请先在穷理应用中把该文件夹添加为资料文件夹。'],
  }),
  'path-invalid': () => ({
    en: ['The path is too long or holds a control character.', 'Use a path that list_files shows.'],
    zh: ['路径过长或含有控制字符。', '请重命名该文件。'],
  }),
  'link-outside': (path: string) => ({
    en: [
      `${path} is a link that leads out of the project and its source folders.`,
      'Copy the file into the project, or grant its folder in the Qiongli app.',
    ],
    zh: [`${path} 是指向项目及其资料文件夹之外的链接。`, '请把文件复制到项目中，或在穷理应用中添加它所在的文件夹。'],
  }),
  'path-secret': (path: string) => ({
    en: [
      `${path} is hidden or may hold a secret, so Qiongli neither reads nor writes it.`,
      'Use another file. If it is research material, give it an ordinary name.',
    ],
    zh: [`${path} 是隐藏文件或可能含有机密，穷理不会读写它。`, '如果它是研究资料，请改用普通的文件名。'],
  }),
  'source-read-only': (path: string) => ({
    en: [`${path} is in a source folder, which is read-only.`, 'Write to a file in the project.'],
    zh: [`${path} 位于只读的资料文件夹中。`, '请改为写入项目中的文件。'],
  }),
  'file-missing': (path: string) => ({
    en: [`${path} does not exist.`, 'Check the name against the list of files.'],
    zh: [`${path} 不存在。`, '请对照文件列表检查名称。'],
  }),
  'file-expected': (path: string) => ({
    en: [`${path} is not a file.`, 'Name a file. For a folder, use list_files.'],
    zh: [`${path} 不是文件。`, '请指定一个文件。'],
  }),
  'file-too-large': (path: string, limitMb: number) => ({
    en: [`${path} is larger than the limit of ${limitMb} MB.`, 'Split it into smaller files.'],
    zh: [`${path} 超过了 ${limitMb} MB 的上限。`, '请把它拆分为较小的文件。'],
  }),
  'format-unsupported': (path: string) => ({
    en: [`${path} is not in a format that Qiongli reads.`, 'Save it as PDF, DOCX, CSV or UTF-8 text.'],
    zh: [`穷理无法读取 ${path} 的格式。`, '请将其另存为 PDF、DOCX、CSV 或 UTF-8 文本。'],
  }),
  'page-missing': (path: string, pages: number) => ({
    en: [`"page" is past the end of ${path}.`, `Give a page from 1 to ${pages}.`],
    zh: [`页码超出了 ${path} 的范围。`, `请使用 1 到 ${pages} 之间的页码。`],
  }),
  'page-unexpected': (path: string) => ({
    en: [
      `"page" is for PDFs, and ${path} has no pages.`,
      'Leave it out, and continue with the "offset" that "next" gave.',
    ],
    zh: [`${path} 不分页。`, '请不要指定页码。'],
  }),
  'offset-past-end': (length: number) => ({
    en: [`"offset" is past the end of the text, which has ${length} characters.`, 'Pass what "next" gave, or 0.'],
    zh: [`偏移量超出了文本末尾（共 ${length} 个字符）。`, '请从头读取。'],
  }),
  'cursor-stale': () => ({
    en: [
      '"cursor" names no file in this list.',
      'Pass what "next" gave with the same folder, or start again without it.',
    ],
    zh: ['列表位置已失效。', '请从头列出文件。'],
  }),
  'query-empty': () => ({
    en: ['"query" holds no letter or digit.', 'Give words to look for. Put a phrase in double quotes.'],
    zh: ['检索式中没有文字或数字。', '请输入要查找的词，短语请加双引号。'],
  }),
  'file-changing': (path: string) => ({
    en: [`${path} changed while it was being read.`, 'Wait until it is saved or synced, and try again.'],
    zh: [`${path} 在读取过程中发生了变化。`, '请等它保存或同步完成后重试。'],
  }),
  'file-still-loading': (path: string) => ({
    en: [`The text of ${path} is still being extracted.`, 'Ask again: the work goes on in the meantime.'],
    zh: [`仍在提取 ${path} 的文本。`, '请稍后重试，提取会继续进行。'],
  }),
  'parser-stopped': (path: string) => ({
    en: [
      `The program that reads ${path} stopped before it had finished.`,
      'Try again. If it happens again, repair Qiongli.',
    ],
    zh: [`读取 ${path} 的程序在完成前停止了。`, '请重试。若再次出现，请修复穷理。'],
  }),
  'reference-broken': (path: string, line: number) => ({
    en: [
      `The reference at line ${line} of ${path} is malformed or cut short. The others were read.`,
      'Look there for a missing brace, quote, comma or end tag, or export the file again.',
    ],
    zh: [
      `${path} 第 ${line} 行的文献条目格式有误或不完整，其余条目已读取。`,
      '请检查该处是否缺少括号、引号、逗号或结束标记，或重新导出该文件。',
    ],
  }),
});

/** What is wrong with a file's content. The index remembers these, so that the same bytes are not tried again. */
export const contentFault = faults({
  'pdf-scanned': (path: string) => ({
    en: [
      `${path} has no text, only pictures of its pages.`,
      'Run text recognition (OCR) on it, or get a copy with text.',
    ],
    zh: [`${path} 没有文本，只有扫描图像。`, '请先进行文字识别（OCR），或换用带文本的版本。'],
  }),
  'pdf-garbled': (path: string) => ({
    en: [
      `The fonts of ${path} turn its text into meaningless symbols.`,
      'Run text recognition (OCR) on it, or get another copy.',
    ],
    zh: [`${path} 的字体导致提取出的文本是乱码。`, '请先进行文字识别（OCR），或换用其他版本。'],
  }),
  'pdf-too-long': (path: string) => ({
    en: [
      `${path} is over the limit of ${LIMITS.pages} pages or ${LIMITS.textMb} MB of text.`,
      'Split it into smaller files.',
    ],
    zh: [`${path} 超过了 ${LIMITS.pages} 页或 ${LIMITS.textMb} MB 文本的上限。`, '请把它拆分为较小的文件。'],
  }),
  'file-encrypted': (path: string) => ({
    en: [`${path} is protected by a password.`, 'Open it and save a copy without the password.'],
    zh: [`${path} 受密码保护。`, '请打开它并另存一份不带密码的副本。'],
  }),
  'file-truncated': (path: string) => ({
    en: [`${path} is cut short, as after a broken download.`, 'Download or save it again.'],
    zh: [`${path} 不完整，可能是下载中断所致。`, '请重新下载或保存。'],
  }),
  'file-damaged': (path: string) => ({
    en: [`${path} is damaged.`, 'Download it again, or open it and save a new copy.'],
    zh: [`${path} 已损坏。`, '请重新下载，或打开后另存一份。'],
  }),
  'file-mislabelled': (path: string) => ({
    en: [
      `${path} is not the kind of file that its name says. It may be a saved web page.`,
      'Download or save it again as PDF or DOCX.',
    ],
    zh: [`${path} 的内容与扩展名不符，可能是保存下来的网页。`, '请重新下载，或另存为 PDF 或 DOCX。'],
  }),
  'zip-bomb': (path: string) => ({
    en: [
      `${path} unpacks to more than ${LIMITS.textMb} MB of text, as a zip bomb does.`,
      'If it is a real document, split it or save it as PDF.',
    ],
    zh: [`${path} 解压后的文本超过 ${LIMITS.textMb} MB，疑似压缩炸弹。`, '如果它是正常文档，请拆分或另存为 PDF。'],
  }),
  'parser-memory-limit': (path: string) => ({
    en: [
      `Reading ${path} needs more than ${LIMITS.parserMb} MB of memory.`,
      'Split it, or open it and save a new copy.',
    ],
    zh: [`读取 ${path} 所需内存超过 ${LIMITS.parserMb} MB。`, '请拆分该文件，或打开后另存一份。'],
  }),
  'parser-time-limit': (path: string) => ({
    en: [
      `Reading ${path} takes more than ${LIMITS.parserSeconds} seconds.`,
      'Split it, or open it and save a new copy.',
    ],
    zh: [`读取 ${path} 的时间超过 ${LIMITS.parserSeconds} 秒。`, '请拆分该文件，或打开后另存一份。'],
  }),
});
export type ContentProblem = Parameters<typeof contentFault>[0];
