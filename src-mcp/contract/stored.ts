import { z } from 'zod';
import { canonical } from '../../src-core/digest.ts';
import { faults } from '../../src-core/errors.ts';

export const Digest = z.string().regex(/^[0-9a-f]{64}$/);
export const Time = z.string().max(40);

/** The version in which a document is stored, whatever it has been upgraded to in memory. */
export const Version = z.int().min(1);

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

/** A released version of a document, and the way between it and today's. */
interface EarlierVersion<Document, Stored = unknown> {
  schema: z.ZodType<Stored>;
  upgrade(stored: Stored): Document;
  downgrade(document: Document): Stored;
}

export interface DocumentKind<Document> {
  latest: number;
  /** Accepts only the RFC 8785 form of a document that fits the closed schema of its version. */
  parse(text: string, name: string): Document;
  /** Writes a document in its own version. */
  serialise(document: Document): string;
}

/** `earlier` starts at version 1, and `schema` is the version after the last of them. */
export function defineDocument<Document extends { version: number }>(
  schema: z.ZodType<Document>,
  ...earlier: EarlierVersion<Document>[]
): DocumentKind<Document> {
  const keep = (document: Document): Document => document;
  const versions: EarlierVersion<Document>[] = [...earlier, { schema, upgrade: keep, downgrade: keep }];
  return {
    latest: versions.length,
    parse(text, name) {
      let found: { version?: number } | null;
      try {
        found = JSON.parse(text);
      } catch {
        throw documentFault('non-canonical-document', name);
      }
      const number = found?.version ?? 0;
      if (number > versions.length) throw documentFault('document-too-new', name);
      const version = versions[number - 1];
      const stored = version?.schema.safeParse(found).data;
      if (stored === undefined || canonical(stored) !== text) throw documentFault('non-canonical-document', name);
      return version!.upgrade(stored);
    },
    serialise(document) {
      const version = versions[document.version - 1]!;
      return canonical(version.schema.parse(version.downgrade(document)));
    },
  };
}
