export { Changes } from './ChangeDialog.tsx';
export { FileDiffs } from './FileDiffs.tsx';
