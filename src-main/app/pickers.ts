// The system's own dialogs. Each gives undefined when it is cancelled.
import { dialog } from 'electron';
import { openWindow } from './window.ts';

export async function pickFolder(): Promise<string | undefined> {
  const picked = await dialog.showOpenDialog(openWindow()!, { properties: ['openDirectory', 'createDirectory'] });
  return picked.filePaths[0];
}

/** The dialog asks before it lets a file be replaced. */
export async function pickDestination(name: string): Promise<string | undefined> {
  const picked = await dialog.showSaveDialog(openWindow()!, {
    defaultPath: name,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return picked.filePath || undefined;
}
