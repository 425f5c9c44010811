import { QiongliError, type Language } from '../../src-core/errors.ts';

/** JSON, with every error in it worded for the reader. */
export function serialiseInLanguage(reply: unknown, language: Language): string {
  return JSON.stringify(reply, function (this: Record<string, unknown>, key, value) {
    const original = this[key];
    return original instanceof QiongliError ? original.in(language) : value;
  });
}
