import type { ReactNode } from 'react';
import { messages } from '../shared/language/messages.ts';
import { CheckBadge, TONES, useStateMeanings } from './states.tsx';
import type { Check, Stop } from './stops.ts';

const useText = messages({
  title: ['Choose a sentence to see what it rests on', '选择一个句子，查看它的依据'],
  keys: ['Keys', '快捷键'],
  M: ['Next mark', '下一处标记'],
  C: ['Next change', '下一处改动'],
  Shift: ['With either, the previous one', '同时按下则回到上一处'],
  '↑ ↓': ['Sentence by sentence', '逐句移动'],
  X: ['Leave out or accept', '不采用或采用改动'],
  E: ['Edit the wording', '修改措辞'],
  N: ['Comment on the sentence', '为句子写批注'],
  Esc: ['Back to this guide', '回到本说明'],
});

/** Fills the evidence pane until a sentence is chosen: the count of each state, its meaning, and the keys. */
export function Guide({
  stops,
  isDraft,
  children,
}: {
  stops: Stop[];
  isDraft: boolean;
  children: ReactNode;
}): ReactNode {
  const t = useText();
  const meanings = useStateMeanings();
  const checks = Map.groupBy(
    stops.flatMap(({ part }) => part.checks),
    ({ state }) => state,
  );
  const states = (Object.keys(TONES) as Check['state'][]).filter((state) => checks.has(state));
  const keys = (['M', 'C', 'Shift', '↑ ↓', 'X', 'E', 'N', 'Esc'] as const).filter(
    (key) => isDraft || !/^[CXEN]$/.test(key),
  );
  return (
    <div className="guide">
      <h2>{t.title}</h2>
      {states.length > 0 && (
        <ul className="tally">
          {states.map((state) => (
            <li key={state}>
              <strong>{checks.get(state)!.length}</strong>
              <CheckBadge state={state} />
              <span className="muted small">{meanings[state]}</span>
            </li>
          ))}
        </ul>
      )}
      {children}
      <ul className="keys muted small" aria-label={t.keys}>
        {keys.map((key) => (
          <li key={key}>
            <kbd>{key}</kbd>
            {t[key]}
          </li>
        ))}
      </ul>
    </div>
  );
}
