import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from './contract.ts';

const bridge: Bridge = {
  ask: (channel, input) => ipcRenderer.invoke('ask', channel, input),
  onChange: (listener) => void ipcRenderer.on('changed', () => listener()),
};
contextBridge.exposeInMainWorld('qiongli', bridge);
