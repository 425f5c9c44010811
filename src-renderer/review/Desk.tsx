// The text on the left, and on the right what its selected sentence rests on.
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { Button, Choice } from '../shared/design/controls.tsx';
import { count, messages } from '../shared/language/messages.ts';
import './desk.css';
import { Evidence } from './Evidence.tsx';
import { Guide } from './Guide.tsx';
import { Prose, type Typed } from './Prose.tsx';
import { findNextStop, focusStop, hasMark, isOnPdfPage, listStops, type DeskDocument, type Stop } from './stops.ts';

const useText = messages({
  text: ['The text', '正文'],
  evidence: ['Evidence', '证据'],
  marks: (marks: number) => [count(marks, 'mark'), `${marks} 处标记`],
  changes: (changes: number) => [count(changes, 'change'), `${changes} 处改动`],
  mark: (at: number, of: number) => [`Mark ${at} of ${of}`, `标记 ${at} / ${of}`],
  change: (at: number, of: number) => [`Change ${at} of ${of}`, `改动 ${at} / ${of}`],
  view: ['How to show the draft', '草稿的显示方式'],
  prose: ['Prose', '正文'],
  source: ['Source diff', '源文件差异'],
});

/** What a draft has and a manuscript has not. */
export interface DraftTools {
  newFiles: Set<string>;
  typed: Map<string, Typed>;
  sourceDiff: ReactNode;
  /** Stays in view under the text. */
  findings: ReactNode;
  renderActions(stop: Stop): ReactNode;
  /** Returns whether it knew the key. */
  onKey(key: string, stop: Stop): boolean;
}

interface DeskProps {
  projectId: string;
  documents: DeskDocument[];
  /** Above the text. */
  preface: ReactNode;
  /** In the guide. */
  remarks?: ReactNode;
  tools?: DraftTools;
}

const NONE = new Map<string, Typed>();

function isShortcut({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey && !(target as Element).closest('textarea, dialog');
}

export function Desk({ projectId, documents, preface, remarks, tools }: DeskProps): ReactNode {
  const t = useText();
  const [selected, setSelected] = useState<string>();
  const [view, setView] = useState<'prose' | 'source'>('prose');
  const stops = useMemo(() => listStops(documents), [documents]);
  const stop = stops.find(({ id }) => id === selected);
  const marks = stops.filter(({ part }) => hasMark(part));
  const changes = stops.filter(({ part }) => part.change);
  const entry = stop ?? (tools && stops.find(({ part }) => part.change || part.checks.length > 0)) ?? stops[0];

  function goToNext(test: (one: Stop) => boolean, isBackwards: boolean): void {
    const next = findNextStop(stops, selected, isBackwards, test);
    if (!next) return;
    setSelected(next.id);
    setView('prose');
    if (view === 'prose') focusStop(next.id);
    else requestAnimationFrame(() => focusStop(next.id));
  }
  const goToMark = (isBackwards: boolean): void => goToNext(({ part }) => hasMark(part), isBackwards);
  const goToChange = (isBackwards: boolean): void => goToNext(({ part }) => !!part.change, isBackwards);

  const followKey = useEffectEvent((event: KeyboardEvent) => {
    if (!isShortcut(event)) return;
    const key = event.key.toLowerCase();
    const isOnPart = (event.target as Element).matches('.part');
    if (key === 'm') goToMark(event.shiftKey);
    else if (key === 'c') goToChange(event.shiftKey);
    else if (key === 'escape') setSelected(undefined);
    else if (isOnPart && (key === 'arrowdown' || key === 'arrowup'))
      goToNext(({ id }) => !!document.getElementById(id), key === 'arrowup');
    else if (!stop || event.repeat || !tools?.onKey(key, stop)) return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => followKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  // Drawing any page starts the parser, which takes far longer than a page does.
  const { path, page } =
    stops.flatMap(({ part }) => part.checks.flatMap((one) => one.passages)).find(isOnPdfPage) ?? {};
  useEffect(() => {
    if (path && page) void qiongli.ask('source.page', { projectId, path, page });
  }, [projectId, path, page]);

  const markAt = stop ? marks.indexOf(stop) + 1 : 0;
  const changeAt = stop ? changes.indexOf(stop) + 1 : 0;
  return (
    <div className="panes">
      <section className="text-pane" aria-label={t.text}>
        <div className="toolbar row">
          <Button
            icon={marks.length > 0 ? 'alert' : undefined}
            disabled={marks.length === 0}
            onClick={() => goToMark(false)}
          >
            {markAt ? t.mark(markAt, marks.length) : t.marks(marks.length)}
            <kbd aria-hidden>M</kbd>
          </Button>
          {tools && (
            <>
              <Button disabled={changes.length === 0} onClick={() => goToChange(false)}>
                {changeAt ? t.change(changeAt, changes.length) : t.changes(changes.length)}
                <kbd aria-hidden>C</kbd>
              </Button>
              <span className="spacer" />
              <Choice label={t.view} value={view} options={{ prose: t.prose, source: t.source }} onChange={setView} />
            </>
          )}
        </div>
        <div className="sheet" onFocus={({ target }) => target.matches('.part') && setSelected(target.id)}>
          {view === 'source' ? (
            tools?.sourceDiff
          ) : (
            <>
              {preface}
              {documents.map((one, file) => (
                <Prose
                  key={file}
                  document={one}
                  file={file}
                  isNew={!!tools?.newFiles.has(one.path)}
                  folds={!!tools}
                  selected={selected}
                  entry={entry?.id}
                  typed={tools?.typed ?? NONE}
                />
              ))}
            </>
          )}
        </div>
        {tools?.findings}
      </section>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it. */}
      <section className="evidence-pane" aria-label={t.evidence} tabIndex={0}>
        {stop ? (
          <>
            {tools?.renderActions(stop)}
            <Evidence key={stop.id} projectId={projectId} checks={stop.part.checks} />
          </>
        ) : (
          <Guide stops={stops} isDraft={!!tools}>
            {remarks}
          </Guide>
        )}
      </section>
    </div>
  );
}
