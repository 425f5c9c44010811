import { useSyncExternalStore, type ReactNode } from 'react';
import { useLanguage } from './messages.ts';

const MINUTE = 60_000;
const UNITS = [
  ['year', 365 * 24 * 60],
  ['month', 30 * 24 * 60],
  ['day', 24 * 60],
  ['hour', 60],
  ['minute', 1],
] as const;

function subscribeToMinutes(tick: () => void): () => void {
  const timer = setInterval(tick, MINUTE);
  return () => clearInterval(timer);
}

/** How many minutes ago a time was. Whatever uses it is drawn again each minute. */
export function useMinutesSince(): (at: string) => number {
  useSyncExternalStore(subscribeToMinutes, () => Math.floor(Date.now() / MINUTE));
  return (at) => (Date.now() - Date.parse(at)) / MINUTE;
}

/** Words a time as "2 minutes ago", and keeps it true. */
export function useAgo(): (at: string) => string {
  const language = useLanguage();
  const minutesSince = useMinutesSince();
  return (at) => {
    const minutes = minutesSince(at);
    const unit = UNITS.find(([, length]) => minutes >= length);
    if (!unit) return { en: 'just now', zh: '刚刚' }[language];
    return new Intl.RelativeTimeFormat(language).format(-Math.floor(minutes / unit[1]), unit[0]);
  };
}

export function Moment({ at }: { at: string }): ReactNode {
  const shown = new Date(at).toLocaleString(useLanguage(), { dateStyle: 'medium', timeStyle: 'short' });
  return <time dateTime={at}>{shown}</time>;
}
