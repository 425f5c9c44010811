import { faults } from '../../src-core/errors.ts';

function repair(host: string): { en: string; zh: string } {
  return {
    en: `Press Repair in the app, or run "qiongli repair ${host}".`,
    zh: `请在应用中点击“修复”，或运行 "qiongli repair ${host}"。`,
  };
}

const reinstall = {
  en: 'Download Qiongli again and repair with the new copy. If that does not help, send a support bundle to your support staff.',
  zh: '请重新下载穷理，并用新副本修复。若仍无效，请把支持包发送给技术支持。',
};

/** What can be wrong with Qiongli's own part of an install. */
export const installFault = faults({
  'not-installed': (name: string, folder: string, host: string) => ({
    en: [
      `Qiongli is not installed for ${name} in ${folder}.`,
      `Press Install in the app, or run "qiongli install ${host}".`,
    ],
    zh: [`穷理尚未安装到 ${name}（${folder}）。`, `请在应用中点击“安装”，或运行 "qiongli install ${host}"。`],
  }),
  'host-not-found': (name: string, folder: string) => ({
    en: [
      `${name} was not found on this computer: it keeps nothing in ${folder}.`,
      `Qiongli does nothing without it. Install ${name} and start it once, or choose its folder under Settings.`,
    ],
    zh: [
      `这台电脑上没有找到 ${name}：${folder} 中没有它的文件。`,
      `没有它，穷理无法工作。请先安装并启动一次 ${name}，或在“设置”中选择它的文件夹。`,
    ],
  }),
  'host-folder-doubtful': (name: string, folder: string) => ({
    en: [
      `${folder} holds none of ${name}'s own files, so ${name} may never look there.`,
      `Unless you have set ${name} to keep its settings there, go back to the usual folder under Settings.`,
    ],
    zh: [
      `${folder} 中没有 ${name} 自己的文件，${name} 可能根本不会读取这里。`,
      `除非你已让 ${name} 把设置保存在这里，否则请在“设置”中恢复默认文件夹。`,
    ],
  }),
  'host-gone': (name: string, folder: string, host: string) => ({
    en: [
      `Qiongli was installed in ${name}, but its folder, ${folder}, is gone.`,
      `If you no longer use ${name}, press Remove in the app or run "qiongli remove ${host}". If the folder is on a drive, reconnect it.`,
    ],
    zh: [
      `穷理曾安装到 ${name}，但它的文件夹 ${folder} 已不存在。`,
      `如果不再使用 ${name}，请在应用中点击“移除”，或运行 "qiongli remove ${host}"。若该文件夹在外接磁盘上，请重新连接。`,
    ],
  }),
  'installed-elsewhere': (there: string, here: string, host: string) => ({
    en: [
      `Qiongli was installed in ${there}, but this check looked in ${here}.`,
      `If the host uses the first, choose it in the app or add --folder and that path to your command. Otherwise run "qiongli install ${host}".`,
    ],
    zh: [
      `穷理安装在 ${there}，但本次检查的是 ${here}。`,
      `如果宿主使用的是前者，请在应用中选择它，或在命令中加上 --folder 和该路径；否则请运行 "qiongli install ${host}"。`,
    ],
  }),
  'wrong-user': (home: string) => ({
    en: [
      `Qiongli is running as root, but ${home} belongs to someone else, who could not use files that root writes.`,
      'Run it as that person, for example "sudo -H -u <name> qiongli …".',
    ],
    zh: [
      `穷理正以 root 身份运行，但 ${home} 属于其他用户，该用户无法使用 root 写入的文件。`,
      '请以该用户身份运行，例如 "sudo -H -u <用户名> qiongli …"。',
    ],
  }),
  'plugin-conflict': (folder: string) => ({
    en: [
      `${folder} holds files that this Qiongli did not write, so it leaves them alone.`,
      'Move that folder somewhere outside the skills folder, then try again.',
    ],
    zh: [`${folder} 中的文件不是本穷理写入的，因此不会改动它们。`, '请把该文件夹移到 skills 文件夹之外，然后重试。'],
  }),
  'config-entry-conflict': (file: string, key: string) => ({
    location: { file },
    en: [
      `${file} already has an entry ${key} that this Qiongli did not write, so it leaves it alone.`,
      'Rename or delete that entry, then try again.',
    ],
    zh: [`${file} 中已有不是本穷理写入的条目 ${key}，因此不会改动它。`, '请重命名或删除该条目，然后重试。'],
  }),
  'config-entry-missing': (file: string, key: string, host: string) => ({
    location: { file },
    en: [
      `Qiongli's entry ${key} is gone from ${file}. It was removed, or a program saved an older copy of the file.`,
      repair(host).en,
    ],
    zh: [`${file} 中穷理的条目 ${key} 不见了：可能被删除，或有程序保存了该文件的旧副本。`, repair(host).zh],
  }),
  'config-entry-edited': (file: string, key: string, host: string) => ({
    location: { file },
    en: [`Qiongli's entry ${key} in ${file} was changed.`, repair(host).en],
    zh: [`${file} 中穷理的条目 ${key} 被修改过。`, repair(host).zh],
  }),
  'plugin-missing': (folder: string, host: string) => ({
    en: [`Qiongli's plugin folder, ${folder}, is gone.`, repair(host).en],
    zh: [`穷理的插件文件夹 ${folder} 不见了。`, repair(host).zh],
  }),
  'marker-missing': (file: string, host: string) => ({
    location: { file },
    en: [`${file} is missing or damaged, so Qiongli cannot check its files.`, repair(host).en],
    zh: [`${file} 已丢失或损坏，穷理无法检查自己的文件。`, repair(host).zh],
  }),
  'file-missing': (file: string, host: string) => ({
    location: { file },
    en: [`${file} is missing.`, repair(host).en],
    zh: [`缺少 ${file}。`, repair(host).zh],
  }),
  'file-edited': (file: string, host: string) => ({
    location: { file },
    en: [`${file} was changed after Qiongli wrote it.`, `${repair(host).en} The changed file is kept in a backup.`],
    zh: [`${file} 在穷理写入后被修改过。`, `${repair(host).zh}修改过的文件会保存在备份中。`],
  }),
  'file-has-bom': (file: string, host: string) => ({
    location: { file },
    en: [`An editor saved ${file} with a byte-order mark, which makes hosts skip some files.`, repair(host).en],
    zh: [`编辑器保存 ${file} 时加上了字节顺序标记（BOM），宿主可能因此跳过它。`, repair(host).zh],
  }),
  'file-linked': (file: string, host: string) => ({
    location: { file },
    en: [`${file} was replaced by a link, which a host may not follow.`, repair(host).en],
    zh: [`${file} 被替换成了链接，宿主可能不会读取它。`, repair(host).zh],
  }),
  'data-folder-differs': (theirs: string, ours: string, host: string) => ({
    en: [
      `The host's Qiongli keeps its data in ${theirs}, but this one uses ${ours}, so they do not see each other's work.`,
      `Set QIONGLI_HOME to the first, or run "qiongli repair ${host}" to move the host to the second.`,
    ],
    zh: [
      `宿主中的穷理把数据保存在 ${theirs}，而当前程序使用 ${ours}，两者看不到彼此的工作。`,
      `请将 QIONGLI_HOME 设为前者，或运行 "qiongli repair ${host}" 让宿主改用后者。`,
    ],
  }),
  'data-folder-moved': (folder: string, host: string) => ({
    en: [
      `Your projects, runs and drafts have moved to ${folder}, where the host's older Qiongli cannot reach them.`,
      repair(host).en,
    ],
    zh: [`你的项目、运行和草稿已移至 ${folder}，宿主中较旧的穷理无法访问它们。`, repair(host).zh],
  }),
  'change-interrupted': (id: string, host: string) => ({
    en: [`The change ${id} has not finished: it was cut short, or is still under way.`, repair(host).en],
    zh: [`更改 ${id} 尚未完成：它被中断了，或仍在进行中。`, repair(host).zh],
  }),
  'copy-edited': (name: string, files: string[], host: string) => ({
    en: [
      `${name} deletes its copy of Qiongli whenever it takes a new one, and someone has edited or added to that copy: ${files.join(', ')}.`,
      `Press Repair in the app, or run "qiongli repair ${host} --activate", to move that to a backup. Keep your own skills in ${name}'s skills folder.`,
    ],
    zh: [
      `${name} 每次载入新的穷理副本时都会删除旧副本，而旧副本中有被人修改或添加的文件：${files.join('、')}。`,
      `请在应用中点击“修复”，或运行 "qiongli repair ${host} --activate"，把它们移入备份。你自己的技能请放在 ${name} 的技能文件夹中。`,
    ],
  }),
  'work-unlisted': (data: string) => ({
    en: [
      `An earlier database was lost, so the app no longer lists some drafts and backups of your research files. They are still in the folders "drafts" and "backups" in ${data}.`,
      'Your project folders are untouched: add them again under Projects. Drafts are plain text, and in each backup receipt.json says which file is which.',
    ],
    zh: [
      `之前的数据库已丢失，应用不再列出部分草稿和研究文件的备份。它们仍在 ${data} 的 "drafts" 和 "backups" 文件夹中。`,
      '你的项目文件夹未受影响，请在“项目”中重新添加。草稿是纯文本；每份备份中的 receipt.json 说明了各文件的来源。',
    ],
  }),
  'executable-missing': (file: string) => ({
    location: { file },
    en: [`Qiongli's own program, ${file}, is missing.`, reinstall.en],
    zh: [`穷理自身的程序 ${file} 不见了。`, reinstall.zh],
  }),
  'runtime-missing': (command: string, host: string) => ({
    en: [`The program that the host starts, ${command}, is gone. Antivirus software can do this.`, repair(host).en],
    zh: [`宿主要启动的程序 ${command} 不见了，可能是被杀毒软件移除。`, repair(host).zh],
  }),
  'runtime-not-executable': (command: string, host: string) => ({
    en: [`The program that the host starts, ${command}, has lost its permission to run.`, repair(host).en],
    zh: [`宿主要启动的程序 ${command} 失去了执行权限。`, repair(host).zh],
  }),
  'runtime-damaged': (command: string, host: string) => ({
    en: [`The program that the host starts, ${command}, is not as Qiongli wrote it.`, repair(host).en],
    zh: [`宿主要启动的程序 ${command} 与穷理写入时不一致。`, repair(host).zh],
  }),
  'repair-needs-original': (command: string) => ({
    en: [
      `${command} is damaged, and cannot be repaired from itself.`,
      'Press Repair in the app, which has its own copy.',
    ],
    zh: [`${command} 已损坏，无法用它自身来修复。`, '请在应用中点击“修复”，应用自带一份副本。'],
  }),
  'runtime-in-use': (folder: string) => ({
    en: [`${folder} could not be deleted. A host may still be running it.`, 'Close your hosts and try again.'],
    zh: [`无法删除 ${folder}，可能仍有宿主在运行它。`, '请关闭宿主后重试。'],
  }),
  'sidecar-blocked': (command: string) => ({
    en: [
      `This computer does not allow ${command} to run.`,
      'Ask your administrator to allow it, or set QIONGLI_HOME to a folder where programs may run and repair.',
    ],
    zh: [
      `这台电脑不允许运行 ${command}。`,
      '请让管理员允许它运行，或将 QIONGLI_HOME 设为允许运行程序的文件夹后再修复。',
    ],
  }),
  'sidecar-failed': (command: string, ending: string) => ({
    en: [`${command} stopped before it listed its tools (${ending}).`, reinstall.en],
    zh: [`${command} 在列出工具之前就停止了（${ending}）。`, reinstall.zh],
  }),
  'sidecar-hangs': (command: string, seconds: number) => ({
    en: [
      `${command} did not answer within ${seconds} seconds.`,
      'Verify again. If it stays slow, ask your administrator whether security software is holding it up.',
    ],
    zh: [`${command} 在 ${seconds} 秒内没有响应。`, '请再次验证。若仍然很慢，请询问管理员是否有安全软件在拦截它。'],
  }),
  'sidecar-noisy': (command: string) => ({
    en: [`${command} printed something that hosts cannot read.`, reinstall.en],
    zh: [`${command} 输出了宿主无法读取的内容。`, reinstall.zh],
  }),
  'sidecar-without-tools': (command: string) => ({
    en: [`${command} started, but did not offer Qiongli's tools.`, reinstall.en],
    zh: [`${command} 已启动，但没有提供穷理的工具。`, reinstall.zh],
  }),
  'finish-unavailable': (program: string, link: string, host: string, menu: string) => ({
    en: [
      `Qiongli found no "${program}" command to run, so one step is left.`,
      `Open ${menu} in ${host} once, or open ${link}`,
    ],
    zh: [`穷理没有找到可运行的 "${program}" 命令，因此还差一步。`, `请在 ${host} 中打开一次 ${menu}，或打开 ${link}`],
  }),
  'finish-failed': (command: string, ending: string, host: string, menu: string) => ({
    en: [`"${command}" failed (${ending}).`, `Run it in a terminal to see why, or open ${menu} in ${host} once.`],
    zh: [`"${command}" 运行失败（${ending}）。`, `请在终端中运行它以查看原因，或在 ${host} 中打开一次 ${menu}。`],
  }),
  'finish-hangs': (command: string, link: string, host: string, menu: string) => ({
    en: [`"${command}" did not end within a minute, and was stopped.`, `Open ${menu} in ${host} once, or open ${link}`],
    zh: [`"${command}" 一分钟内没有结束，已被终止。`, `请在 ${host} 中打开一次 ${menu}，或打开 ${link}`],
  }),
});
