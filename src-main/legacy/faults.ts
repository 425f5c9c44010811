import { faults } from '../../src-core/errors.ts';

export const legacyFault = faults({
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
