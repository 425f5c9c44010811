import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { Language } from '../../src-core/errors.ts';
import { openWindow, showWindow } from './window.ts';

/** Electron has no menu of its own for a right click. */
export function showEditMenu(): void {
  Menu.getApplicationMenu()?.getMenuItemById('edit')?.submenu?.popup();
}

/** Electron words its standard items in English only, so each has a label here. */
export function setMenu(language: Language): void {
  const label = (en: string, zh: string): string => ({ en, zh })[language];
  const role = (name: Item['role'], en: string, zh: string): Item => ({ role: name, label: label(en, zh) });
  const screen = (route: string, key: string, en: string, zh: string): Item => ({
    id: route,
    label: label(en, zh),
    accelerator: `CmdOrCtrl+${key}`,
    click: () => showWindow(route),
  });
  const separator: Item = { type: 'separator' };
  const isMac = process.platform === 'darwin';
  const macOnly = (...items: Item[]): Item[] => (isMac ? items : []);

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      {
        label: isMac ? 'Qiongli' : label('&File', '文件(&F)'),
        submenu: [
          ...macOnly(role('about', 'About Qiongli', '关于穷理'), separator),
          screen('/settings', ',', 'Settings', '设置'),
          separator,
          ...macOnly(
            role('hide', 'Hide Qiongli', '隐藏穷理'),
            role('hideOthers', 'Hide Others', '隐藏其他'),
            separator,
          ),
          role('close', 'Close Window', '关闭窗口'),
          role('quit', 'Quit Qiongli', '退出穷理'),
        ],
      },
      {
        id: 'edit',
        label: label('&Edit', '编辑(&E)'),
        submenu: [
          role('undo', 'Undo Typing', '撤销输入'),
          role('redo', 'Redo Typing', '重做输入'),
          separator,
          role('cut', 'Cut', '剪切'),
          role('copy', 'Copy', '复制'),
          role('paste', 'Paste', '粘贴'),
          role('selectAll', 'Select All', '全选'),
        ],
      },
      {
        label: label('&View', '视图(&V)'),
        submenu: [
          // Electron's own shortcut needs Shift as well.
          { ...role('zoomIn', 'Zoom In', '放大'), accelerator: 'CmdOrCtrl+=' },
          role('zoomOut', 'Zoom Out', '缩小'),
          role('resetZoom', 'Actual Size', '实际大小'),
          separator,
          role('togglefullscreen', 'Full Screen', '全屏'),
          role('minimize', 'Minimize', '最小化'),
        ],
      },
      {
        label: label('&Go', '前往(&G)'),
        submenu: [
          screen('/', '1', 'Overview', '概览'),
          screen('/projects', '2', 'Projects', '项目'),
          screen('/hosts', '3', 'Hosts', '宿主'),
          screen('/history', '4', 'History', '历史'),
          screen('/support', '5', 'Support', '支持'),
          separator,
          {
            label: label('Back', '后退'),
            accelerator: isMac ? 'Cmd+[' : 'Alt+Left',
            click: () => openWindow()?.webContents.navigationHistory.goBack(),
          },
        ],
      },
    ]),
  );
}
