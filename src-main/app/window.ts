import fs from 'node:fs';
import path from 'node:path';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { z } from 'zod';
import { PAGE } from './page.ts';

const Placement = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() });
type Placement = z.infer<typeof Placement>;

function placementFile(): string {
  return path.join(app.getPath('userData'), 'window.json');
}

/** Where the window was last time, unless that screen has been unplugged. */
function recallPlacement(): Placement | undefined {
  try {
    const last = Placement.parse(JSON.parse(fs.readFileSync(placementFile(), 'utf8')));
    const { x, y, width, height } = screen.getDisplayMatching(last).bounds;
    const overlaps = last.x < x + width && x < last.x + last.width && last.y < y + height && y < last.y + last.height;
    return overlaps ? last : undefined;
  } catch {
    return undefined;
  }
}

function rememberPlacement(window: BrowserWindow): void {
  const placement: Placement = { ...window.getNormalBounds(), maximized: window.isMaximized() };
  try {
    fs.writeFileSync(placementFile(), JSON.stringify(placement));
  } catch {
    // A full disk must not keep the window from closing.
  }
}

function createWindow(): BrowserWindow {
  const { maximized, ...bounds } = recallPlacement() ?? { width: 1160, height: 780, maximized: false };
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 640,
    minHeight: 480,
    title: 'Qiongli',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#161918' : '#f8f6f1',
    webPreferences: {
      preload: path.join(__dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => rememberPlacement(window));
  window.on('focus', announceChange);
  return window;
}

export function openWindow(): BrowserWindow | undefined {
  return BrowserWindow.getAllWindows()[0];
}

/** Brings the one window forward, on the given screen of the app. */
export function showWindow(route?: string): void {
  const existing = openWindow();
  const window = existing ?? createWindow();
  // A load rejects when a later one overtakes it.
  if (route || !existing) window.loadURL(`${PAGE}#${route ?? '/'}`).catch(() => {});
  if (existing?.isMinimized()) existing.restore();
  existing?.focus();
}

/** Tells the window to look again at whatever it shows. */
export function announceChange(): void {
  openWindow()?.webContents.send('changed');
}
