import { ipcMain } from 'electron';
import { z } from 'zod';
import { explain, QiongliError, type Language } from '../../src-core/errors.ts';
import { contract, type RequestName, type Handlers } from './contract.ts';
import { PAGE } from './page.ts';

const Name = z.enum(Object.keys(contract) as RequestName[]);

/** Plain data, with every error in it worded for the reader. */
function translateErrors(reply: object, language: Language): unknown {
  return JSON.parse(
    JSON.stringify(reply, function (this: Record<string, unknown>, key, value) {
      const original = this[key];
      return original instanceof QiongliError ? original.in(language) : value;
    }),
  );
}

/** The window's only way into the main process. A failure goes back as data. */
export function answerRequests(handlers: Handlers, language: () => Language): void {
  ipcMain.handle('ask', async ({ sender, senderFrame }, name: unknown, input: unknown) => {
    if (senderFrame !== sender.mainFrame || senderFrame.url.split('#')[0] !== PAGE) {
      throw new Error('Only the Qiongli window may ask.');
    }
    try {
      const request = Name.parse(name);
      const value = await handlers[request](contract[request].takes.parse(input) as never);
      return translateErrors({ value: value ?? null }, language());
    } catch (error) {
      return translateErrors({ error: explain(error) }, language());
    }
  });
}
