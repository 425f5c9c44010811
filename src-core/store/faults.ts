import { faults } from '../errors.ts';

const repair = {
  en: 'Press Repair in the app, or run "qiongli repair codex", "qiongli repair claude-code" or "qiongli repair claude-desktop", for a host that you use. It rebuilds the database from all that can still be read, and first shows what cannot. Your research files are not affected.',
  zh: '请在应用中点击“修复”，或按所用的宿主运行 "qiongli repair codex"、"qiongli repair claude-code" 或 "qiongli repair claude-desktop"。修复会用所有仍可读取的内容重建数据库，并事先说明哪些内容无法恢复。研究文件不受影响。',
};

export const storeFault = faults({
  'store-corrupt': (file: string) => ({
    en: [`Qiongli's database, ${file}, is damaged.`, repair.en],
    zh: [`穷理的数据库 ${file} 已损坏。`, repair.zh],
  }),
  'store-missing': (file: string) => ({
    en: [`Qiongli's database, ${file}, was deleted or replaced.`, repair.en],
    zh: [`穷理的数据库 ${file} 已被删除或替换。`, repair.zh],
  }),
  'store-too-new': (file: string) => ({
    en: [`${file} was written by a newer Qiongli.`, 'Update Qiongli, then start a new conversation in your host.'],
    zh: [`${file} 由更新版本的穷理写入。`, '请更新穷理，然后在宿主中开始新的对话。'],
  }),
  'store-moved': (file: string) => ({
    en: [
      `The data in ${file} has moved to another folder.`,
      'Remove the QIONGLI_HOME variable, which names the old folder.',
    ],
    zh: [`${file} 中的数据已移至另一个文件夹。`, '请删除仍指向旧文件夹的 QIONGLI_HOME 环境变量。'],
  }),
  'store-in-use': (file: string) => ({
    en: [
      `Another program has ${file} open, so Windows does not let Qiongli move it. Nothing was lost.`,
      'Quit Codex, Claude and any other Qiongli, and try again.',
    ],
    zh: [
      `另一个程序正在使用 ${file}，因此 Windows 不允许穷理移动它。没有任何内容丢失。`,
      '请退出 Codex、Claude 和其他穷理程序，然后重试。',
    ],
  }),
  'store-busy': () => ({
    en: ['Another Qiongli process is in the middle of a change.', 'Wait for it to finish and try again.'],
    zh: ['另一个穷理进程正在进行更改。', '请等它完成后重试。'],
  }),
});

/** What a rebuilt database lacks. */
export const lossFault = faults({
  'approval-setting-lost': () => ({
    en: [
      'Whether "Approve only in this app" was on could not be read, so it is on in the rebuilt database.',
      'To approve drafts in a host or a terminal, switch it off under Settings in the app.',
    ],
    zh: [
      '无法读取“只在本应用中批准”是否开启，因此重建后该设置为开启。',
      '若要在宿主或终端中批准草稿，请在应用的“设置”中关闭它。',
    ],
  }),
  'settings-lost': () => ({
    en: ['Your language, theme or chosen host folders could not be read.', 'Choose them again under Settings.'],
    zh: ['无法读取你设置的语言、主题或宿主文件夹。', '请在“设置”中重新选择。'],
  }),
  'projects-lost': () => ({
    en: ['The list of projects could not be read. Their folders are untouched.', 'Add them again under Projects.'],
    zh: ['无法读取项目列表。项目文件夹未受影响。', '请在“项目”中重新添加。'],
  }),
  'project-choices-lost': (folders: string[]) => ({
    en: [
      `The source folders and chosen documents of these projects could not be read: ${folders.join(', ')}.`,
      'Add each project again under Projects, then its source folders. Its runs are kept.',
    ],
    zh: [
      `无法读取以下项目的资料文件夹和指定文档：${folders.join('、')}。`,
      '请在“项目”中重新添加每个项目及其资料文件夹。项目的运行记录已保留。',
    ],
  }),
  'project-folders-lost': (projects: string[]) => ({
    en: [
      `The runs and history of these projects are kept, but where their folders are could not be read: ${projects.join(', ')}.`,
      'Choose each folder under Projects, or with "qiongli project move".',
    ],
    zh: [
      `以下项目的运行和历史已保留，但无法读取其文件夹的位置：${projects.join('、')}。`,
      '请在“项目”中为每个项目选择文件夹。',
    ],
  }),
  'runs-lost': (runs: string[], folder: string) => ({
    en: [
      `These runs could not be read: ${runs.join(', ')}.`,
      `Start their unfinished tasks again. The text of their drafts is still in ${folder}.`,
    ],
    zh: [`无法读取以下运行：${runs.join('、')}。`, `请重新开始其中未完成的任务。草稿的文本仍在 ${folder} 中。`],
  }),
  'runs-set-back': (runs: string[], time: string, folder: string) => ({
    en: [
      `These runs go back to how they stood at ${time}: ${runs.join(', ')}.`,
      `Continue them in your host. The text of any later draft is still in ${folder}.`,
    ],
    zh: [`以下运行退回到 ${time} 时的状态：${runs.join('、')}。`, `请在宿主中继续。之后的草稿文本仍在 ${folder} 中。`],
  }),
  'receipts-lost': (receipts: string[], folder: string) => ({
    en: [
      `These receipts could not be read, so their changes cannot be undone: ${receipts.join(', ')}.`,
      `The earlier versions of their files are still in ${folder}, where each receipt.json says which file is which.`,
    ],
    zh: [
      `无法读取以下回执，相应的更改无法撤销：${receipts.join('、')}。`,
      `文件的旧版本仍在 ${folder} 中，每份 receipt.json 说明了各文件的来源。`,
    ],
  }),
  'all-from-snapshot': (time: string) => ({
    en: [
      `Projects, runs and settings come from the snapshot of ${time}.`,
      'If you changed a project or a setting after that, or a task moved on, do that again.',
    ],
    zh: [`项目、运行和设置取自 ${time} 的快照。`, '若此后更改过项目或设置，或任务有过进展，请重新操作。'],
  }),
  'projects-from-snapshot': (time: string) => ({
    en: [
      `Projects come from the snapshot of ${time}.`,
      'If you added a project or changed its source folders after that, do it again.',
    ],
    zh: [`项目取自 ${time} 的快照。`, '若此后添加过项目或更改过资料文件夹，请重新操作。'],
  }),
  'runs-from-snapshot': (time: string) => ({
    en: [`Runs come from the snapshot of ${time}.`, 'If a task moved on after that, continue it from there.'],
    zh: [`运行取自 ${time} 的快照。`, '若任务在此后有进展，请从快照时的状态继续。'],
  }),
  'settings-from-snapshot': (time: string) => ({
    en: [`Settings come from the snapshot of ${time}.`, 'If you changed one after that, change it again.'],
    zh: [`设置取自 ${time} 的快照。`, '若此后更改过设置，请重新更改。'],
  }),
});
