import { createContext, use } from 'react';
import type { Language } from '../../../src-main/app/contract.ts';

export const LanguageContext = createContext<Language>('en');

type Pair = readonly [en: string, zh: string];
type MessageTable = Record<string, Pair | ((...facts: never[]) => Pair)>;
export type Text<Of extends MessageTable> = {
  [Key in keyof Of]: Of[Key] extends (...facts: infer Facts) => Pair ? (...facts: Facts) => string : string;
};

export function useLanguage(): Language {
  return use(LanguageContext);
}

/** Makes the hook that words a screen. A message is a pair, so one that lacks a language does not compile. */
export function messages<Of extends MessageTable>(table: Of): () => Text<Of> {
  const side = (at: 0 | 1): Text<Of> =>
    Object.fromEntries(
      Object.entries(table).map(([key, entry]) => [
        key,
        typeof entry === 'function' ? (...facts: never[]) => entry(...facts)[at] : entry[at],
      ]),
    ) as Text<Of>;
  const texts = { en: side(0), zh: side(1) };
  return function useText() {
    return texts[useLanguage()];
  };
}

/** For English, which has plurals. */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}
