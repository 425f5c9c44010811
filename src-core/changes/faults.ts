import { faults, QiongliError } from '../errors.ts';

export const changeFault = faults({
  'plan-stale': (path: string) => ({
    en: [`${path} changed after the preview was made. Nothing was changed.`, 'Preview again, then confirm.'],
    zh: [`${path} 在预览之后发生了变化，未做任何更改。`, '请重新预览后再确认。'],
  }),
  'document-open': (path: string, lock: string) => ({
    en: [
      `${path} is open in Word or another program, so it cannot be changed now.`,
      `Close it, then try again. If it is closed everywhere, delete the hidden file ${lock} beside it, which a crash left behind.`,
    ],
    zh: [
      `${path} 正在 Word 或其他程序中打开，现在无法更改。`,
      `请关闭它后重试。若它并未打开，请删除它旁边因崩溃而残留的隐藏文件 ${lock}。`,
    ],
  }),
  'file-has-other-names': (path: string) => ({
    en: [
      `${path} is hard-linked: the same file has another name or place, which changes with it.`,
      'If the other should stay as it is, replace it with a copy first.',
    ],
    zh: [`${path} 是硬链接：同一个文件还有别的名称或位置，它们会一同改变。`, '若另一处应保持不变，请先把它换成副本。'],
  }),
  'attributes-not-kept': (path: string) => ({
    en: [
      `${path} is read-only, so a new file takes its place, without its tags, access list or hard links.`,
      'To keep them, make the file writable first.',
    ],
    zh: [`${path} 是只读文件，将由新文件取代，其标签、访问列表和硬链接不会保留。`, '若要保留，请先将该文件设为可写。'],
  }),
  'attributes-not-backed-up': (path: string) => ({
    en: [
      `The backup of ${path} keeps its text, but not any tags, access list or hard links.`,
      'If you bring the file back, set those again.',
    ],
    zh: [`${path} 的备份会保留其内容，但不含标签、访问列表和硬链接。`, '若之后恢复该文件，请重新设置这些内容。'],
  }),
  'receipt-unknown': (id: string) => ({
    en: [`There is no receipt ${id}.`, 'Run "qiongli receipts" to list them.'],
    zh: [`找不到回执 ${id}。`, '请运行 "qiongli receipts" 查看回执列表。'],
  }),
  'already-undone': (id: string, by: string) => ({
    en: [`Receipt ${id} was already undone by ${by}.`, `To bring the change back, undo ${by}.`],
    zh: [`回执 ${id} 已被 ${by} 撤销。`, `若要恢复该更改，请撤销 ${by}。`],
  }),
  'undo-conflict': (path: string) => ({
    en: [
      `${path} was changed again afterwards, and undoing would lose that. Nothing was changed.`,
      'Undo the later change first, or edit the file by hand; the receipt shows what it held before. To take Qiongli out of a host, remove it instead.',
    ],
    zh: [
      `${path} 之后又被修改过，撤销会丢失这些修改，因此未做任何更改。`,
      '请先撤销之后的更改，或手动编辑文件；回执中可以看到它原来的内容。若要从宿主中去掉穷理，请改用移除。',
    ],
  }),
  'undo-impossible': (id: string) => ({
    en: [
      `Receipt ${id} records the deletion of something that Qiongli never read, so it cannot be put back.`,
      'If you still need it, enter it again in the program that stored it.',
    ],
    zh: [
      `回执 ${id} 记录的是删除一项穷理从未读取过的内容，因此无法恢复。`,
      '如仍需要，请在当初保存它的程序中重新输入。',
    ],
  }),
  'receipt-folder-missing': (path: string) => ({
    en: [
      `The change was made in ${path}, and that folder is no longer there.`,
      `Reconnect its drive. If it moved, press "Find the folder…" beside the change in History, or run: qiongli project move "${path}" <new folder>`,
    ],
    zh: [
      `该更改发生在 ${path}，但此文件夹已不在原处。`,
      '请重新连接所在磁盘。若已移动，请在“历史”中该更改旁点击“查找文件夹…”。',
    ],
  }),
  'recovery-failed': (cause: QiongliError) => ({
    en: [
      `An earlier change was cut short and cannot be rolled back yet. ${cause.message}`,
      'Put that right and try again: Qiongli first rolls the earlier change back.',
    ],
    zh: [
      `之前的一次更改被中断，目前还无法回退。${cause.in('zh').message}`,
      '请解决该问题后重试，穷理会先回退之前的更改。',
    ],
  }),
  'backup-missing': (id: string) => ({
    en: [
      `The backup of receipt ${id} has been deleted or is damaged.`,
      'This change can no longer be undone. For a host, install or remove Qiongli instead.',
    ],
    zh: [`回执 ${id} 的备份已被删除或已损坏。`, '此更改已无法撤销。若是宿主，请改用安装或移除。'],
  }),
});

/** The same failure, when rolling back failed too. */
export function markUnfinished(error: QiongliError): QiongliError {
  const chinese = error.in('zh');
  const fix = `${error.fix} Part of the change may still be in place; Qiongli rolls it back before the next one.`;
  const zh = { message: chinese.message, fix: `${chinese.fix}部分更改可能尚未回退，穷理会在下一次更改前回退。` };
  return new QiongliError(error.code, error.message, fix, zh, error.location);
}
