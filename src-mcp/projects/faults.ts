import { faults } from '../../src-core/errors.ts';

export const sourceFault = faults({
  'path-absolute': () => ({
    en: [
      'The path is absolute.',
      'Give it from the project folder. For a file elsewhere, add its folder as a source folder.',
    ],
    model: {
      fix: 'Give it from the project folder, as list_files shows it. Only the researcher can grant another folder, in the Qiongli app.',
    },
    zh: ['该路径是绝对路径。', '请使用相对于项目文件夹的路径。其他文件夹需先在穷理应用中添加为资料文件夹。'],
  }),
  'path-outside': () => ({
    en: [
      'The path leaves the project and its source folders.',
      'Copy the file into the project, or add its folder as a source folder.',
    ],
    model: {
      fix: 'Use a path that list_files shows. Only the researcher can grant another folder, in the Qiongli app.',
    },
    zh: ['该路径超出了项目及其资料文件夹。', '请先在穷理应用中把该文件夹添加为资料文件夹。'],
  }),
  'path-invalid': () => ({
    en: ['The path is too long or holds a control character.', 'Rename the file.'],
    model: { fix: 'Use a path that list_files shows.' },
    zh: ['路径过长或含有控制字符。', '请重命名该文件。'],
  }),
  'name-unportable': (name: string) => ({
    en: [
      `"${name}" is not a name that works on every system.`,
      'Choose a name without < > : " | ? * or marks of text direction, that ends in neither a space nor a dot, and that Windows does not reserve, as it does CON and NUL.',
    ],
    zh: [
      `“${name}”这个名称并非在所有系统上都可用。`,
      '请换一个名称：不含 < > : " | ? * 和文字方向标记，不以空格或句点结尾，也不是 CON、NUL 等 Windows 保留名。',
    ],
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
    en: [`${path} is not a file.`, 'Name a file, or move away what stands in its place.'],
    model: { fix: 'Name a file. For a folder, use list_files.' },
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
  'picture-unavailable': (path: string) => ({
    en: [`${path} is not a PDF, so it has no page to show as a picture.`, 'Read its text instead.'],
    model: { fix: 'Read it without picture.' },
    zh: [`${path} 不是 PDF，无法以图片形式显示页面。`, '请直接读取其文本。'],
  }),
  'data-not-searched': (path: string, limitMb: number) => ({
    en: [`${path} is a data file over ${limitMb} MB, so it is not searched.`, 'Read it, or query it with a script.'],
    zh: [`${path} 是超过 ${limitMb} MB 的数据文件，因此不在搜索范围内。`, '请直接读取它，或用脚本查询。'],
  }),
  'page-missing': (path: string, pages: number) => ({
    en: [`That page is past the end of ${path}.`, `Give a page from 1 to ${pages}.`],
    model: { message: `"page" is past the end of ${path}.` },
    zh: [`页码超出了 ${path} 的范围。`, `请使用 1 到 ${pages} 之间的页码。`],
  }),
  'page-unexpected': (path: string) => ({
    en: [`${path} has no pages.`, 'Leave the page number out.'],
    model: {
      message: `"page" is for PDFs, and ${path} has no pages.`,
      fix: 'Leave it out, and continue with the "offset" that "next" gave.',
    },
    zh: [`${path} 不分页。`, '请不要指定页码。'],
  }),
  'cursor-stale': () => ({
    en: ['The list of files has changed.', 'List them again from the start.'],
    model: {
      message: '"cursor" names no file in this list.',
      fix: 'Pass what "next" gave with the same folder, or start again without it.',
    },
    zh: ['列表位置已失效。', '请从头列出文件。'],
  }),
  'file-changing': (path: string) => ({
    en: [`${path} changed while it was being read.`, 'Wait until it is saved or synced, and try again.'],
    zh: [`${path} 在读取过程中发生了变化。`, '请等它保存或同步完成后重试。'],
  }),
  'file-still-loading': (path: string) => ({
    en: [`The text of ${path} is still being extracted.`, 'Ask again: the work goes on in the meantime.'],
    zh: [`仍在提取 ${path} 的文本。`, '请稍后重试，提取会继续进行。'],
  }),
});
