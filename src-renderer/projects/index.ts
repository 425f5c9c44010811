export { Project } from './Project.tsx';
export { AddProject, Projects } from './Projects.tsx';
