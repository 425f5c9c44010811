import { faults } from '../../../src-core/errors.ts';
import { LIMITS } from '../../text/formats.ts';

export const parserFault = faults({
  'parser-stopped': (path: string) => ({
    en: [
      `The program that reads ${path} stopped before it had finished.`,
      'Try again. If it happens again, repair Qiongli.',
    ],
    zh: [`读取 ${path} 的程序在完成前停止了。`, '请重试。若再次出现，请修复穷理。'],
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
