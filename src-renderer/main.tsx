import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import './shared/design/tokens.css';
import './shared/design/base.css';
import './shared/design/parts.css';
import { prefetch, queries, refresh } from './shared/state/requests.ts';
import { App } from './shell/App.tsx';

qiongli.onChange(() => void refresh());

// Asked together, these let the Overview be drawn once, whole.
await Promise.all([
  prefetch('app.state', undefined),
  prefetch('hosts.status', undefined),
  prefetch('projects.overview', undefined),
  prefetch('runs.list', { only: 'needs-person', page: 0 }),
  prefetch('runs.list', { only: 'unattended', page: 0 }),
]);

createRoot(document.querySelector('#app')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
