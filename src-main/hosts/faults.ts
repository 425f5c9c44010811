import { faults, type QiongliError } from '../../src-core/errors.ts';

const finish = {
  en: 'Press Finish in Codex in the app, open /plugins in Codex, or run "qiongli install codex --activate". Then start a new thread.',
  zh: '请在应用中点击“在 Codex 中完成”，或在 Codex 中打开 /plugins，或运行 "qiongli install codex --activate"，然后开始新的对话。',
};
const recopy = {
  en: 'Press Repair and then Finish in Codex in the app, or run "qiongli repair codex --activate".',
  zh: '请在应用中先点击“修复”，再点击“在 Codex 中完成”；或运行 "qiongli repair codex --activate"。',
};

/** What a host's own files can show to stand in Qiongli's way. */
export const hostFault = faults({
  'host-unknown': (id: string, known: string) => ({
    en: [`Qiongli does not know a host named "${id}".`, `Use one of: ${known}.`],
    zh: [`穷理不认识名为“${id}”的宿主。`, `请使用以下之一：${known}。`],
  }),
  'host-config-invalid': (file: string, key: string) => ({
    location: { file },
    en: [
      `In ${file}, ${key} has the wrong kind of value, so the host rejects the whole file.`,
      'Correct it in a text editor. A switch must be true or false, without quotation marks.',
    ],
    zh: [
      `${file} 中 ${key} 的值类型不对，宿主会因此拒绝整个文件。`,
      '请用文本编辑器改正。开关的值必须是 true 或 false，且不加引号。',
    ],
  }),
  'host-older-than-tested': (host: string, seen: string, tested: string) => ({
    en: [
      `${host}'s files were last written by version ${seen}. Qiongli is tested with ${tested}.`,
      `If Qiongli does not appear, update ${host}.`,
    ],
    zh: [`${host} 的文件最近由 ${seen} 版写入，而穷理是在 ${tested} 版上测试的。`, `如果看不到穷理，请更新 ${host}。`],
  }),
  'plugin-disabled': (host: string, file: string, command: string) => ({
    location: { file },
    en: [
      `Qiongli is switched off in ${host}, by ${file}.`,
      `To use it, type ${command} in ${host} and enable Qiongli.`,
    ],
    zh: [`穷理已在 ${host} 中被停用（见 ${file}）。`, `如需使用，请在 ${host} 中输入 ${command} 并启用穷理。`],
  }),
  'plugins-switched-off': (file: string) => ({
    location: { file },
    en: [
      'All plugins are switched off in Codex.',
      `To use Qiongli, delete "plugins = false" under [features] in ${file}.`,
    ],
    zh: ['Codex 的所有插件都已停用。', `如需使用穷理，请删除 ${file} 中 [features] 下的 "plugins = false"。`],
  }),
  'server-disabled': (host: string, file: string) => ({
    location: { file },
    en: [
      `Qiongli's tools are switched off in ${host}, though its skills still load.`,
      `To use them, delete "enabled = false" under Qiongli's mcp_servers table in ${file}.`,
    ],
    zh: [
      `穷理的工具已在 ${host} 中被停用，但技能仍会加载。`,
      `如需使用，请删除 ${file} 中穷理的 mcp_servers 表下的 "enabled = false"。`,
    ],
  }),
  'disabled-in-project': (file: string) => ({
    location: { file },
    en: [`Qiongli is switched off for one project, by ${file}.`, 'To use it there, delete that setting from the file.'],
    zh: [`穷理在一个项目中被停用（见 ${file}）。`, '如需在该项目中使用，请从该文件中删除此设置。'],
  }),
  'server-disabled-in-project': (project: string) => ({
    en: [
      `Qiongli's tools are switched off for ${project}.`,
      'To use them, open Claude Code there, type /mcp and enable plugin:qiongli:qiongli.',
    ],
    zh: [
      `穷理的工具在 ${project} 中被停用。`,
      '如需使用，请在该文件夹中打开 Claude Code，输入 /mcp 并启用 plugin:qiongli:qiongli。',
    ],
  }),
  'server-denied': (file: string) => ({
    location: { file },
    en: [`${file} denies Qiongli's tools.`, 'To use them, delete plugin:qiongli:qiongli from deniedMcpServers there.'],
    zh: [`${file} 禁止了穷理的工具。`, '如需使用，请从其中的 deniedMcpServers 删除 plugin:qiongli:qiongli。'],
  }),
  'tools-denied': (file: string, rule: string) => ({
    location: { file },
    en: [`A rule in ${file} hides tools of Qiongli's.`, `To use them, delete ${rule} from permissions.deny there.`],
    zh: [`${file} 中的一条规则隐藏了穷理的工具。`, `如需使用，请从其中的 permissions.deny 删除 ${rule}。`],
  }),
  'server-shadowed': (file: string) => ({
    location: { file },
    en: [
      `${file} has its own server named qiongli, which Codex runs instead of Qiongli's.`,
      'If an earlier Qiongli left it, the clean-up under Support removes it. Otherwise rename or delete the [mcp_servers.qiongli] table in that file.',
    ],
    zh: [
      `${file} 中另有一个名为 qiongli 的服务器，Codex 会运行它而不是穷理。`,
      '若它是旧版穷理留下的，可在“支持”中清理。否则请重命名或删除该文件中的 [mcp_servers.qiongli] 表。',
    ],
  }),
  'server-replaced': (name: string, file: string) => ({
    location: { file },
    en: [
      `The server "${name}" in ${file} starts Qiongli too, so Claude Code drops the plugin's own and the skills lose their tools.`,
      `Run "claude mcp remove --scope user ${name}".`,
    ],
    zh: [
      `${file} 中的服务器“${name}”也会启动穷理，Claude Code 因此不再启动插件自带的服务器，技能将找不到工具。`,
      `请运行 "claude mcp remove --scope user ${name}"。`,
    ],
  }),
  'server-same-name': (file: string) => ({
    location: { file },
    en: [
      `${file} has another server named qiongli. Both run, and the model may pick the wrong one.`,
      'If you no longer need it, run "claude mcp remove --scope user qiongli".',
    ],
    zh: [
      `${file} 中另有一个名为 qiongli 的服务器。两者都会运行，模型可能选错。`,
      '如已不再需要，请运行 "claude mcp remove --scope user qiongli"。',
    ],
  }),
  'plugin-duplicated': (id: string) => ({
    en: [
      `Codex also has ${id} enabled. It lists the skills twice and starts only one of the two servers.`,
      `Disable it in /plugins, or run "codex plugin remove ${id}".`,
    ],
    zh: [
      `Codex 还启用了 ${id}。技能会重复列出，而两个服务器只会启动一个。`,
      `请在 /plugins 中停用它，或运行 "codex plugin remove ${id}"。`,
    ],
  }),
  'plugin-shadowed': (id: string) => ({
    en: [
      `The plugin ${id} takes Qiongli's name in Claude Code, even while it is disabled.`,
      `Run "claude plugin uninstall ${id}".`,
    ],
    zh: [
      `插件 ${id} 在 Claude Code 中占用了穷理的名称，即使已停用也是如此。`,
      `请运行 "claude plugin uninstall ${id}"。`,
    ],
  }),
  'plugin-sibling': (folder: string) => ({
    en: [
      `${folder} is also a plugin named qiongli, and Claude Code loads only one of the two.`,
      'Move that folder out of the skills folder.',
    ],
    zh: [`${folder} 也是名为 qiongli 的插件，Claude Code 只会加载其中一个。`, '请将该文件夹移出 skills 文件夹。'],
  }),
  'failure-remembered': () => ({
    en: [
      'Claude Code failed to start Qiongli a short while ago, and will not try again for 15 minutes.',
      'Press Repair in the app, or run "qiongli repair claude-code", to make it try at once.',
    ],
    zh: [
      'Claude Code 刚才启动穷理失败，15 分钟内不会重试。',
      '请在应用中点击“修复”，或运行 "qiongli repair claude-code"，让它立即重试。',
    ],
  }),
  'path-expanded': (command: string) => ({
    en: [
      `Claude Code reads part of ${command} as a variable, so it may not find the program.`,
      'Set QIONGLI_HOME to a folder with no "${" in its path, then repair.',
    ],
    zh: [
      `Claude Code 会把 ${command} 的一部分当作变量，因此可能找不到该程序。`,
      '请将 QIONGLI_HOME 设为路径中不含 "${" 的文件夹，然后修复。',
    ],
  }),
  'policy-blocks-plugin': (source: string, setting: string) => ({
    location: { file: source },
    en: [
      `Your organisation's policy in ${source} keeps Qiongli from loading (${setting}).`,
      'Send this message to your administrator. Qiongli cannot change a policy.',
    ],
    zh: [`你所在机构的策略（${source}）禁止加载穷理（${setting}）。`, '请把此消息发给管理员。穷理无法更改策略。'],
  }),
  'policy-blocks-server': (source: string, setting: string) => ({
    location: { file: source },
    en: [
      `Your organisation's policy in ${source} keeps Qiongli's tools from starting (${setting}).`,
      'Ask your administrator to allow the server plugin:qiongli:qiongli.',
    ],
    zh: [
      `你所在机构的策略（${source}）禁止启动穷理的工具（${setting}）。`,
      '请让管理员允许服务器 plugin:qiongli:qiongli。',
    ],
  }),
  'policy-sets-permissions': (source: string) => ({
    location: { file: source },
    en: [
      `Your organisation's policy in ${source} decides which tools may run without asking.`,
      'If Claude Code asks at every step, ask your administrator to allow mcp__plugin_qiongli_qiongli.',
    ],
    zh: [
      `你所在机构的策略（${source}）决定哪些工具可以不经询问直接运行。`,
      '如果 Claude Code 每一步都询问，请让管理员允许 mcp__plugin_qiongli_qiongli。',
    ],
  }),
  'policy-unreadable': (cause: QiongliError) => ({
    location: cause.location,
    en: [
      `Your organisation's policy cannot be read, which can stop Claude Code from starting. ${cause.message}`,
      'Send this message to your administrator.',
    ],
    zh: [`无法读取你所在机构的策略，Claude Code 可能因此无法启动。${cause.in('zh').message}`, '请把此消息发给管理员。'],
  }),
  'codex-runs-in-wsl': (file: string) => ({
    location: { file },
    en: [
      `Codex is set to run inside WSL (${file}), where the Windows paths of this install do not work.`,
      "Switch the agent environment to Windows in Codex's settings, or install the Linux build of Qiongli inside WSL.",
    ],
    zh: [
      `Codex 被设为在 WSL 中运行（见 ${file}），本次安装的 Windows 路径在那里无效。`,
      '请在 Codex 设置中把代理环境改为 Windows，或在 WSL 中安装 Linux 版穷理。',
    ],
  }),
  'codex-cache-missing': () => ({
    en: ['Codex has not picked Qiongli up yet.', finish.en],
    zh: ['Codex 尚未载入穷理。', finish.zh],
  }),
  'codex-cache-stale': () => ({
    en: ['Codex still uses its copy of an earlier Qiongli install.', finish.en],
    zh: ['Codex 仍在使用之前安装的穷理副本。', finish.zh],
  }),
  'codex-cache-empty': (folder: string) => ({
    en: [`Codex's copy of Qiongli, ${folder}, is empty.`, recopy.en],
    zh: [`Codex 中的穷理副本 ${folder} 是空的。`, recopy.zh],
  }),
  'codex-cache-differs': (file: string) => ({
    location: { file },
    en: [`Codex's copy of Qiongli differs from the install, at ${file}.`, recopy.en],
    zh: [`Codex 中的穷理副本与安装内容不一致：${file}。`, recopy.zh],
  }),
  'codex-cache-stray': (folder: string) => ({
    en: [`Codex takes the stray folder ${folder} for the newest Qiongli.`, recopy.en],
    zh: [`Codex 把多余的文件夹 ${folder} 当成了最新版穷理。`, recopy.zh],
  }),
});
