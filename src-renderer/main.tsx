import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import './design/tokens.css';
import './design/base.css';
import './design/parts.css';
import { queries, refresh } from './requests.ts';
import { App } from './shell/App.tsx';

qiongli.onChange(() => void refresh());

createRoot(document.querySelector('#app')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
