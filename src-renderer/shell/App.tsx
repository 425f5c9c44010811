import { lazy, Suspense, useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { Changes } from '../changes/ChangeDialog.tsx';
import { Guarded } from '../design/Guarded.tsx';
import { History } from '../history/History.tsx';
import { Hosts } from '../hosts/Hosts.tsx';
import { LanguageContext } from '../language/messages.ts';
import { Overview } from '../overview/Overview.tsx';
import { Project } from '../projects/Project.tsx';
import { Projects } from '../projects/Projects.tsx';
import { useView } from '../requests.ts';
import { Run } from '../runs/Run.tsx';
import { Settings } from '../settings/Settings.tsx';
import { Support } from '../support/Support.tsx';
import { AppStateContext } from './app-state.ts';
import { Sidebar } from './Sidebar.tsx';
import './shell.css';

// Its Markdown and diff libraries would slow every start.
const Review = lazy(async () => ({ default: (await import('../review/Review.tsx')).Review }));

addEventListener('contextmenu', ({ target }) => {
  if (target instanceof HTMLTextAreaElement || !getSelection()!.isCollapsed)
    void qiongli.ask('app.editMenu', undefined);
});

function onRouteChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function screenAt([section, id, taskId]: string[]): ReactNode {
  if (section === 'projects') return id ? <Project projectId={id} /> : <Projects />;
  if (section === 'runs' && id) return <Run runId={id} />;
  if (section === 'review' && id && taskId) return <Review runId={id} taskId={taskId} />;
  if (section === 'hosts') return <Hosts />;
  if (section === 'history') return <History />;
  if (section === 'support') return <Support />;
  if (section === 'settings') return <Settings />;
  return <Overview />;
}

export function App(): ReactNode {
  const hash = useSyncExternalStore(onRouteChange, () => location.hash);
  const state = useView('app.state', undefined).data;
  useEffect(() => document.documentElement.setAttribute('lang', state?.language === 'zh' ? 'zh-Hans' : 'en'), [state]);
  if (!state) return null;
  const route = hash.split('/').slice(1);
  return (
    <AppStateContext value={state}>
      <LanguageContext value={state.language}>
        <Sidebar section={route[0] ?? ''} />
        <Changes>
          <main key={hash}>
            <Guarded>
              <Suspense>{screenAt(route)}</Suspense>
            </Guarded>
          </main>
        </Changes>
      </LanguageContext>
    </AppStateContext>
  );
}
