import { faults } from '../../src-core/errors.ts';

export const supportFault = faults({
  'undo-runtime-gone': (id: string) => ({
    en: [
      `Undoing ${id} would go back to a copy of Qiongli that has since been cleared away. Nothing was changed.`,
      'Install Qiongli for that host instead.',
    ],
    zh: [`撤销 ${id} 会回到一个已被清理的穷理副本，因此未做任何更改。`, '请改为给该宿主安装穷理。'],
  }),
  'bundle-exists': (path: string) => ({
    en: [`${path} already exists, and was left as it is.`, 'Choose another name, or add --replace.'],
    zh: [`${path} 已存在，未被改动。`, '请换一个文件名，或加上 --replace。'],
  }),
  'bundle-place-invalid': (path: string) => ({
    en: [`A file cannot be saved as ${path}.`, 'Give a file name inside a folder that exists.'],
    zh: [`无法将文件保存为 ${path}。`, '请指定一个已存在的文件夹中的文件名。'],
  }),
});
