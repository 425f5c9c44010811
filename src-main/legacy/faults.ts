import { faults } from '../../src-core/errors.ts';

const CLEAN_UP = [
  'Clean up under Support in the app, or run "qiongli legacy clean". You see a preview first, and it can be undone.',
  '请在应用的“支持”页面中清理，或运行 "qiongli legacy clean"。清理前会先显示预览，之后也可以撤销。',
] as const;

export const legacyFault = faults({
  'legacy-skill': (path: string) => ({
    en: [`${path} is a skill of an earlier Qiongli, and the model may follow it instead of this one.`, CLEAN_UP[0]],
    zh: [`${path} 是旧版穷理的技能，模型可能会遵循它而不是当前版本。`, CLEAN_UP[1]],
  }),
  'legacy-server': (path: string) => ({
    en: [`${path} still starts the server of Qiongli 1.x, whose tools compete with this version's.`, CLEAN_UP[0]],
    zh: [`${path} 仍在启动穷理 1.x 的服务器，其工具会与当前版本冲突。`, CLEAN_UP[1]],
  }),
  'legacy-plugin': (plugin: string) => ({
    en: [`The plugin ${plugin} of an earlier Qiongli is still loaded beside this one.`, CLEAN_UP[0]],
    zh: [`旧版穷理的插件 ${plugin} 仍与当前版本同时加载。`, CLEAN_UP[1]],
  }),
  'legacy-plugin-recorded': (id: string) => ({
    en: [
      `Claude Code still has the plugin ${id} of an earlier Qiongli installed.`,
      `Run "claude plugin uninstall ${id}". Qiongli does not edit Claude Code's own records.`,
    ],
    zh: [
      `Claude Code 中仍安装着旧版穷理的插件 ${id}。`,
      `请运行 "claude plugin uninstall ${id}"。穷理不会修改 Claude Code 自己的记录。`,
    ],
  }),
  'credential-none': () => ({
    en: ['No settings of an earlier Qiongli name a model credential.', 'There is nothing to remove.'],
    zh: ['旧版穷理的设置中没有模型凭据。', '无需移除。'],
  }),
  'keychain-unavailable': () => ({
    en: [
      'The system keychain is locked or cannot be reached, so the old credential was not removed. Nothing was changed.',
      'Sign in to the desktop, unlock the keychain and try again. On Linux, libsecret and a keyring must be installed.',
    ],
    zh: [
      '系统钥匙串已锁定或无法访问，旧凭据未被移除，未做任何更改。',
      '请登录桌面并解锁钥匙串后重试。在 Linux 上需要安装 libsecret 和密钥环。',
    ],
  }),
});
