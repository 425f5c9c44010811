import { createHash, randomBytes } from 'node:crypto';
import canonicalize from 'canonicalize';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** RFC 8785 JSON. */
export function canonical(document: unknown): string {
  return canonicalize(document) ?? 'null';
}

/** Short enough for a person to type and a model to copy. */
export function newId(prefix: string): string {
  return `${prefix}-${randomBytes(6).toString('hex')}`;
}
