export { SidecarNotice } from './SidecarNotice.tsx';
export { Support } from './Support.tsx';
