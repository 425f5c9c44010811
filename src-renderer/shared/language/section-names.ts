import { messages } from './messages.ts';

export const useSectionNames = messages({
  overview: ['Overview', '概览'],
  projects: ['Projects', '项目'],
  hosts: ['Hosts', '宿主'],
  history: ['History', '历史'],
  support: ['Support', '支持'],
  settings: ['Settings', '设置'],
});
