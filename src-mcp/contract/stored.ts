import { z } from 'zod';
import { canonical } from '../../src-core/digest.ts';
import { faults } from '../../src-core/errors.ts';

export const Digest = z.string().regex(/^[0-9a-f]{64}$/);
export const Time = z.string().max(40);

/** Every stored contract document carries this. */
export const CONTRACT_VERSION = 1;
export const Version = z.literal(CONTRACT_VERSION);

export const documentFault = faults({
  'non-canonical-document': (name: string) => ({
    en: [
      `The stored ${name} is not as Qiongli wrote it.`,
      'Start the task again in a new run. The project’s files are not affected.',
    ],
    zh: [`保存的记录（${name}）已不是穷理写入时的样子。`, '请在新的运行中重新开始该任务。项目文件不受影响。'],
  }),
  'document-too-new': (name: string) => ({
    en: [
      `The stored ${name} was written by a newer Qiongli.`,
      'Update Qiongli in this host, then start a new conversation.',
    ],
    zh: [`保存的记录（${name}）由更新版本的穷理写入。`, '请在此宿主中更新穷理，然后开始新的对话。'],
  }),
});

/** Accepts only the RFC 8785 form of a document that fits its closed schema. */
export function parseStored<Document>(schema: z.ZodType<Document>, text: string, name: string): Document {
  let found: { version?: number } | null;
  try {
    found = JSON.parse(text);
  } catch {
    throw documentFault('non-canonical-document', name);
  }
  if ((found?.version ?? 0) > CONTRACT_VERSION) throw documentFault('document-too-new', name);
  const { data } = schema.safeParse(found);
  if (data === undefined || canonical(data) !== text) throw documentFault('non-canonical-document', name);
  return data;
}
