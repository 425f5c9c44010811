import { faults } from '../../src-core/errors.ts';

export const deskFault = faults({
  'desk-stopped': () => ({
    en: [
      'The part of Qiongli that reads drafts and sources stopped before it had finished.',
      'Try again. History shows whether an approval was written.',
    ],
    zh: ['穷理中负责读取草稿和资料的部分在完成前停止了。', '请重试。批准是否已写入，可在“历史”中查看。'],
  }),
});
