import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from './contract.ts';

const bridge: Bridge = {
  ask: (request, input) => ipcRenderer.invoke('ask', request, input),
  onChange: (listener) => void ipcRenderer.on('changed', () => listener()),
};
contextBridge.exposeInMainWorld('qiongli', bridge);
