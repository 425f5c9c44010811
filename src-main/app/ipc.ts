import { ipcMain } from 'electron';
import { z } from 'zod';
import { explain, type Language } from '../../src-core/errors.ts';
import { contract, type RequestName, type Handlers } from './contract.ts';
import { PAGE } from './page.ts';
import { serialiseInLanguage } from './worded.ts';

const Name = z.enum(Object.keys(contract) as RequestName[]);

/** The window's only way into the main process. A failure goes back as data. */
export function answerRequests(handlers: Handlers, language: () => Language): void {
  ipcMain.handle('ask', async ({ sender, senderFrame }, name: unknown, input: unknown) => {
    if (senderFrame !== sender.mainFrame || senderFrame.url.split('#')[0] !== PAGE) {
      throw new Error('Only the Qiongli window may ask.');
    }
    try {
      const request = Name.parse(name);
      const value = await handlers[request](contract[request].takes.parse(input) as never);
      return JSON.parse(serialiseInLanguage({ value: value ?? null }, language()));
    } catch (error) {
      return { error: explain(error).in(language()) };
    }
  });
}
