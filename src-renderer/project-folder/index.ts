export { FindFolder } from './FindFolder.tsx';
export { ForgetProject } from './ForgetProject.tsx';
export { MissingFolder } from './MissingFolder.tsx';
